package dev.ironlint.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.resident.ServerFile;
import dev.ironlint.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;

/** What a caller sends, with `¦` for NUL: a request, or else an IOException. */
public final class WireFuzzer {
  private static final ServerFile TOKENS = new ServerFile(1, "hello", "welcome", 1, Instant.EPOCH);
  private static final int LIMIT = 16;

  private WireFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String sent = Bytes.wrap(input).latin1().replace(Bytes.of("¦").latin1(), "\0");
    ByteArrayOutputStream answered = new ByteArrayOutputStream();
    Wire wire = new Wire(trickle(sent), answered, TOKENS);
    try {
      boolean admitted = wire.handshake();
      assertThat(admitted).isEqualTo(sent.startsWith("hello\n")).isEqualTo(answered.size() > 0);
      if (admitted) {
        Request.read(wire);
        try (InputStream stdin = new CallersStdin(wire, false)) {
          assertThat(Bytes.wrap(stdin.readNBytes(LIMIT)).latin1())
              .isSubstringOf(sent)
              .doesNotContain("\0hello");
        }
      }
    } catch (IOException notARequest) {
      assertThat(sent).startsWith("hello\n");
    }
  }

  /** A byte at a time, so that each field ends at the edge of a read. */
  private static InputStream trickle(String sent) {
    return new ByteArrayInputStream(sent.getBytes(ISO_8859_1)) {
      @Override
      public synchronized int read(byte[] into, int offset, int length) {
        return super.read(into, offset, Math.min(length, 1));
      }
    };
  }
}
