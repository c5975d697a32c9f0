package dev.ironlint.guard.suppression;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a reason from words that only fill its place. It cannot tell whether one is true. */
final class Reason {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]++|#\\d++");
  private static final Pattern OTHER_PRAGMA =
      Pattern.compile("\\b(?:pylint|pragma|pyre|ty|pyrefly):[^#]*+|\\bnosec\\b");
  private static final Set<String> FILLER =
      Set.of(
          """
          todo fixme hack xxx tbd wip temp temporary later now fix reason reasons explanation \
          description why because needed necessary required ignore ignored suppress suppressed \
          silence disable disabled skip allow lint linter linting rule check error errors warning \
          warnings eslint oxlint biome ruff mypy noqa clippy shellcheck type the this that for and \
          here line make pass okay fine yes none just"""
              .split(" "));

  private Reason() {}

  /** True if a word says more than that there is a suppression, or which rule it is for. */
  static boolean isGiven(String text, List<String> rules) {
    var restated = new HashSet<String>();
    for (String rule : rules) {
      words(rule).forEach(restated::add);
    }
    return words(OTHER_PRAGMA.matcher(text).replaceAll(""))
        .filter(word -> word.length() > 2 || Character.isIdeographic(word.codePointAt(0)))
        .anyMatch(word -> !FILLER.contains(word) && !restated.contains(word));
  }

  private static Stream<String> words(String text) {
    return WORD.matcher(text).results().map(word -> word.group().toLowerCase(Locale.ROOT));
  }
}
