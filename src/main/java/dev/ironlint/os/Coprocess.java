package dev.ironlint.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ironlint.text.Bytes;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A program that stays running and is talked to through its stdin and stdout. Except on Windows, it
 * takes its children along however it ends, and ends with this process even when it is stuck.
 *
 * @param ended completes once it has ended
 */
public record Coprocess(
    long pid, OutputStream stdin, InputStream stdout, CompletableFuture<?> ended)
    implements AutoCloseable {
  private static final String SHELL = "/bin/sh";

  /** Starts a program, named by its path. Its stderr is dropped. */
  public static Coprocess start(
      List<String> arguments, Path directory, Map<String, String> environment) throws IOException {
    if (Platform.CURRENT == Platform.WINDOWS) {
      ProcessBuilder builder = WindowsChild.builder(arguments, directory, environment);
      Process process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
      return new Coprocess(
          process.pid(), process.getOutputStream(), process.getInputStream(), process.onExit());
    }
    List<String> quiet = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" 2>/dev/null", "sh"));
    quiet.addAll(arguments);
    return spawn(new Command(quiet, directory, environment, Bytes.EMPTY, Duration.ZERO, 0));
  }

  @Override
  public void close() {
    if (!ended.isDone()) {
      Processes.endTree(pid);
    }
    try (stdin;
        stdout) {
      // Nothing is left to say to the process.
    } catch (IOException brokenPipe) {
      // The process has just been ended.
    }
  }

  private static Coprocess spawn(Command command) throws IOException {
    List<Integer> ends = new ArrayList<>();
    try (Arena arena = Arena.ofConfined()) {
      for (int pipe = 0; pipe < 2; pipe++) {
        MemorySegment both = Libc.pipe(arena);
        ends.addAll(List.of(both.getAtIndex(JAVA_INT, 0), both.getAtIndex(JAVA_INT, 1)));
      }
      int pid =
          new Spawn(arena)
              .inNewGroup(Path.of(SHELL), command, List.of(ends.get(0), ends.get(3), ends.get(3)));
      CompletableFuture<?> ended = watch(pid);
      // Java makes a stream of a descriptor only by its name.
      return new Coprocess(
          pid,
          new FileOutputStream("/dev/fd/" + ends.get(1)),
          new BufferedInputStream(new FileInputStream("/dev/fd/" + ends.get(2))),
          ended);
    } finally {
      ends.forEach(Libc.CLOSE::call);
    }
  }

  private static CompletableFuture<?> watch(int pid) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            Janitor janitor = Janitor.start(List.of(SHELL, "-c", "kill -s KILL -- -" + pid));
            Libc.WAITPID.call(pid, 0, 0);
            janitor.dismiss();
          } catch (IOException unguarded) {
            Libc.killGroup(pid);
            Libc.WAITPID.call(pid, 0, 0);
          }
          Libc.killGroup(pid);
        },
        Thread.ofPlatform().daemon()::start);
  }
}
