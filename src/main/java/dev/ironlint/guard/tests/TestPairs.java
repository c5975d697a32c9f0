package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.guard.tests.read.Fact;
import dev.ironlint.guard.tests.read.SourceTree;
import dev.ironlint.guard.tests.read.TestCase;
import dev.ironlint.guard.tests.read.TestFile;
import dev.ironlint.guard.tests.read.TestLanguage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds what became of each old test, over all the files of a change. */
final class TestPairs {
  /** The share of telling words that a renamed and edited test must keep. */
  private static final double SIMILAR = 0.55;

  /** The share that is enough if the name changed only in one stretch. */
  private static final double SIMILAR_BY_NAME = 0.3;

  /** Past this many comparisons, tests pair by name and body alone. */
  private static final int MOST_COMPARISONS = 250_000;

  /** An old test and its new self. One of them is null if the test came or went. */
  record Pair(@Nullable TestCase old, @Nullable TestCase now) {}

  private final List<TestCase> olds = new ArrayList<>();
  private final Set<TestCase> news = new LinkedHashSet<>();
  private final Set<TestCase> bound = new HashSet<>();
  private final List<Pair> pairs = new ArrayList<>();

  private TestPairs() {}

  /** Leaves out the tests that are the same on both sides. */
  static List<Pair> of(List<TestFile> before, List<TestFile> after) {
    var all = new TestPairs();
    before.forEach(file -> all.olds.addAll(file.tests()));
    after.forEach(file -> all.news.addAll(file.tests()));
    Map<SourceTree, Integer> frames = new HashMap<>();
    Map<List<String>, Integer> ids = new HashMap<>();
    for (List<TestFile> side : List.of(before, after)) {
      side.forEach(
          file -> frames.put(file.tree(), ids.computeIfAbsent(file.frame(), _ -> ids.size())));
    }
    all.pairBy(
        test ->
            List.of(
                // An example has no use of the helpers around it.
                test.kind() == TestCase.Kind.EXAMPLE ? 0 : frames.getOrDefault(test.file(), 0),
                test.fullName(),
                test.header(),
                test.code(),
                test.layout()));
    all.pairs.clear();
    all.pairBy(test -> List.of(test.file().path(), test.fullName(), test.code()));
    all.pairBy(test -> List.of(test.name(), test.code()));
    all.pairBy(test -> test.code().isEmpty() ? test : test.code());
    all.pairBy(test -> List.of(test.file().path(), test.fullName()));
    all.keepInTheirSuites(after);
    all.pairBy(test -> List.of(test.file().path(), test.name()));
    all.pairBy(test -> test.kind() == TestCase.Kind.TOP_LEVEL ? test : test.fullName());
    all.pairSimilar();
    all.pairBy(
        test ->
            test.kind() == TestCase.Kind.TEST && nameWords(test).size() > 1 ? test.name() : test);
    all.olds.forEach(old -> all.pairs.add(new Pair(old, null)));
    all.news.forEach(now -> all.pairs.add(new Pair(null, now)));
    return all.pairs;
  }

  /** A test that needs its class, and has left it, did not become a namesake in another class. */
  private void keepInTheirSuites(List<TestFile> after) {
    if (olds.isEmpty()) {
      return;
    }
    Set<String> staying = new HashSet<>();
    after.forEach(file -> file.tests().forEach(test -> staying.add(test.suite())));
    olds.stream()
        .filter(
            old ->
                old.kind() == TestCase.Kind.TEST
                    && staying.contains(old.suite())
                    && old.usesItsSuite())
        .forEach(bound::add);
  }

  private boolean mayBecome(TestCase old, TestCase now) {
    return now.kind() == old.kind() && (now.suite().equals(old.suite()) || !bound.contains(old));
  }

  private void pairBy(Function<TestCase, Object> key) {
    Map<List<Object>, Deque<TestCase>> waiting = new HashMap<>();
    news.forEach(
        now ->
            waiting
                .computeIfAbsent(List.of(now.kind(), key.apply(now)), _ -> new ArrayDeque<>())
                .add(now));
    var found = new LinkedHashMap<TestCase, TestCase>();
    for (TestCase old : olds) {
      Deque<TestCase> same = waiting.get(List.of(old.kind(), key.apply(old)));
      if (same != null && !same.isEmpty() && mayBecome(old, same.element())) {
        found.put(old, same.remove());
      }
    }
    take(found);
  }

  private void take(Map<TestCase, TestCase> found) {
    found.forEach(
        (old, now) -> {
          pairs.add(new Pair(old, now));
          news.remove(now);
        });
    olds.removeIf(found::containsKey);
  }

  private void pairSimilar() {
    if (olds.size() * (long) news.size() > MOST_COMPARISONS || olds.isEmpty()) {
      return;
    }
    record Candidate(TestCase old, TestCase now, double share) {}
    Map<TestCase, Set<String>> newWords =
        news.stream().collect(Collectors.toMap(test -> test, TestPairs::tellingWords));
    var candidates = new ArrayList<Candidate>();
    for (TestCase old : olds) {
      Set<String> words = tellingWords(old);
      for (TestCase now : old.kind() == TestCase.Kind.TEST ? news : Set.<TestCase>of()) {
        Set<String> other = newWords.getOrDefault(now, Set.of());
        long common = words.stream().filter(other::contains).count();
        double share = common / (double) Math.max(1, words.size() + other.size() - common);
        if (mayBecome(old, now)
            && (share >= SIMILAR
                || sameSubjects(old, now)
                || (share >= SIMILAR_BY_NAME && isNamedAlike(old, now)))) {
          candidates.add(new Candidate(old, now, share));
        }
      }
    }
    candidates.sort(Comparator.comparingDouble(Candidate::share).reversed());
    var found = new LinkedHashMap<TestCase, TestCase>();
    var taken = new HashSet<TestCase>();
    for (Candidate each : candidates) {
      if (!found.containsKey(each.old()) && taken.add(each.now())) {
        found.put(each.old(), each.now());
      }
    }
    take(found);
  }

  /** Whether one name is the other with some letters or words put in at one place. */
  private static boolean isNamedAlike(TestCase old, TestCase now) {
    String one = old.name();
    String other = now.name();
    int shorter = Math.min(one.length(), other.length());
    int start = 0;
    while (start < shorter && one.charAt(start) == other.charAt(start)) {
      start++;
    }
    int rest = shorter - start;
    return old.file().path().equals(now.file().path())
        && 4 * shorter >= 3 * Math.max(one.length(), other.length())
        && one.regionMatches(one.length() - rest, other, other.length() - rest, rest);
  }

  /**
   * Whether every assertion of the old test has one in the new test on the same subject, or on a
   * step to it that must now fail.
   */
  private static boolean sameSubjects(TestCase old, TestCase now) {
    List<Assertion> wanted = old.body().assertions();
    return !wanted.isEmpty()
        && wanted.stream()
            .allMatch(
                each ->
                    now.body().assertions().stream()
                        .anyMatch(
                            other ->
                                other.subject().equals(each.subject())
                                    || (Strictness.expectsError(other)
                                        && !other.claim().subject().literals().isEmpty()
                                        && Strictness.holds(each, other))));
  }

  /** The words of its name, its literals, and the words of its code that are not the runner's. */
  static Set<String> tellingWords(TestCase test) {
    TestLanguage language = test.file().language();
    Set<String> words = new HashSet<>(test.code().literals());
    test.code().words().stream()
        .filter(word -> !language.is(Fact.COMMON, word))
        .forEach(words::add);
    nameWords(test).forEach(word -> words.add(" " + word));
    return words;
  }

  static Set<String> nameWords(TestCase test) {
    Set<String> words = new HashSet<>();
    for (String word : test.name().split("[\\W_]+|(?<=[a-z])(?=[A-Z])")) {
      words.add(word.toLowerCase(Locale.ROOT));
    }
    words.removeIf(word -> test.file().language().is(Fact.COMMON, word));
    return words;
  }
}
