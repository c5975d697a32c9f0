package dev.ironlint.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A shell that waits on a pipe, and runs a command if this process dies before dismissing it. */
public final class Janitor {
  private final int pid;
  private final int lifeline;

  private Janitor(int pid, int lifeline) {
    this.pid = pid;
    this.lifeline = lifeline;
  }

  /** The shell gets a process group of its own, so that it survives the killing of ours. */
  public static Janitor start(List<String> afterDeath) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("sh", "-c", "read _; exec \"$@\"", "sh"));
    arguments.addAll(afterDeath);
    Command command =
        new Command(
            arguments, Path.of("/"), Map.of("LC_ALL", "C.UTF-8"), Bytes.EMPTY, Duration.ZERO, 0);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment ends = Libc.pipe(arena);
      int watched = ends.getAtIndex(JAVA_INT, 0);
      int lifeline = ends.getAtIndex(JAVA_INT, 1);
      try {
        return new Janitor(
            new Spawn(arena)
                .inNewGroup(Path.of("/bin/sh"), command, List.of(watched, watched, watched)),
            lifeline);
      } catch (IOException e) {
        Libc.CLOSE.call(lifeline);
        throw e;
      } finally {
        Libc.CLOSE.call(watched);
      }
    }
  }

  public void dismiss() {
    Libc.killGroup(pid);
    Libc.WAITPID.call(pid, 0, 0);
    Libc.CLOSE.call(lifeline);
  }
}
