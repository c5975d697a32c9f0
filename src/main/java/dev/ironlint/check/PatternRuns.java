package dev.ironlint.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a pattern that RE2 has accepted for runs of atoms, of which every match must hold one. An
 * atom stands for one character, such as {@code a}, {@code \d} or {@code [a-f]}, or is a final `$`.
 */
final class PatternRuns {
  static final int MAX_ATOMS = Long.SIZE;

  private static final Pattern GROUP_OPENING = Pattern.compile("\\((\\?(P?<\\w+>|[a-zA-Z-]*:?))?");
  private static final Pattern OTHER_ATOM =
      Pattern.compile(
          "\\[\\^?]?(\\[:\\^?\\w+:]|\\\\.|[^]])*+]|\\\\([pPx]\\{[^}]*}|[pP].|x..|[0-7]{1,3}|.)|.",
          Pattern.DOTALL);
  private static final Pattern QUANTIFIER =
      Pattern.compile("([*+?]|\\{(0|[1-9]\\d*)(,(0|[1-9]\\d*)?)?})\\??");
  private static final Set<String> WITHOUT_WIDTH = Set.of("^", "\\A", "\\z", "\\b", "\\B");

  /** Quoting, or a quantifier after a bare flag such as (?i), which repeats what came before it. */
  private static final Pattern TOO_SUBTLE = Pattern.compile("\\\\Q|\\(\\?[a-zA-Z-]*\\)[*+?{]");

  private final String pattern;
  private final ToDoubleFunction<String> rarity;
  private int at;

  private PatternRuns(String pattern, ToDoubleFunction<String> rarity) {
    this.pattern = pattern;
    this.rarity = rarity;
  }

  /**
   * The rarest runs; none if a match need hold none.
   *
   * @param rarity what an atom adds to a run, or zero if no run may have it
   */
  static List<List<String>> of(String pattern, ToDoubleFunction<String> rarity) {
    return TOO_SUBTLE.matcher(pattern).find()
        ? List.of()
        : new PatternRuns(pattern, rarity).alternatives();
  }

  /** That of the commonest among them. */
  static double rarityOf(List<List<String>> runs, ToDoubleFunction<String> rarity) {
    double least = runs.isEmpty() ? 0 : Double.MAX_VALUE;
    for (List<String> run : runs) {
      double sum = 0;
      for (String atom : run) {
        sum += rarity.applyAsDouble(atom);
      }
      least = Math.min(least, sum);
    }
    return least;
  }

  private List<List<String>> alternatives() {
    List<List<String>> all = new ArrayList<>();
    boolean everyBranchHasOne = true;
    do {
      List<List<String>> branch = sequence();
      everyBranchHasOne &= !branch.isEmpty();
      all.addAll(branch);
    } while (at < pattern.length() && pattern.charAt(at++) == '|');
    return everyBranchHasOne ? all : List.of();
  }

  private List<List<String>> sequence() {
    List<List<String>> best = List.of();
    List<String> run = new ArrayList<>();
    while (at < pattern.length() && "|)".indexOf(pattern.charAt(at)) < 0) {
      boolean group = pattern.charAt(at) == '(';
      String atom = take(group ? GROUP_OPENING : OTHER_ATOM);
      List<List<String>> inside = group ? alternatives() : List.of();
      String quantifier = take(QUANTIFIER);
      if (WITHOUT_WIDTH.contains(atom)) {
        continue;
      }
      int times = leastTimes(quantifier);
      boolean usable = !group && times > 0 && rarity.applyAsDouble(atom) > 0;
      List<String> copies = Collections.nCopies(!usable ? 0 : atom.equals("$") ? 1 : times, atom);
      run.addAll(copies);
      if (!usable
          || atom.equals("$")
          || !(quantifier.isEmpty() || quantifier.equals("{" + times + "}"))) {
        best = rarer(rarer(best, only(run)), times > 0 ? inside : List.of());
        // What follows comes straight after the last of the repeats.
        run = new ArrayList<>(atom.equals("$") ? List.of() : copies);
      }
    }
    return rarer(best, only(run));
  }

  private static int leastTimes(String quantifier) {
    return quantifier.startsWith("{")
        ? Integer.parseInt(quantifier.substring(1).split("[,}]", -1)[0])
        : quantifier.isEmpty() || quantifier.startsWith("+") ? 1 : 0;
  }

  private static List<List<String>> only(List<String> run) {
    return run.isEmpty() ? List.of() : List.of(run.subList(0, Math.min(run.size(), MAX_ATOMS)));
  }

  private List<List<String>> rarer(List<List<String>> one, List<List<String>> other) {
    return rarityOf(other, rarity) > rarityOf(one, rarity) ? other : one;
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
