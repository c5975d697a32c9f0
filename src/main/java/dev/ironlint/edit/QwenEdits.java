package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Qwen Code's write_file and edit. */
public final class QwenEdits {
  private QwenEdits() {}

  public static Edit write(Path file, String content) {
    return new FileEdit(file, before -> inTheStyleOf(before, content));
  }

  public static Edit replace(Path file, Replacement asked) {
    return new FileEdit(
        file,
        before -> {
          if (asked.oldText().isEmpty() && before == null) {
            return Utf8.encode(asked.newText());
          }
          if (asked.oldText().isEmpty() || before == null) {
            throw NoResult.rejected(before == null ? "the file does not exist" : "the file exists");
          }
          requireUtf8(before);
          String text = Texts.withLf(before.textWithoutBom());
          return inTheStyleOf(before, replaced(text, fitted(text, asked)));
        });
  }

  private static String replaced(String text, Replacement fitted) throws NoResult {
    String old = fitted.oldText();
    if (fitted.newText().isEmpty() && !old.endsWith("\n") && Search.contains(text, old + "\n")) {
      old += "\n";
    }
    int[] places = old.isEmpty() ? new int[0] : Search.occurrences(text, old, 0, Integer.MAX_VALUE);
    if (places.length == 0
        || (places.length > 1 && !fitted.all())
        || old.equals(fitted.newText())) {
      throw NoResult.rejected("the text to replace does not single out a change");
    }
    return Texts.replacedAt(text, places, old.length(), fitted.newText());
  }

  /** The replacement with its old text as the file spells it. */
  private static Replacement fitted(String text, Replacement asked) throws NoResult {
    String old = asked.oldText();
    if (Search.contains(text, old)) {
      return asked;
    }
    int at = Search.indexOf(Punctuation.plain(text), Punctuation.plain(old), 0);
    if (at >= 0) {
      return new Replacement(text.substring(at, at + old.length()), asked.newText(), asked.all());
    }
    List<String> lines = Texts.lines(text);
    List<String> wanted = Texts.lines(old);
    Effort effort = new Effort();
    int start = find(lines, wanted, effort);
    if (start >= 0) {
      int end = start + wanted.size();
      String lineEnd = old.endsWith("\n") && end < lines.size() ? "\n" : "";
      return new Replacement(
          String.join("\n", lines.subList(start, end)) + lineEnd, asked.newText(), asked.all());
    }
    wanted = Texts.withoutEmptyLast(wanted);
    start = find(lines, wanted, effort);
    return start < 0
        ? asked
        : new Replacement(
            String.join("\n", lines.subList(start, start + wanted.size())),
            asked.newText().replaceFirst("(\r\n|\n|\r)\\z", ""),
            asked.all());
  }

  /** Whole lines, compared as they are, without trailing space, and then with plain punctuation. */
  private static int find(List<String> lines, List<String> wanted, Effort effort) throws NoResult {
    List<UnaryOperator<String>> forms =
        List.of(line -> line, Texts::trimEnd, line -> Texts.trimEnd(Punctuation.plain(line)));
    for (UnaryOperator<String> form : forms) {
      int start = new LineIndex(lines, form, effort).find(wanted, 0);
      if (start >= 0) {
        return start;
      }
    }
    return -1;
  }

  /** A file keeps its byte-order mark, and one CRLF in it sets the end of every line. */
  private static Bytes inTheStyleOf(@Nullable Bytes before, String text) throws NoResult {
    if (before == null) {
      return Utf8.encode(text);
    }
    requireUtf8(before);
    String ended = before.latin1().contains("\r\n") ? Texts.withCrlf(text) : text;
    return Utf8.encode(before.hasBom() ? Utf8.BOM + Utf8.withoutBom(ended) : ended);
  }

  private static void requireUtf8(Bytes content) throws NoResult {
    if (!content.isUtf8()) {
      throw NoResult.unknown("Qwen Code guesses the encoding of a file that is not UTF-8");
    }
  }
}
