package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Copilot CLI's create and edit. Its rules are known only from watching it, so whatever was not
 * seen to hold is unknown, and left to the check after the write.
 */
public final class CopilotEdits {
  private CopilotEdits() {}

  /**
   * Only the disk counts: an earlier create of the file may have failed for want of a directory.
   */
  public static Edit create(Path file, String content) {
    return new FileEdit(
        file,
        before -> {
          if (before != null && Files.exists(file)) {
            throw NoResult.rejected("the file exists");
          }
          return Utf8.encode(content);
        });
  }

  public static Edit replace(Path file, String old, String fresh) {
    return new FileEdit(
        file,
        before -> {
          if (before == null) {
            throw NoResult.unknown("the file to edit does not exist yet");
          }
          if (old.isEmpty() && !before.isEmpty()) {
            throw NoResult.rejected("the text to replace is empty, and the file is not");
          }
          return Utf8.encode(old.isEmpty() ? fresh : replace(before.text(), old, fresh));
        });
  }

  private static String replace(String text, String asked, String fresh) throws NoResult {
    boolean literal = Search.contains(text, asked);
    String old = literal ? asked : withLineEndsOf(text, asked);
    int[] places = Search.occurrences(text, old, 0, 2);
    if (literal && places.length > 1) {
      throw NoResult.rejected("the text to replace is in the file more than once");
    }
    if (places.length != 1 || old.endsWith("\r")) {
      throw inexact();
    }
    int start = places[0];
    int end = start + old.length();
    int lineEnd = text.startsWith("\r\n", end) ? 2 : text.startsWith("\n", end) ? 1 : 0;
    boolean startsLine = start == 0 || text.charAt(start - 1) == '\n';
    if (!literal && !(startsLine && (lineEnd > 0 || end == text.length() || old.endsWith("\n")))) {
      throw inexact();
    }
    if (fresh.isEmpty() && startsLine && !old.endsWith("\n")) {
      end += lineEnd;
    }
    return text.substring(0, start) + withLineEndsOf(text, fresh) + text.substring(end);
  }

  static String withLineEndsOf(String file, String text) throws NoResult {
    if (!text.contains("\n") || !file.contains("\r\n")) {
      return Texts.withLf(text);
    }
    if (!Texts.withCrlf(file).equals(file)) {
      throw NoResult.unknown("the file has more than one kind of line end");
    }
    return Texts.withCrlf(text);
  }

  static NoResult inexact() {
    return NoResult.unknown(
        "the text to replace is not in the file exactly once, letter for letter");
  }
}
