package dev.ironlint.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An immutable run of bytes: a file's content, a payload, a program's output. */
public final class Bytes {
  public static final Bytes EMPTY = new Bytes(new byte[0]);

  private final byte[] data;

  private Bytes(byte[] data) {
    this.data = data;
  }

  /** Takes the array over without a copy, since content can be 50 MB. Do not change it later. */
  public static Bytes wrap(byte[] data) {
    return new Bytes(data);
  }

  public static Bytes of(String text) {
    return new Bytes(text.getBytes(UTF_8));
  }

  /** The reverse of {@link #latin1}. */
  public static Bytes ofLatin1(String text) {
    return new Bytes(text.getBytes(ISO_8859_1));
  }

  /** The array itself, for reading only. */
  public byte[] array() {
    return data;
  }

  public InputStream stream() {
    return new ByteArrayInputStream(data);
  }

  public int size() {
    return data.length;
  }

  public boolean isEmpty() {
    return data.length == 0;
  }

  /** Decoded as UTF-8, with U+FFFD for bad bytes. A byte-order mark stays. */
  public String text() {
    return new String(data, UTF_8);
  }

  /** Whether the bytes start with UTF-8's byte-order mark. */
  public boolean hasBom() {
    return data.length >= 3
        && data[0] == (byte) 0xEF
        && data[1] == (byte) 0xBB
        && data[2] == (byte) 0xBF;
  }

  /** As {@link #text}, less a leading byte-order mark: for files that are parsed. */
  public String textWithoutBom() {
    String text = text();
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** The text as a source file's reader sees it: with no byte-order mark, and LF for a lone CR. */
  public String sourceText() {
    String text = textWithoutBom();
    return text.indexOf('\r') < 0 ? text : text.replaceAll("\r(?!\n)", "\n");
  }

  public boolean isUtf8() {
    return equals(of(text()));
  }

  /** One character for each byte, for searches that must keep byte offsets. */
  public String latin1() {
    return new String(data, ISO_8859_1);
  }

  /** Sixty-four hex digits. */
  public String sha256() {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(data));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java runtime has SHA-256", e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes bytes && Arrays.equals(data, bytes.data);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(data);
  }

  @Override
  public String toString() {
    return text();
  }
}
