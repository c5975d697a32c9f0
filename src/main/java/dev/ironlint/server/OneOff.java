package dev.ironlint.server;

import dev.ironlint.cli.Cli;
import dev.ironlint.gate.Engine;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Journal;
import dev.ironlint.os.Processes;
import dev.ironlint.os.Streams;
import dev.ironlint.resident.Leftovers;
import dev.ironlint.resident.ServerControl;
import dev.ironlint.text.Problem;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One command in a JVM of its own: where there is no server, or for a command that is never served.
 */
public final class OneOff {
  private final Invocation invocation;
  private final @Nullable Leftovers leftovers;

  public OneOff(
      List<String> arguments,
      Path directory,
      Environment environment,
      Streams streams,
      Path program) {
    leftovers =
        environment.get("IRONLINT_SERVER_FILE").map(Path::of).map(Leftovers::new).orElse(null);
    Processes processes = new Processes(leftovers == null ? Journal.NONE : leftovers);
    invocation = new Invocation(arguments, directory, environment, streams, program, processes);
  }

  /**
   * Runs the command and returns its status.
   *
   * @param route "unserved" if no server answered, "lost" if one went silent in mid-call
   * @param triedPort where the launcher looked for it
   */
  public int run(String route, String triedPort) {
    if (leftovers != null) {
      leftovers.clearAfterTheDead();
    }
    boolean lost = route.equals("lost");
    try (Engine engine = Engine.start(false)) {
      int status = lost ? Cli.reportLostServer(invocation) : Cli.run(invocation, engine);
      // `check` may be running in an agent's sandbox, which a server would then inherit.
      if ((lost || route.equals("unserved")) && invocation.arguments().getFirst().equals("hook")) {
        startServer(triedPort);
      }
      return status;
    } finally {
      close();
    }
  }

  /** Ends the checks and removes their files, also when a signal ends the JVM. */
  public void close() {
    invocation.processes().close();
    if (leftovers != null) {
      leftovers.close();
    }
  }

  private void startServer(String triedPort) {
    try {
      ServerControl.of(invocation.environment()).replace(triedPort);
    } catch (Problem | UncheckedIOException cannotStart) {
      // The verdict stands, and the next call gets one the same way.
    }
  }
}
