package dev.ironlint.server;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The launcher's stdin, read as it arrives. It is asked for on first use: a sweep has none, and
 * must not wait for a terminal.
 */
final class CallersStdin extends InputStream {
  private static final int CHUNK_BYTES = 1 << 16;

  private static final byte FAILED = 1;

  private final Wire wire;
  private final boolean text;

  /** Ends the input, since bash cannot half-close. Its first byte may be {@link #FAILED}. */
  private final byte[] boundary;

  private byte[] buffer = new byte[0];
  private int start;
  private int end;
  private boolean ended;

  /** Text is quicker for bash to read, but loses NUL bytes. */
  CallersStdin(Wire wire, boolean text) {
    this.wire = wire;
    this.text = text;
    boundary = wire.boundary();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (length > 0 && available() == 0) {
      if (ended) {
        if (buffer[start] == FAILED) {
          throw new IOException("reading it failed. It must be a file, or a pipe that blocks.");
        }
        return -1;
      }
      receive();
    }
    int count = Math.min(length, available());
    System.arraycopy(buffer, start, into, offset, count);
    start += count;
    return count;
  }

  /** The last bytes are held back, since they may be the boundary or a part of it. */
  @Override
  public int available() {
    return Math.max(0, end - boundary.length - start);
  }

  /** Has the launcher stop sending, and drops what is on its way. */
  @Override
  public void close() throws IOException {
    if (buffer.length > 0 && !ended) {
      wire.line("enough");
      while (!ended) {
        start += available();
        receive();
      }
    }
  }

  private void receive() throws IOException {
    if (buffer.length == 0) {
      wire.line(text ? "text" : "bytes");
    }
    byte[] full = buffer;
    if (end == full.length && end < CHUNK_BYTES) {
      buffer = new byte[end == 0 ? CHUNK_BYTES / 16 : CHUNK_BYTES];
    }
    System.arraycopy(full, start, buffer, 0, end - start);
    end -= start;
    start = 0;
    end += wire.receive(buffer, end);
    int mark = end - boundary.length;
    ended =
        mark >= 0
            && (buffer[mark] == 0 || buffer[mark] == FAILED)
            && Arrays.equals(buffer, mark + 1, end, boundary, 1, boundary.length);
  }
}
