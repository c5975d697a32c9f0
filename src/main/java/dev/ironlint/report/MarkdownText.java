package dev.ironlint.report;

import dev.ironlint.text.Printable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets text from a project in Markdown so that it stays text. */
final class MarkdownText {
  private static final int MAX_NOTE_CHARS = 300;
  private static final Pattern PIECE = Pattern.compile("(?<!\\S)`([^`]+)`([,.;:]?)(?!\\S)|\\S+");
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\p{L}\\d]+(?:['-]\\p{L}+)*[,.;:]?");

  private MarkdownText() {}

  /** Plain words stay prose. Anything that could be markup, a link or a mention becomes code. */
  static String prose(String text) {
    return PIECE
        .matcher(Printable.line(Printable.shortened(text.strip(), MAX_NOTE_CHARS)))
        .replaceAll(
            piece ->
                Matcher.quoteReplacement(
                    piece.group(1) != null
                        ? code(piece.group(1)) + piece.group(2)
                        : piece.group().equals("->")
                            ? "→"
                            : PLAIN_WORD.matcher(piece.group()).matches()
                                ? piece.group()
                                : code(piece.group())));
  }

  static String code(String text) {
    String line = Printable.line(text);
    String ticks = "`".repeat(mostBackticks(line) + 1);
    String padding = ticks.length() > 1 ? " " : "";
    return ticks + padding + line + padding + ticks;
  }

  static int mostBackticks(String text) {
    int most = 0;
    for (int at = 0, run = 0; at < text.length(); at++) {
      run = text.charAt(at) == '`' ? run + 1 : 0;
      most = Math.max(most, run);
    }
    return most;
  }
}
