package dev.ironlint.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the text of a pattern says about all its matches. Looking for a fixed text is some hundred
 * times quicker than running the pattern, and rules out most files and most lines.
 */
final class PatternShape {
  private static final int MAX_TEXT = 64;
  private static final Pattern CASE_FLAG = Pattern.compile("\\(\\?[a-zA-Z]*i");
  private static final Pattern GROUP_OPENING = Pattern.compile("\\((\\?(P?<\\w+>|[a-zA-Z-]*:?))?");
  private static final Pattern ATOM =
      Pattern.compile(
          "\\[\\^?]?(\\[:\\^?\\w+:]|\\\\.|[^]])*+]|\\\\([pPx]\\{[^}]*}|[pP].|x..|[0-7]{1,3}|.)|.",
          Pattern.DOTALL);
  private static final Pattern QUANTIFIER =
      Pattern.compile("([*+?]|\\{(0|[1-9]\\d*)(,(0|[1-9]\\d*)?)?})\\??");
  private static final Set<String> WITHOUT_WIDTH = Set.of("^", "$", "\\A", "\\z", "\\b", "\\B");

  /** Quoting, or a quantifier after a bare flag such as (?i), which repeats what came before it. */
  private static final Pattern TOO_SUBTLE = Pattern.compile("\\\\Q|\\(\\?[a-zA-Z-]*\\)[*+?{]");

  /** The ends of the whole text, and the flags that change what a dot, ^ and $ mean. */
  private static final Pattern LOOKS_PAST_LINES = Pattern.compile("\\\\[Az]|\\(\\?[a-zA-Z-]*[sm]");

  /**
   * A part of the pattern.
   *
   * @param texts every match holds one of these; empty if nothing is known
   * @param length the fewest characters that a match has
   */
  private record Part(List<String> texts, int length) {}

  private final String pattern;
  private final boolean ignoresCase;
  private final boolean understood;
  private final Set<String> atoms = new HashSet<>();
  private final Part whole;
  private int at;

  /** Takes a pattern that RE2 has accepted. */
  PatternShape(String pattern) {
    this.pattern = pattern;
    ignoresCase = CASE_FLAG.matcher(pattern).find();
    understood = !TOO_SUBTLE.matcher(pattern).find();
    whole = understood ? alternatives() : new Part(List.of(), 0);
  }

  /** ASCII texts, of which every match holds one. Empty if there are none. */
  List<String> requiredTexts() {
    return whole.texts();
  }

  boolean ignoresCase() {
    return ignoresCase;
  }

  int shortestMatch() {
    return whole.length();
  }

  /** Whether the pattern finds the same in each line by itself as in the whole text. */
  boolean staysWithinLines() {
    return understood
        && !LOOKS_PAST_LINES.matcher(pattern).find()
        && atoms.stream().noneMatch(atom -> com.google.re2j.Pattern.matches(atom, "\n"));
  }

  private Part alternatives() {
    List<String> texts = new ArrayList<>();
    boolean everyBranchHasText = true;
    int length = Integer.MAX_VALUE;
    do {
      Part branch = sequence();
      everyBranchHasText &= !branch.texts().isEmpty();
      texts.addAll(branch.texts());
      length = Math.min(length, branch.length());
    } while (at < pattern.length() && pattern.charAt(at++) == '|');
    return new Part(everyBranchHasText ? texts : List.of(), length);
  }

  private Part sequence() {
    List<String> best = List.of();
    StringBuilder run = new StringBuilder();
    int length = 0;
    while (at < pattern.length() && "|)".indexOf(pattern.charAt(at)) < 0) {
      boolean group = pattern.charAt(at) == '(';
      String atom = take(group ? GROUP_OPENING : ATOM);
      Part inside = group ? alternatives() : new Part(List.of(), 1);
      String quantifier = take(QUANTIFIER);
      if (WITHOUT_WIDTH.contains(atom)) {
        continue;
      }
      int times = leastTimes(quantifier);
      length += times * inside.length();
      String letter = group ? "" : literal(atom);
      if (!group && letter.isEmpty()) {
        atoms.add(atom);
      }
      String copies = letter.repeat(times);
      run.append(copies);
      if (copies.isEmpty() || !(quantifier.isEmpty() || quantifier.equals("{" + times + "}"))) {
        best = rarer(rarer(best, only(run)), times > 0 ? inside.texts() : List.of());
        // The next atom comes straight after the last of the repeats.
        run = new StringBuilder(copies);
      }
    }
    return new Part(rarer(best, only(run)), length);
  }

  /** The one ASCII character that an atom stands for, or the empty string. */
  private String literal(String atom) {
    char c = atom.charAt(atom.length() - 1);
    boolean plain =
        atom.length() == 1
            ? c != '.'
            : atom.length() == 2 && atom.charAt(0) == '\\' && !Character.isLetterOrDigit(c);
    // The Kelvin sign and the long s fold to k and s.
    if (!plain || c < ' ' || c > '~' || (ignoresCase && "kKsS".indexOf(c) >= 0)) {
      return "";
    }
    return String.valueOf(ignoresCase ? Character.toLowerCase(c) : c);
  }

  private static int leastTimes(String quantifier) {
    return quantifier.startsWith("{")
        ? Integer.parseInt(quantifier.substring(1).split("[,}]", -1)[0])
        : quantifier.isEmpty() || quantifier.startsWith("+") ? 1 : 0;
  }

  private static List<String> only(StringBuilder run) {
    return run.isEmpty() ? List.of() : List.of(run.substring(0, Math.min(run.length(), MAX_TEXT)));
  }

  private static List<String> rarer(List<String> one, List<String> other) {
    return shortest(other) > shortest(one) ? other : one;
  }

  private static int shortest(List<String> texts) {
    return texts.stream().mapToInt(String::length).min().orElse(0);
  }

  private String take(Pattern token) {
    Matcher matcher = token.matcher(pattern).region(at, pattern.length());
    if (!matcher.lookingAt()) {
      return "";
    }
    at = matcher.end();
    return matcher.group();
  }
}
