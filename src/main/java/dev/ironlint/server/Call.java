package dev.ironlint.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.cli.Cli;
import dev.ironlint.cli.Exit;
import dev.ironlint.gate.Caches;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Processes;
import dev.ironlint.os.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Set;

/** One launcher's command, from its request to its exit status. */
final class Call {
  /** Anything else, `trust` above all, runs in the caller's own JVM. */
  private static final Set<String> SERVED = Set.of("hook", "check", "gate-bash");

  private final Wire wire;
  private final Processes processes;

  Call(Wire wire, Processes processes) {
    this.wire = wire;
    this.processes = processes;
  }

  static boolean isServed(List<String> arguments) {
    return !arguments.isEmpty() && SERVED.contains(arguments.getFirst());
  }

  /** Output is held until the end, so that a lost server never leaves half an answer. */
  void serve(Request request, Caches caches) throws IOException {
    if (!isServed(request.arguments())) {
      wire.exit(Exit.PROBLEM);
      return;
    }
    CallersStdin in = new CallersStdin(wire, request.arguments().getFirst().equals("hook"));
    Held out = new Held(Wire.STDOUT, false);
    Held err = new Held(Wire.STDERR, request.terminals().contains("2"));
    Streams streams =
        new Streams(
            in,
            new PrintStream(out, false, UTF_8),
            new PrintStream(err, false, UTF_8),
            request.terminals());
    try (processes) {
      int status =
          Cli.run(
              new Invocation(
                  request.arguments(),
                  request.directory(),
                  request.environment(),
                  streams,
                  request.program(),
                  processes),
              caches);
      if (processes.isClosed()) {
        return;
      }
      in.close();
      err.release();
      out.release();
      wire.exit(status);
    }
  }

  /** Keeps the launcher waiting, and ends the checks of one that has gone. */
  void heartbeat() {
    try {
      wire.heartbeat();
    } catch (IOException gone) {
      abandon();
    }
  }

  void abandon() {
    processes.close();
  }

  /** One of the caller's streams. A terminal's stderr is live, for the progress bar. */
  private final class Held extends ByteArrayOutputStream {
    private final int stream;
    private final boolean live;

    Held(int stream, boolean live) {
      this.stream = stream;
      this.live = live;
    }

    @Override
    public void flush() throws IOException {
      if (live) {
        release();
      }
    }

    synchronized void release() throws IOException {
      wire.print(stream, toByteArray());
      reset();
    }
  }
}
