package dev.ironlint.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Text that ships inside the jar. */
public final class Resources {
  private Resources() {}

  /** Reads a resource by its path from the top of the jar. */
  public static String read(String path) {
    try (InputStream in = Resources.class.getResourceAsStream("/" + path)) {
      return new String(Objects.requireNonNull(in, path).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String version() {
    return read("dev/ironlint/version.txt").strip();
  }
}
