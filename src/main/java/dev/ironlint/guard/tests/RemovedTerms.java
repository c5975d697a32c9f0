package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.SourceNames;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The words that leave the source and the tests together, as those of a feature do. A test seldom
 * calls an inner part by name, but speaks of it in its own name, or in the value that it expects.
 */
final class RemovedTerms {
  private static final Pattern BETWEEN =
      Pattern.compile("[^\\p{Alnum}]+|(?<=\\p{Lower})(?=\\p{Upper})");

  /** A shorter word is shared by chance. */
  private static final int SHORTEST = 4;

  /** A file must lose so many words for each that it gains, or it was reworded. */
  private static final int LOST_FOR_EACH_NEW = 3;

  private final Set<String> terms = new HashSet<>();

  /** Takes the code of the changed test files, as it is now. */
  RemovedTerms(SourceNames before, SourceNames after, List<Code> tests) {
    Set<String> old = terms(before.files().values());
    Set<String> now = terms(after.files().values());
    before
        .files()
        .forEach(
            (path, code) -> {
              Code rest = after.files().getOrDefault(path, Code.EMPTY);
              Set<String> lost = terms(List.of(code));
              lost.removeAll(now);
              Set<String> gained = terms(List.of(rest));
              gained.removeAll(old);
              if (rest.tokens().size() < code.tokens().size()
                  && lost.size() >= LOST_FOR_EACH_NEW * gained.size()) {
                terms.addAll(lost);
              }
            });
    terms.removeAll(terms(tests));
  }

  /** One such word in the code, if there is any. */
  Optional<String> among(Code code) {
    return terms(List.of(code)).stream().filter(terms::contains).sorted().findFirst();
  }

  /** A string of several lines is documentation. */
  private static Set<String> terms(Collection<Code> code) {
    return code.stream()
        .flatMap(each -> each.tokens().stream())
        .distinct()
        .filter(token -> !token.contains("\n"))
        .flatMap(BETWEEN::splitAsStream)
        .filter(word -> word.length() >= SHORTEST)
        .map(word -> word.toLowerCase(Locale.ROOT))
        .collect(Collectors.toCollection(HashSet::new));
  }
}
