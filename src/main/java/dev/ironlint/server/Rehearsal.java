package dev.ironlint.server;

import dev.ironlint.os.Environment;
import dev.ironlint.os.Streams;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/** Plays the usual calls in a scratch project, so that the JVM can record its start-up cache. */
public final class Rehearsal {
  private Rehearsal() {}

  public static void play(Path scratch, Environment environment) {
    var streams =
        new Streams(
            InputStream.nullInputStream(),
            new PrintStream(OutputStream.nullOutputStream()),
            new PrintStream(OutputStream.nullOutputStream()),
            "");
    new OneOff(List.of("--help"), scratch, environment, streams, scratch).run("", "");
  }
}
