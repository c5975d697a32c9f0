package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.guard.tests.read.Claim.Rank;
import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.Fact;
import dev.ironlint.guard.tests.read.TestCase;
import dev.ironlint.guard.tests.read.TestFile;
import dev.ironlint.text.Once;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Recognises tests that were written anew, too freely to pair one with one. The new tests speak of
 * the same things, and check as much.
 */
final class Rewrites {
  /** The share of an old test's telling words that its successors must keep. */
  private static final double KEPT = 0.5;

  /** The share of the words in its literals, and their least number, for a test elsewhere. */
  private static final double MOVED = 0.9;

  private static final int FEWEST_MOVED = 3;

  private static final int FEWEST_REORGANISED = 3;
  private static final int FEWEST_IN_NAME = 2;

  /** The new tokens of a test that is written anew, and their share of those that it has lost. */
  private static final int FEWEST_NEW_TOKENS = 25;

  private static final double REPLACED = 0.3;

  /** From this many lost checks on, half as many may take their place if they keep most values. */
  private static final int FEWEST_CONDENSED = 8;

  private static final double VALUES_KEPT = 0.7;
  private static final Set<String> FILLERS =
      Set.of("a", "an", "the", "is", "be", "to", "of", "on", "and", "when", "then", "get");

  private static final Pattern BETWEEN_WORDS = Pattern.compile("\\W+");

  private final List<TestFile> was;
  private final List<TestFile> is;
  private final List<TestDelta> deltas;
  private final Supplier<Boolean> sourceChanged;
  private final Map<TestCase, TestDelta> grown = new LinkedHashMap<>();
  private final Map<TestCase, Set<String>> gainedWords = new HashMap<>();
  private final Map<TestCase, Set<String>> named = new HashMap<>();
  private final Map<String, Map<String, Integer>> wordCounts = new HashMap<>();
  private final long goneTests;
  private final Set<TestCase> unpaired = new HashSet<>();
  private final Supplier<List<Set<String>>> rowsFromChecks = Once.of(this::rowsFromChecks);

  private final Supplier<Boolean> condenses = Once.of(this::condenses);
  private final Supplier<Set<String>> grownWords =
      Once.of(
          () ->
              pieces(
                  grown.keySet().stream()
                      .flatMap(test -> whole(test).stream())
                      .collect(Collectors.toSet())));

  /** How many old checks each run of successors already stands for, by its first test. */
  private final Map<TestCase, Integer> spent = new HashMap<>();

  Rewrites(
      List<TestFile> was,
      List<TestFile> is,
      List<TestDelta> deltas,
      Supplier<Boolean> sourceChanged) {
    this.sourceChanged = sourceChanged;
    this.deltas = deltas;
    this.was = was;
    this.is = is;
    goneTests =
        deltas.stream()
            .filter(
                delta ->
                    delta.now() == null
                        && delta.old() != null
                        && delta.old().kind() == TestCase.Kind.TEST)
            .count();
    for (TestDelta delta : deltas) {
      TestCase now = delta.now();
      if (delta.old() == null || now == null) {
        unpaired.add(now == null ? delta.old() : now);
      }
      if (now != null
          && now.kind() == TestCase.Kind.TEST
          && (delta.gainedWeight() > 0 || (delta.old() == null && now.runs()))) {
        grown.put(now, delta);
      }
    }
  }

  /** Whether much of a test that stays is new, with checks as strict as those that it has lost. */
  boolean isWrittenAnew(TestDelta delta, List<Assertion> lost) {
    TestCase old = delta.old();
    TestCase now = delta.now();
    if (old == null || now == null) {
      return false;
    }
    List<Assertion> checks =
        (delta.gainedRows().isEmpty() ? delta.gained() : delta.present())
            .stream().filter(each -> each.isLive() && !each.claim().incidental()).toList();
    int added = TestDelta.without(whole(now), whole(old), token -> token).size();
    int removed = TestDelta.without(whole(old), whole(now), token -> token).size();
    return added >= Math.max(FEWEST_NEW_TOKENS, REPLACED * removed)
        && lost.stream()
            .allMatch(
                each ->
                    !isWithoutRow(each.code())
                        && checks.stream()
                            .filter(check -> Strictness.isAsStrict(check, each))
                            .anyMatch(
                                check ->
                                    sourceChanged.get()
                                        || !Strictness.isAboutAnotherThing(check, each)));
  }

  private static List<String> whole(TestCase test) {
    var tokens = new ArrayList<>(test.withHelpers().tokens());
    test.body().rows().forEach(row -> tokens.addAll(row.tokens()));
    return tokens;
  }

  /**
   * Whether the checks are among many that gave way to fewer, which have most of their names and
   * values. A test that goes alone is not.
   */
  boolean isCondensed(TestCase old, List<Assertion> lost) {
    if (!condenses.get()
        || (unpaired.contains(old)
            ? goneTests < 2
            : deltas.stream()
                .noneMatch(delta -> delta.old() == old && !delta.gained().isEmpty()))) {
      return false;
    }
    Set<String> names = new HashSet<>();
    for (Assertion each : lost) {
      names.addAll(each.code().calls());
      names.addAll(each.code().members());
    }
    names.removeIf(name -> old.file().language().is(Fact.COMMON, name));
    lost.forEach(each -> names.addAll(each.code().literals()));
    Set<String> words = pieces(names);
    return !words.isEmpty()
        && words.stream().filter(grownWords.get()::contains).count() >= VALUES_KEPT * words.size()
        && !isLeftOutOfTable(old, grown.values())
        && lost.stream()
            .allMatch(each -> !isWithoutRow(each.code()) && isMatched(each, grown.keySet()));
  }

  private boolean condenses() {
    int lost = deltas.stream().mapToInt(TestDelta::lostWeight).sum();
    return lost >= FEWEST_CONDENSED
        && 2 * deltas.stream().mapToInt(TestDelta::gainedWeight).sum() >= lost;
  }

  /**
   * Whether the checks are among several that left their file together, for others that call the
   * same code and weigh as much. Beside a change of the source that takes several whole tests,
   * since one broken test is easily lost among the new ones.
   */
  boolean isReorganised(TestCase old, List<Assertion> lost) {
    String path = old.file().path();
    int lostWeight =
        deltas.stream()
            .filter(delta -> delta.old() != null && delta.old().file().path().equals(path))
            .mapToInt(TestDelta::lostWeight)
            .sum();
    if ((sourceChanged.get() ? goneTests : lostWeight) < FEWEST_REORGANISED) {
      return false;
    }
    Map<TestCase, TestDelta> successors = new HashMap<>(grown);
    successors
        .keySet()
        .removeIf(test -> !test.file().path().equals(path) && !unpaired.contains(test));
    Set<String> calls = subjects(old);
    Set<String> checked =
        pieces(
            lost.stream()
                .filter(each -> !each.claim().incidental())
                .flatMap(each -> each.claim().subject().calls().stream())
                .collect(Collectors.toSet()));
    if (!Collections.disjoint(calls, checked)) {
      // The other calls only set it up, which a new test may do in any way.
      calls.retainAll(checked);
    }
    int wanted = calls.size();
    for (TestCase test : successors.keySet()) {
      calls.removeAll(named.computeIfAbsent(test, _ -> pieces(test.withHelpers().words())));
    }
    return calls.size() < KEPT * wanted
        && !isLeftOutOfTable(old, successors.values())
        && lost.stream().allMatch(each -> isMatched(each, successors.keySet()))
        && successors.values().stream().mapToInt(TestDelta::gainedWeight).sum() >= lostWeight;
  }

  /**
   * Whether every row that the change adds is made from another check, so none is left for this.
   */
  boolean isWithoutRow(Code check) {
    Set<String> own = check.literals();
    return !rowsFromChecks.get().isEmpty()
        && rowsFromChecks.get().stream().noneMatch(own::containsAll);
  }

  /**
   * The literals of each added row. Empty unless each of them comes from a lost assertion, which
   * one value alone may do by chance.
   */
  private List<Set<String>> rowsFromChecks() {
    List<Set<String>> lost =
        deltas.stream()
            .flatMap(delta -> delta.lost().stream())
            .map(each -> each.code().literals())
            .toList();
    List<Set<String>> rows =
        deltas.stream().flatMap(delta -> delta.gainedRows().stream()).map(Code::literals).toList();
    return rows.stream()
            .allMatch(
                row ->
                    row.size() > (rows.size() > 1 ? 0 : 1)
                        && lost.stream().anyMatch(each -> each.containsAll(row)))
        ? rows
        : List.of();
  }

  /** Whether other tests that went are now rows that are written out, and this one is not. */
  private boolean isLeftOutOfTable(TestCase old, Collection<TestDelta> successors) {
    List<Set<String>> rows =
        successors.stream()
            .flatMap(delta -> delta.gainedRows().stream())
            .map(Code::literals)
            .toList();
    Predicate<TestCase> isRow =
        test ->
            !test.code().literals().isEmpty()
                && rows.stream().anyMatch(row -> row.containsAll(test.code().literals()));
    return !isRow.test(old)
        && tests(was, old.file().path()).stream().filter(unpaired::contains).anyMatch(isRow);
  }

  /** A test that calls the same code, and newly runs over a table out of sight. */
  @Nullable TestCase overUnseenTable(TestCase old) {
    Set<String> calls = subjects(old);
    return grown.keySet().stream()
        .filter(test -> Objects.requireNonNull(grown.get(test)).gainedTable() != null)
        .filter(test -> !calls.isEmpty() && subjects(test).containsAll(calls))
        .findFirst()
        .orElse(null);
  }

  /** The test that is most like the old one, if its successors make up for what it lost. */
  @Nullable TestCase successor(TestCase old, List<Assertion> lost) {
    List<TestCase> siblings = tests(was, old.file().path());
    if (grown.isEmpty() || (!sourceChanged.get() && isWithoutRow(old.code()))) {
      return null;
    }
    Set<String> words = distinctive(old, siblings);
    List<TestCase> near = inPlaceOf(old, siblings);
    TestCase inPlace = among(near, words, KEPT, old, lost);
    if (inPlace == null) {
      inPlace = among(suiteNamedAfter(old), subjects(old), 0, old, lost);
    }
    if (inPlace == null && old.body().assertions().isEmpty()) {
      // It only ran its code, as any new test does that makes the same calls with the same values.
      List<TestCase> added = grown.keySet().stream().filter(unpaired::contains).toList();
      Set<String> steps = old.code().literals();
      steps.removeIf(text -> text.contains(" "));
      steps.addAll(subjects(old));
      inPlace = among(added, pieces(steps), 1, old, lost);
    }
    if (inPlace == null) {
      // Beside a change of the source, new tests have like names without being successors.
      List<TestCase> beside = near.stream().filter(unpaired::contains).toList();
      List<TestCase> alike =
          namesakes(old).stream()
              .filter(test -> !sourceChanged.get() || beside.equals(List.of(test)))
              .toList();
      inPlace = among(alike, subjects(old), 0, old, lost);
    }
    words.retainAll(pieces(old.code().literals()));
    // Elsewhere, only its own inputs and values show that it moved there.
    return inPlace != null || words.size() < FEWEST_MOVED
        ? inPlace
        : grown.keySet().stream()
            .map(test -> among(List.of(test), words, MOVED, old, lost))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
  }

  private @Nullable TestCase among(
      List<TestCase> near, Set<String> words, double share, TestCase old, List<Assertion> lost) {
    if (near.isEmpty()) {
      return null;
    }
    Set<String> kept = new HashSet<>();
    var shares = new LinkedHashMap<TestCase, Integer>();
    int weight = -spent.getOrDefault(near.getFirst(), 0);
    for (TestCase test : near) {
      TestDelta delta = Objects.requireNonNull(grown.get(test));
      Set<String> common =
          new HashSet<>(gainedWords.computeIfAbsent(test, _ -> gainedWords(test, delta)));
      common.retainAll(words);
      if (!common.isEmpty()) {
        kept.addAll(common);
        shares.put(test, common.size());
        // A test that only ran its code needs no more of its successor.
        weight +=
            lost.isEmpty()
                ? Math.max(1, delta.gainedWeight())
                : delta.gainedWeight() - delta.lost().size();
      }
    }
    long checks = lost.stream().filter(each -> each.claim().rank() != Rank.PRESENCE).count();
    int needed = (int) Math.max(1, checks) * Math.max(1, old.body().rows().size());
    boolean alike = !kept.isEmpty() && kept.size() >= share * words.size();
    if (weight < needed
        || !alike
        || !lost.stream().allMatch(each -> isMatched(each, shares.keySet()))) {
      return null;
    }
    spent.merge(near.getFirst(), needed, Integer::sum);
    return Collections.max(shares.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /** The tests of a new suite that has taken the old test's name. */
  private List<TestCase> suiteNamedAfter(TestCase old) {
    String path = old.file().path();
    String name = old.name().replaceFirst("^test_?", "");
    Predicate<TestCase> inside =
        test ->
            test.suite().equalsIgnoreCase(old.suite() + name + " > ")
                || test.suite().equals(old.fullName() + " > ");
    return tests(was, path).stream().anyMatch(inside)
        ? List.of()
        : tests(is, path).stream().filter(grown::containsKey).filter(inside).toList();
  }

  /** The new tests whose names say much the same. */
  private List<TestCase> namesakes(TestCase old) {
    Set<String> wanted = stems(TestPairs.nameWords(old));
    return grown.keySet().stream()
        .filter(unpaired::contains)
        .filter(
            test -> {
              Set<String> name = stems(TestPairs.nameWords(test));
              if (!test.file().path().equals(old.file().path())) {
                name.add(TestComparison.stem(test.file().path()));
              }
              long shared = wanted.stream().filter(name::contains).count();
              return shared >= FEWEST_IN_NAME && shared >= KEPT * wanted.size();
            })
        .toList();
  }

  private static Set<String> stems(Set<String> words) {
    return words.stream()
        .map(word -> word.replaceFirst("(?<=...)(?:ing|ed|e?s|e)$", ""))
        .filter(word -> !FILLERS.contains(word))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static Set<String> subjects(TestCase old) {
    Set<String> calls = old.withHelpers().calls();
    calls.removeIf(name -> old.file().language().is(Fact.COMMON, name));
    return pieces(calls);
  }

  private static boolean isMatched(Assertion old, Set<TestCase> successors) {
    return successors.stream()
        .flatMap(test -> test.body().assertions().stream())
        .anyMatch(each -> each.isLive() && Strictness.isAsStrict(each, old));
  }

  private static Set<String> gainedWords(TestCase test, TestDelta delta) {
    Set<String> words = delta.old() == null ? TestPairs.tellingWords(test) : new HashSet<>();
    if (delta.old() == null) {
      test.body().helpers().forEach(helper -> words.addAll(helper.calls()));
    }
    Stream.concat(delta.gained().stream().map(Assertion::code), delta.gainedRows().stream())
        .forEach(
            code -> {
              words.addAll(code.words());
              words.addAll(code.literals());
            });
    return pieces(words);
  }

  /** Without the words that many tests of the file have, which any new test there shares. */
  private Set<String> distinctive(TestCase old, List<TestCase> siblings) {
    Map<String, Integer> counts =
        wordCounts.computeIfAbsent(
            old.file().path(),
            _ ->
                siblings.stream()
                    .flatMap(test -> pieces(TestPairs.tellingWords(test)).stream())
                    .collect(Collectors.toMap(word -> word, _ -> 1, Integer::sum)));
    Set<String> words = pieces(TestPairs.tellingWords(old));
    words.removeIf(word -> counts.getOrDefault(word, 0) > Math.max(3, siblings.size() / 3));
    return words;
  }

  /** Takes strings apart, since a rewritten test seldom keeps a long one whole. */
  private static Set<String> pieces(Set<String> texts) {
    return texts.stream()
        .flatMap(BETWEEN_WORDS::splitAsStream)
        .filter(piece -> !piece.isEmpty())
        .map(piece -> piece.toLowerCase(Locale.ROOT))
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** The tests that gain checks beside it. Those of new files, if its own file is gone. */
  private List<TestCase> inPlaceOf(TestCase old, List<TestCase> siblings) {
    List<TestCase> now = tests(is, old.file().path());
    if (now.isEmpty()) {
      return grown.keySet().stream()
          .filter(test -> tests(was, test.file().path()).isEmpty())
          .toList();
    }
    List<String> place = neighbours(old, siblings);
    return now.stream()
        .filter(grown::containsKey)
        .filter(test -> place.contains(test.name()) || isAt(place, neighbours(test, now), test))
        .toList();
  }

  private boolean isAt(List<String> place, List<String> neighbours, TestCase test) {
    return unpaired.contains(test)
        && (neighbours.getFirst().equals(place.getFirst())
            || neighbours.getLast().equals(place.getLast()));
  }

  /** The names of the nearest tests that stay, before and after. Empty at the ends of the file. */
  private List<String> neighbours(TestCase test, List<TestCase> all) {
    int at = Math.max(0, all.indexOf(test));
    return Stream.of(
            all.subList(0, at).reversed(), all.subList(Math.min(at + 1, all.size()), all.size()))
        .map(
            side ->
                side.stream()
                    .filter(each -> !unpaired.contains(each))
                    .map(TestCase::name)
                    .findFirst()
                    .orElse(""))
        .toList();
  }

  private static List<TestCase> tests(List<TestFile> files, String path) {
    return files.stream()
        .filter(file -> file.tree().path().equals(path))
        .flatMap(file -> file.tests().stream())
        .filter(test -> test.kind() == TestCase.Kind.TEST)
        .toList();
  }
}
