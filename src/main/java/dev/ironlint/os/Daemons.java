package dev.ironlint.os;

import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a long-lived background process needs from a POSIX system. */
public final class Daemons {
  private static final int SIGCONT = Platform.CURRENT == Platform.MACOS ? 19 : 18;

  private Daemons() {}

  /** Starts a program, named by its path, in its own session and with none of our streams. */
  public static void start(List<String> arguments, Map<String, String> environment) {
    Path program = Path.of(arguments.getFirst());
    Command command =
        new Command(arguments, Path.of("/"), environment, Bytes.EMPTY, Duration.ZERO, 0);
    try (Arena arena = Arena.ofConfined()) {
      new Spawn(arena).inNewSession(program, command);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Lets a suspended process go on. */
  public static void resume(ProcessHandle process) {
    Libc.KILL.call(process.pid(), SIGCONT);
  }

  /** Hands memory that this process no longer uses back to the system. */
  public static void shrink() {
    System.gc();
    if (Libc.MALLOC_TRIM.exists()) {
      Libc.MALLOC_TRIM.call(0);
    }
  }

  /**
   * The process with this id, unless the id has since passed to one that started at another time.
   */
  public static Optional<ProcessHandle> find(long pid, Instant started) {
    // Start times are worked out from the boot time, which is only known to the second.
    return ProcessHandle.of(pid)
        .filter(process -> process.info().command().isPresent())
        .filter(
            process ->
                process
                    .info()
                    .startInstant()
                    .filter(time -> Duration.between(time, started).abs().toSeconds() < 3)
                    .isPresent());
  }
}
