package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** OpenCode's write and edit. */
public final class OpenCodeEdits {
  private OpenCodeEdits() {}

  public static Edit write(Path file, String content) {
    return new FileEdit(file, before -> withBomOf(before, content));
  }

  public static Edit replace(Path file, Replacement asked) {
    return new FileEdit(
        file,
        before -> {
          if (asked.oldText().isEmpty() != (before == null)) {
            throw NoResult.rejected(before == null ? "the file does not exist" : "the file exists");
          }
          String text = before == null ? "" : before.textWithoutBom();
          UnaryOperator<String> lineEnds = text.contains("\r\n") ? Texts::withCrlf : Texts::withLf;
          String old = lineEnds.apply(asked.oldText());
          String fresh = lineEnds.apply(asked.newText());
          if (old.equals(fresh)) {
            throw NoResult.rejected("the old and the new text are the same");
          }
          return withBomOf(
              before,
              before == null
                  ? asked.newText()
                  : replace(text, new Replacement(old, fresh, asked.all())));
        });
  }

  /** One byte-order mark, if the old file or the new text has any. */
  static Bytes withBomOf(@Nullable Bytes before, String text) {
    String bare = Utf8.withoutBom(text);
    boolean marked = Utf8.hasBom(before) || bare.length() < text.length();
    return Utf8.encode(marked ? Utf8.BOM + bare : text);
  }

  /** An ambiguous candidate does not end the search: a later one may be unique. */
  private static String replace(String text, Replacement asked) throws NoResult {
    Effort effort = new Effort();
    Set<String> tried = new HashSet<>();
    for (OpenCodeMatchers.Matcher matcher : OpenCodeMatchers.of(text, asked.oldText(), effort)) {
      for (String candidate : matcher.candidates()) {
        int at = tried.add(candidate) ? Search.indexOf(text, candidate, 0) : -1;
        if (at < 0) {
          continue;
        }
        effort.spend(text.length() / 8);
        if (isOutOfProportion(candidate, asked.oldText())) {
          throw NoResult.rejected("the match is far larger than the text to replace");
        }
        if (asked.all()) {
          return replaceAll(text, candidate, asked.newText());
        }
        if (text.isEmpty() || Search.indexOf(text, candidate, at + 1) < 0) {
          return text.substring(0, at) + asked.newText() + text.substring(at + candidate.length());
        }
      }
    }
    throw NoResult.rejected("the text to replace is not in the file exactly once");
  }

  private static boolean isOutOfProportion(String candidate, String old) {
    int lines = Texts.lines(old).size();
    long length = Texts.trim(old).length();
    return Texts.lines(candidate).size() >= Math.max(lines + 3, 2 * lines)
        || (lines > 1 && Texts.trim(candidate).length() > Math.max(length + 500, 4 * length));
  }

  /** JavaScript's replaceAll, with its dollar patterns and its way with an empty text. */
  private static String replaceAll(String text, String old, String template) throws NoResult {
    int[] places =
        old.isEmpty()
            ? IntStream.rangeClosed(0, text.length()).toArray()
            : Search.occurrences(text, old, 0, Integer.MAX_VALUE);
    Texts.checkedSize((long) places.length * template.length());
    StringBuilder result = new StringBuilder();
    int kept = 0;
    for (int place : places) {
      result.append(text, kept, place);
      kept = place + old.length();
      for (int i = 0; i < template.length(); i++) {
        boolean pattern = template.charAt(i) == '$' && i + 1 < template.length();
        if (!pattern || "$&`'".indexOf(template.charAt(i + 1)) < 0) {
          result.append(template.charAt(i));
          continue;
        }
        switch (template.charAt(++i)) {
          case '&' -> result.append(old);
          case '`' -> result.append(text, 0, place);
          case '\'' -> result.append(text, kept, text.length());
          default -> result.append('$');
        }
        Texts.checkedSize(result.length());
      }
    }
    return result.append(text, kept, text.length()).toString();
  }
}
