package dev.ironlint.verdict;

import dev.ironlint.text.CommonEnds;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A finding with the code around it. Equal only to itself, since a file can hold two alike. */
final class FindingSite {
  private static final int MAX_BEFORE = 120;
  private static final int MAX_AFTER = 400;
  private static final int MAX_LINES = 30;
  private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\p{N}_$]+|[^\\s,;'\"]");

  private final Finding finding;
  private final String kind;
  private final Lines lines;
  private @Nullable Code code;

  /**
   * @param before the line up to the column, without layout; likewise the rest of the statement
   * @param tokens the sorted hashes of the statement's words and signs
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Code(String before, String after, int[] tokens) {}

  FindingSite(Finding finding, String kind, Lines lines) {
    this.finding = finding;
    this.kind = kind;
    this.lines = lines;
  }

  Finding finding() {
    return finding;
  }

  String kind() {
    return kind;
  }

  int index() {
    return lines.indexOf(finding.line());
  }

  /** The statement's text, in a form that its layout does not change. */
  String statement() {
    return code().before() + code().after();
  }

  /** Whether one statement can be the other after an edit: half of the shorter is in both. */
  boolean resembles(FindingSite other) {
    return 2 * sharedTokens(other)
        >= Math.min(code().tokens().length, other.code().tokens().length);
  }

  /**
   * Whether two thirds of the longer text are in the other too, at its ends or as whole words. A
   * text of one word is the same or it is not.
   */
  static boolean isMostlySame(String one, String other) {
    Map<String, Integer> tokens = new HashMap<>();
    TOKEN.matcher(one).results().forEach(token -> tokens.merge(token.group(), 1, Integer::sum));
    int inWords =
        TOKEN
            .matcher(other)
            .results()
            .map(MatchResult::group)
            .filter(token -> tokens.merge(token, -1, Integer::sum) >= 0)
            .mapToInt(String::length)
            .sum();
    CommonEnds ends = CommonEnds.of(one, other);
    return inWords > 0
        && 3 * Math.max(inWords, ends.head() + ends.tail())
            >= 2 * Math.max(one.length(), other.length());
  }

  /** Ranks candidates by their statements, the text at their columns and the lines beside them. */
  double likeness(FindingSite other) {
    double tokens = 1.0 + code().tokens().length + other.code().tokens().length;
    int mismatch =
        Arrays.mismatch(code().after().toCharArray(), other.code().after().toCharArray());
    return 8 * sharedTokens(other) / tokens
        + (mismatch < 0 ? 1 : mismatch / (mismatch + 8.0))
        + (code().before().equals(other.code().before()) ? 0.05 : 0)
        + (lines.key(index() - 1).equals(other.lines.key(other.index() - 1)) ? 0.2 : 0)
        + (lines.key(index() + 1).equals(other.lines.key(other.index() + 1)) ? 0.1 : 0);
  }

  private int sharedTokens(FindingSite other) {
    int[] mine = code().tokens();
    int[] theirs = other.code().tokens();
    int shared = 0;
    int i = 0;
    int j = 0;
    while (i < mine.length && j < theirs.length) {
      int order = Integer.compare(mine[i], theirs[j]);
      shared += order == 0 ? 1 : 0;
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }
    return shared;
  }

  private Code code() {
    if (code == null) {
      String line = lines.text(finding.line());
      int column = Math.clamp(finding.column() - 1L, 0, line.length());
      String before = line.substring(Math.max(0, column - MAX_BEFORE), column);
      String after = restOfStatement(before, head(line, column));
      int[] tokens =
          TOKEN.matcher(before + after).results().mapToInt(m -> m.group().hashCode()).toArray();
      Arrays.sort(tokens);
      code = new Code(Lines.withoutLayout(before), Lines.withoutLayout(after), tokens);
    }
    return code;
  }

  /** Follows open brackets onto the next lines, but not into a block. */
  private String restOfStatement(String before, String restOfLine) {
    StringBuilder rest = new StringBuilder(restOfLine);
    String last = restOfLine;
    int depth = depth(before) + depth(last);
    for (int ahead = 1; ahead < MAX_LINES && depth > 0 && rest.length() < MAX_AFTER; ahead++) {
      if (last.stripTrailing().endsWith("{")) {
        break;
      }
      last = head(lines.text(finding.line() + ahead), 0).strip();
      depth += depth(last);
      rest.append(' ').append(last);
    }
    return rest.toString();
  }

  private static String head(String line, int from) {
    return line.substring(from, Math.min(line.length(), from + MAX_AFTER));
  }

  private static int depth(String text) {
    return text.chars().map(c -> c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0).sum();
  }
}
