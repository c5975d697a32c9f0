package dev.ironlint.server;

import dev.ironlint.cli.Cli;
import dev.ironlint.gate.Caches;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Processes;
import dev.ironlint.os.Streams;
import dev.ironlint.resident.Leftovers;
import dev.ironlint.resident.ServerControl;
import dev.ironlint.text.Problem;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/**
 * One command in a JVM of its own: where there is no server, or for a command that is never served.
 */
public final class OneOff {
  private final Invocation invocation;
  private final ServerControl server;
  private final Leftovers leftovers;

  public OneOff(
      List<String> arguments,
      Path directory,
      Environment environment,
      Streams streams,
      Path program) {
    server = ServerControl.of(environment);
    leftovers = new Leftovers(server.file(), server.clearing());
    Processes processes = new Processes(leftovers);
    invocation = new Invocation(arguments, directory, environment, streams, program, processes);
  }

  /**
   * Runs the command and returns its status.
   *
   * @param route "direct" if no server was wanted, "unserved" if none listened, "unanswered" if the
   *     handshake failed, or "lost" if the server went silent in mid-call
   * @param triedPort where the launcher looked for it
   */
  public int run(String route, String triedPort) {
    Preloader.begin(invocation, Thread.ofPlatform().daemon().factory());
    leftovers.clearAfterTheDead();
    try (Caches caches = Caches.start(false)) {
      int status =
          route.equals("lost")
              ? Cli.reportLostServer(invocation, caches)
              : Cli.run(invocation, caches);
      if (!route.equals("direct")) {
        mendServer(!route.equals("unserved"), triedPort);
      }
      return status;
    } finally {
      close();
    }
  }

  /** Ends the checks and removes their files, also when a signal ends the JVM. */
  public void close() {
    invocation.processes().close();
    leftovers.close();
  }

  private void mendServer(boolean connected, String triedPort) {
    try {
      boolean answers = connected && server.revive(triedPort);
      // `check` may be running in an agent's sandbox, which a server would then inherit.
      if (!answers && invocation.arguments().getFirst().equals("hook")) {
        server.replace(triedPort);
      }
    } catch (Problem | UncheckedIOException cannotStart) {
      // The verdict stands, and the next call gets one the same way.
    }
  }
}
