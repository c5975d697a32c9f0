package dev.ironlint.report;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.text.Printable;
import java.util.HexFormat;

/** JSON that is safe on a terminal, and parses to the very same value. */
public final class PrintableJson {
  private PrintableJson() {}

  /** Indented, with a final newline. */
  public static String of(Json value) {
    return escaped(JsonWriter.pretty(value)) + "\n";
  }

  public static String compact(Json value) {
    return escaped(JsonWriter.compact(value));
  }

  /** JSON itself escapes only the controls below U+0020. */
  private static String escaped(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c != '\n' && Printable.isUnsafe(c)) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }
}
