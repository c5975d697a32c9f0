package dev.ironlint.gate.state;

import dev.ironlint.text.Bytes;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Tells contents apart, against accident and not forgery. Both checksums run at memory speed even
 * in a cold JVM, where SHA-256 does not.
 */
public final class Fingerprint {
  private static final int HEX_DIGITS = 16;

  private Fingerprint() {}

  /** Null stands for a file that does not exist. */
  public static String of(@Nullable Bytes content) {
    if (content == null) {
      return "absent";
    }
    CRC32 one = new CRC32();
    CRC32C other = new CRC32C();
    one.update(content.array());
    other.update(content.array());
    return HexFormat.of().toHexDigits(one.getValue() << 32 | other.getValue()) + content.size();
  }

  /** The size of the content that has this fingerprint, or zero. */
  static long sizeOf(String fingerprint) {
    return fingerprint.length() > HEX_DIGITS
        ? Long.parseLong(fingerprint.substring(HEX_DIGITS))
        : 0;
  }

  /** A file name that stands for a path or an id. */
  public static String key(Object name) {
    return of(Bytes.of(name.toString()));
  }
}
