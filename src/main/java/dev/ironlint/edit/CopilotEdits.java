package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Copilot CLI's create and edit. Its rules are known only from watching it, so whatever was not
 * seen to hold is unknown, and left to the check after the write.
 */
public final class CopilotEdits {
  private static final int LINES_THAT_SET_THE_STYLE = 5;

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

  private static String replace(String text, String old, String fresh) throws NoResult {
    int[] places = Search.occurrences(text, old, 0, 2);
    if (places.length > 1) {
      throw NoResult.rejected("the text to replace is in the file more than once");
    }
    if (old.endsWith("\r")) {
      throw inexact();
    }
    if (places.length == 0) {
      return withLineEndsOf(
          text, replaceLines(Texts.withLf(text), Texts.withLf(old), Texts.withLf(fresh)));
    }
    String written = startsInCrlf(text) ? Texts.withCrlf(fresh) : Texts.withLf(fresh);
    return spliced(text, places[0], places[0] + old.length(), written);
  }

  private static String replaceLines(String text, String old, String fresh) throws NoResult {
    int[] places = Search.occurrences(text, old, 0, 2);
    if (places.length != 1) {
      return CopilotNearLines.replace(text, old, fresh);
    }
    int start = places[0];
    int end = start + old.length();
    boolean endsLine = end == text.length() || old.endsWith("\n") || text.charAt(end) == '\n';
    return startsLine(text, start) && endsLine
        ? spliced(text, start, end, fresh)
        : CopilotNearLines.replace(text, old, fresh);
  }

  /** Lines that are replaced by nothing take their line end along. */
  static String spliced(String text, int start, int end, String fresh) {
    int rest = end;
    if (fresh.isEmpty() && startsLine(text, start) && !startsLine(text, end)) {
      rest += text.startsWith("\r\n", end) ? 2 : text.startsWith("\n", end) ? 1 : 0;
    }
    return text.substring(0, start) + fresh + text.substring(rest);
  }

  private static boolean startsLine(String text, int index) {
    return index == 0 || text.charAt(index - 1) == '\n';
  }

  private static boolean startsInCrlf(String text) {
    int[] ends = Search.occurrences(text, "\n", 0, LINES_THAT_SET_THE_STYLE);
    return ends.length > 0 && Texts.isMostlyCrlf(text.substring(0, ends[ends.length - 1] + 1));
  }

  /** A file's new content, given with line feeds alone, as it is stored. */
  static String withLineEndsOf(String file, String content) throws NoResult {
    if (!file.contains("\r\n")) {
      return content;
    }
    if (!Texts.hasOnlyCrlf(file)) {
      throw NoResult.unknown("the file has more than one kind of line end");
    }
    return Texts.withCrlf(content);
  }

  static NoResult inexact() {
    return NoResult.unknown("the text to replace is not in the file exactly once, line for line");
  }
}
