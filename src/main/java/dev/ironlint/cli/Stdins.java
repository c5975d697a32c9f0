package dev.ironlint.cli;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.PastLimit;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Reads a caller's stdin, up to the limit that all commands share. */
final class Stdins {
  private static final int MAX_BYTES = 128 << 20;

  private Stdins() {}

  static Bytes read(Invocation invocation) {
    try {
      return read(invocation.in());
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  static Bytes read(InputStream in) throws IOException {
    return Bytes.wrap(new Limited(in).readAllBytes());
  }

  /** Parses a hook's payload while it arrives. */
  static Json readPayload(Invocation invocation) throws JsonSyntaxException {
    InputStream in = new Limited(invocation.in());
    try {
      try {
        return JsonReader.parsePayload(in);
      } catch (JsonSyntaxException | PastLimit | OutOfMemoryError e) {
        // The agent must be able to finish writing, and input past the limit is refused as such.
        in.transferTo(OutputStream.nullOutputStream());
        throw e;
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static Problem unreadable(IOException e) {
    return new Problem("cannot read standard input: " + Problem.describe(e), e);
  }

  private static final class Limited extends InputStream {
    private final InputStream in;
    private int total;

    Limited(InputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      int next = in.read();
      count(next < 0 ? 0 : 1);
      return next;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = in.read(into, offset, length);
      count(Math.max(count, 0));
      return count;
    }

    private void count(int more) {
      total += more;
      if (total > MAX_BYTES) {
        throw new PastLimit(
            "the input is over IronLint's limit of 128 MiB. Write the file in smaller parts.");
      }
    }
  }
}
