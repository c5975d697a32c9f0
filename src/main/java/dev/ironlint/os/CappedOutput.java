package dev.ironlint.os;

import dev.ironlint.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Keeps the start of a stream and drops the rest, so that `yes` cannot fill the memory. */
final class CappedOutput extends OutputStream {
  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
  private final int limit;
  private volatile boolean cut;

  CappedOutput(int limit) {
    this.limit = limit;
  }

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int room = limit - kept.size();
    kept.write(bytes, offset, Math.min(length, room));
    if (length > room) {
      cut = true;
    }
  }

  Bytes bytes() {
    return Bytes.wrap(kept.toByteArray());
  }

  boolean cut() {
    return cut;
  }
}
