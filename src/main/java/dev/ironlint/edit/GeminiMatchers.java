package dev.ironlint.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** The four ways in which Gemini CLI looks for the old text. The first that finds any decides. */
final class GeminiMatchers {
  /** The text with all of {@code count} matches replaced. */
  record Result(int count, String text) {}

  private static final List<String> DELIMITERS =
      List.of("(", ")", ":", "[", "]", "{", "}", ">", "<", "=");

  private final String text;
  private final String old;
  private final String fresh;
  private final Effort effort = new Effort();

  private GeminiMatchers(String text, String old, String fresh) {
    this.text = text;
    this.old = old;
    this.fresh = fresh;
  }

  /** The three texts have LF line ends; {@code asked} is the call as it came. */
  static Result replace(String text, String old, String fresh, Replacement asked) throws NoResult {
    int[] places = Search.occurrences(text, old, 0, Integer.MAX_VALUE);
    if (places.length == 0) {
      return new GeminiMatchers(text, old, fresh).loosely(asked.oldText().length());
    }
    if (places.length > 1 && !asked.all()) {
      return new Result(places.length, text);
    }
    return new Result(places.length, Texts.replacedAt(text, places, old.length(), fresh));
  }

  private Result loosely(int askedLength) throws NoResult {
    List<String> lines = lines(text);
    List<String> wanted = Texts.lines(old);
    List<Integer> starts = new LineIndex(lines, Texts::trim, effort).findAll(wanted);
    if (!starts.isEmpty()) {
      return replaceLines(
          lines, starts, wanted.size(), block -> !fresh.isEmpty() && !block.endsWith("\n"));
    }
    Result byTokens = replaceTokens();
    if (byTokens.count() > 0
        || askedLength < 10
        || (double) lines.size() * askedLength * askedLength > 4e8) {
      return byTokens;
    }
    wanted = lines(old);
    return replaceLines(lines, NearMatch.starts(lines, wanted, effort), wanted.size(), _ -> true);
  }

  /** Lines with their ends. Like the agent, this loses what stands before a lone CR. */
  private static List<String> lines(String text) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '\n') {
        lines.add(text.substring(start, i + 1));
      }
      start = endsLine(text.charAt(i)) ? i + 1 : start;
    }
    if (start < text.length()) {
      lines.add(text.substring(start));
    }
    return lines;
  }

  private static boolean endsLine(char c) {
    return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029;
  }

  private Result replaceLines(
      List<String> lines, List<Integer> starts, int length, Predicate<String> keepsLineEnd)
      throws NoResult {
    StringBuilder result = new StringBuilder();
    int count = 0;
    int kept = 0;
    for (int start : starts) {
      if (start >= kept) {
        lines.subList(kept, start).forEach(result::append);
        String block = indented(Texts.indentation(lines.get(start)));
        kept = start + length;
        boolean ends = lines.get(kept - 1).endsWith("\n") && keepsLineEnd.test(block);
        result.append(block).append(ends ? "\n" : "");
        count++;
      }
    }
    lines.subList(kept, lines.size()).forEach(result::append);
    return new Result(count, result.toString());
  }

  /** A match begins at a line's start, and may have any white space or none between tokens. */
  private Result replaceTokens() throws NoResult {
    String spaced = old;
    for (String delimiter : DELIMITERS) {
      spaced = spaced.replace(delimiter, " " + delimiter + " ");
    }
    List<String> tokens = Texts.words(spaced);
    StringBuilder result = new StringBuilder();
    int count = 0;
    int kept = 0;
    for (int start = 0; start < text.length() && !tokens.isEmpty(); start++) {
      if (start >= kept && (start == 0 || endsLine(text.charAt(start - 1)))) {
        int first = Texts.indentationEnd(text, start);
        int end = Texts.endOfWords(text, first, tokens, 0, effort);
        if (end >= 0) {
          result.append(text, kept, start).append(indented(text.substring(start, first)));
          kept = end;
          count++;
        }
      }
    }
    return new Result(count, result.append(text, kept, text.length()).toString());
  }

  private String indented(String indentation) throws NoResult {
    String own = Texts.indentation(fresh);
    StringJoiner block = new StringJoiner("\n");
    for (String line : Texts.lines(fresh)) {
      effort.spend(4L * (indentation.length() + line.length() + 1));
      String rest = line.startsWith(own) ? line.substring(own.length()) : Texts.trimStart(line);
      block.add(Texts.trim(line).isEmpty() ? "" : indentation + rest);
    }
    return block.toString();
  }
}
