package dev.ironlint.check;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Texts of which every match of a pattern must hold one. Looking for them is some hundred times
 * quicker than running the pattern, and rules most files out.
 *
 * @param choices ASCII; empty if nothing is required
 * @param withinLines whether the pattern is sure to mean the same on each line taken alone
 */
record RequiredText(List<String> choices, Words search, boolean withinLines) {
  private static final Pattern CASE_FLAG = Pattern.compile("\\(\\?[a-zA-Z]*i");
  private static final Pattern GROUP_OPENING = Pattern.compile("\\((\\?(P?<\\w+>|[a-zA-Z-]*:?))?");
  private static final Pattern OTHER_ATOM =
      Pattern.compile(
          "\\[\\^?]?(\\[:\\^?\\w+:]|\\\\.|[^]])*+]|\\\\([pPx]\\{[^}]*}|[pP].|x..|[0-7]{1,3}|.)|.",
          Pattern.DOTALL);
  private static final Pattern QUANTIFIER = Pattern.compile("([*+?]|\\{(\\d+)(,\\d*)?})\\??");

  /** Quoting, or a quantifier after a bare flag such as (?i), which repeats what came before it. */
  private static final Pattern TOO_SUBTLE = Pattern.compile("\\\\Q|\\(\\?[a-zA-Z-]*\\)[*+?{]");

  /** Whatever might match a line end, or tell the text's ends from a line's. */
  private static final Pattern MAY_SPAN_LINES =
      Pattern.compile("\\\\[^bBdwS\\p{Punct} ]|\\[\\^|\\[:|\\(\\?i?[msU-]|\\p{Cntrl}");

  /** Reads a pattern that RE2 has accepted. */
  static RequiredText of(String pattern) {
    boolean ignoresCase = CASE_FLAG.matcher(pattern).find();
    List<String> choices =
        TOO_SUBTLE.matcher(pattern).find()
            ? List.of()
            : new Reader(pattern, ignoresCase).alternatives();
    return new RequiredText(
        choices, new Words(choices, ignoresCase), !MAY_SPAN_LINES.matcher(pattern).find());
  }

  /** False if the pattern, which {@code matches} stands for, is surely not in the content. */
  boolean mayBeIn(Bytes content, Predicate<String> matches) {
    byte[] bytes = content.array();
    for (int at = search.find(content, 0); at >= 0; at = search.find(content, at)) {
      int start = at;
      while (withinLines && start > 0 && bytes[start - 1] != '\n') {
        start--;
      }
      while (withinLines && at < bytes.length && bytes[at] != '\n') {
        at++;
      }
      int end = at < bytes.length && at > start && bytes[at - 1] == '\r' ? at - 1 : at;
      Bytes line = Bytes.wrap(Arrays.copyOfRange(bytes, start, end));
      if (!withinLines || matches.test(start == 0 ? line.textWithoutBom() : line.text())) {
        return true;
      }
    }
    return choices.isEmpty();
  }

  private static final class Reader {
    private final String pattern;
    private final boolean ignoresCase;
    private int at;

    Reader(String pattern, boolean ignoresCase) {
      this.pattern = pattern;
      this.ignoresCase = ignoresCase;
    }

    List<String> alternatives() {
      List<String> all = new ArrayList<>();
      boolean everyBranchHasOne = true;
      do {
        List<String> branch = sequence();
        everyBranchHasOne &= !branch.isEmpty();
        all.addAll(branch);
      } while (at < pattern.length() && pattern.charAt(at++) == '|');
      return everyBranchHasOne ? all : List.of();
    }

    private List<String> sequence() {
      List<String> best = List.of();
      String run = "";
      while (at < pattern.length() && "|)".indexOf(pattern.charAt(at)) < 0) {
        boolean group = pattern.charAt(at) == '(';
        String atom = take(group ? GROUP_OPENING : OTHER_ATOM);
        List<String> inside = group ? alternatives() : List.of();
        String quantifier = take(QUANTIFIER);
        boolean needed =
            quantifier.isEmpty() || quantifier.startsWith("+") || quantifier.matches("\\{[1-9].*");
        String literal = needed && !group ? literal(atom) : "";
        run = literal.isEmpty() ? "" : run + literal;
        best = better(best, needed && group ? inside : run.isEmpty() ? List.of() : List.of(run));
        run = quantifier.isEmpty() ? run : "";
      }
      return best;
    }

    private String literal(String atom) {
      char c = atom.charAt(atom.length() - 1);
      boolean plain =
          atom.length() == 1
              ? ".^$".indexOf(c) < 0
              : atom.length() == 2 && atom.charAt(0) == '\\' && !Character.isLetterOrDigit(c);
      // The Kelvin sign and the long s fold to k and s.
      if (!plain || c < ' ' || c > '~' || (ignoresCase && "kKsS".indexOf(c) >= 0)) {
        return "";
      }
      return String.valueOf(ignoresCase ? Character.toLowerCase(c) : c);
    }

    private String take(Pattern token) {
      Matcher matcher = token.matcher(pattern).region(at, pattern.length());
      if (!matcher.lookingAt()) {
        return "";
      }
      at = matcher.end();
      return matcher.group();
    }

    private static List<String> better(List<String> one, List<String> other) {
      return shortest(other) > shortest(one) ? other : one;
    }

    private static int shortest(List<String> choices) {
      return choices.stream().mapToInt(String::length).min().orElse(0);
    }
  }
}
