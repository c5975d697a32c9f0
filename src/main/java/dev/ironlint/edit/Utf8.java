package dev.ironlint.edit;

import dev.ironlint.text.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Text to bytes and back, as the agents do it. */
final class Utf8 {
  static final String BOM = "\uFEFF";

  private Utf8() {}

  /** Half a surrogate pair becomes U+FFFD, as in JavaScript. Java would write a question mark. */
  static Bytes encode(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        if (Character.isBmpCodePoint(text.codePointAt(i))) {
          return Bytes.of(text.replaceAll("\\p{Cs}", "\uFFFD"));
        }
        i++;
      }
    }
    return Bytes.of(text);
  }

  static boolean hasBom(@Nullable Bytes content) {
    return content != null && content.hasBom();
  }

  static boolean startsWith(@Nullable Bytes content, byte... mark) {
    return content != null
        && content.size() >= mark.length
        && Arrays.equals(content.array(), 0, mark.length, mark, 0, mark.length);
  }

  static String withoutBom(String text) {
    return text.startsWith(BOM) ? text.substring(1) : text;
  }
}
