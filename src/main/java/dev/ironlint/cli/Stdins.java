package dev.ironlint.cli;

import dev.ironlint.os.Invocation;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.PastLimit;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.io.InputStream;

/** Reads a caller's whole stdin, up to the limit that all commands share. */
public final class Stdins {
  public static final int MAX_BYTES = 128 << 20;

  private Stdins() {}

  static Bytes read(Invocation invocation) {
    try {
      return read(invocation.in());
    } catch (IOException e) {
      throw new Problem("cannot read standard input: " + Problem.describe(e), e);
    }
  }

  static Bytes read(InputStream in) throws IOException {
    byte[] input = in.readNBytes(MAX_BYTES + 1);
    if (input.length > MAX_BYTES) {
      throw new PastLimit(
          "the input is over IronLint's limit of 128 MiB. Write the file in smaller parts.");
    }
    return Bytes.wrap(input);
  }
}
