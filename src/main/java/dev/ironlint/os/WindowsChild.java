package dev.ironlint.os;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A command started by {@link ProcessBuilder}, where there is no {@code posix_spawn}. */
final class WindowsChild implements Child {
  private static final Duration LAST_OUTPUT = Duration.ofMillis(200);

  private final Process process;
  private final Command command;

  private WindowsChild(Process process, Command command) {
    this.process = process;
    this.command = command;
  }

  static WindowsChild start(Path program, Command command) throws IOException {
    List<String> arguments = new ArrayList<>(command.arguments());
    Map<String, String> environment = new HashMap<>(command.environment());
    if (arguments.getFirst().equals("sh")) {
      // Windows passes one command line, in which Java and Git's shell read quotes differently.
      String words =
          arguments.stream()
              .map(word -> "'" + word.replace("'", "'\\''") + "'")
              .collect(Collectors.joining(" "));
      environment.put("IRONLINT_WORDS", "unset IRONLINT_WORDS; exec " + words);
      arguments = new ArrayList<>(List.of("sh", "-c", "IFS=; set -f; eval $IRONLINT_WORDS"));
    }
    arguments.set(0, program.toString());
    return new WindowsChild(builder(arguments, command.directory(), environment).start(), command);
  }

  static ProcessBuilder builder(
      List<String> arguments, Path directory, Map<String, String> environment) {
    ProcessBuilder builder = new ProcessBuilder(arguments).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }

  @Override
  public long pid() {
    return process.pid();
  }

  @Override
  public Completion await() {
    CappedOutput stdout = new CappedOutput(command.outputLimit());
    CappedOutput stderr = new CappedOutput(command.outputLimit());
    List<Thread> pumps =
        List.of(
            pump(new ByteArrayInputStream(command.stdin().array()), process.getOutputStream()),
            pump(process.getInputStream(), stdout),
            pump(process.getErrorStream(), stderr));
    try {
      boolean ended = process.waitFor(command.timeout());
      if (!ended) {
        Processes.endTree(pid());
      }
      for (Thread pump : pumps) {
        pump.join(LAST_OUTPUT);
      }
      // A pipe does not show whether it was read; assuming so errs towards checking each file.
      return new Completion(
          ended ? new Completion.Exited(process.exitValue()) : new Completion.TimedOut(),
          stdout.bytes(),
          stderr.bytes(),
          stdout.cut() || stderr.cut(),
          true);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Completion.notStarted("interrupted");
    }
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }

  private static Thread pump(InputStream from, OutputStream to) {
    return Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try (to) {
                from.transferTo(to);
              } catch (IOException closedEarly) {
                // A command is free to ignore its input, and a killed one breaks its pipes.
              }
            });
  }
}
