package dev.ironlint.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.os.Invocation;
import dev.ironlint.os.Streams;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;

/** An invocation whose output a test can read, on terminals or not. */
record Captured(Invocation invocation, ByteArrayOutputStream out, ByteArrayOutputStream err) {
  static Captured in(Sandbox box, String terminals) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    Invocation plain = box.invocation();
    var streams =
        new Streams(
            plain.in(),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            terminals);
    return new Captured(
        new Invocation(
            List.of(),
            plain.directory(),
            plain.environment(),
            streams,
            plain.program(),
            plain.processes()),
        out,
        err);
  }

  Result result() {
    return new Result(0, out.toString(UTF_8), err.toString(UTF_8));
  }
}
