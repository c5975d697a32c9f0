package dev.ironlint.guard.tests;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.tests.read.Claim;
import dev.ironlint.guard.tests.read.Fact;
import dev.ironlint.guard.tests.read.MacroTests;
import dev.ironlint.guard.tests.read.SourceTree;
import dev.ironlint.guard.tests.read.TestCase;
import dev.ironlint.guard.tests.read.TestFile;
import dev.ironlint.guard.tests.read.TestLanguage;
import dev.ironlint.guard.tests.read.TestMark;
import dev.ironlint.guard.verdicts.runners.ProjectVersion;
import dev.ironlint.guard.verdicts.runners.RunnerConfig;
import dev.ironlint.guard.verdicts.runners.RunnerConfigs;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the tests that ran before a change with those that run after it. */
final class TestComparison {
  private final ChangeSet set;
  private final TestFindings findings;
  private final Supplier<RunnerConfigs> oldRunners;
  private final Supplier<RunnerConfigs> newRunners;
  private final List<SourceTree> before = new ArrayList<>();
  private final List<SourceTree> after = new ArrayList<>();

  private final Map<String, Map<String, Bytes>> neighbours = new HashMap<>();
  private final Set<String> uncollectedNames = new HashSet<>();

  TestComparison(ChangeSet set, TestFindings findings) {
    this.set = set;
    this.findings = findings;
    oldRunners = Once.of(() -> new RunnerConfigs(ProjectVersion.before(set)));
    newRunners = Once.of(() -> new RunnerConfigs(ProjectVersion.after(set)));
  }

  /** Takes a changed file that may hold tests on either side. */
  void add(String path, TestLanguage language, FileChange change) {
    SourceTree old = tree(path, language, change.before());
    SourceTree now = tree(path, language, change.after());
    boolean unread =
        (old == null && change.before() != null) || (now == null && change.after() != null);
    if (unread || (now != null && now.hasErrors()) || (old != null && old.hasErrors())) {
      UnreadTests.judge(
          path,
          language,
          change,
          unread,
          old != null && old.hasErrors() && (now == null || now.hasErrors()),
          findings);
    }
    if (!unread) {
      Optional.ofNullable(old).ifPresent(before::add);
      Optional.ofNullable(now).ifPresent(after::add);
    }
  }

  private static @Nullable SourceTree tree(
      String path, TestLanguage language, @Nullable Bytes content) {
    return content == null ? null : SourceTree.of(path, language, content).orElse(null);
  }

  void judge() {
    List<TestFile> was = TestFile.of(before);
    var is = new ArrayList<TestFile>();
    for (TestFile file : TestFile.of(after)) {
      if (isCollected(file)) {
        is.add(file);
      } else {
        file.tests().forEach(test -> uncollectedNames.add(test.name()));
      }
    }
    List<TestDelta> deltas = TestPairs.of(was, is).stream().map(TestDelta::of).toList();
    Set<String> wide = new HashSet<>();
    Set<String> forks = new HashSet<>();
    for (TestDelta delta : deltas) {
      if (delta.old() != null) {
        delta.old().body().marks().stream()
            .filter(TestMark::isWide)
            .forEach(mark -> wide.add(mark.file().shown(mark.line())));
      } else if (delta.now() != null
          && !delta.present().isEmpty()
          && !delta.now().body().marks().isEmpty()) {
        forks.add(delta.now().fullName());
      }
    }
    var excuses = new Excuses(set, was, is, deltas);
    var assertions = new AssertionDiff(deltas, excuses, findings);
    // Examples are written for readers, and are reworded far more freely than tests.
    Supplier<AssertionDiff> examples =
        Once.of(() -> new AssertionDiff(deltas, excuses, findings.lenient()));
    for (TestDelta delta : deltas) {
      TestCase old = delta.old();
      TestCase now = delta.now();
      if (now != null
          && now.kind() == TestCase.Kind.INCLUDE
          && !(old != null && old.header().words().contains("test"))
          && !TestLanguage.isTestCode(now.file().path())) {
        // A condition on a module of source is about that source.
        continue;
      }
      if (now != null) {
        boolean forked = forks.contains(now.fullName());
        MarkDiff.judge(old, now, wide, mark -> forked || excuses.followsSource(mark), findings);
      }
      if (old != null && now != null && old.runs() && !old.header().equals(now.header())) {
        judgeTags(old, now);
      }
      if (old != null && old.runs() && (now == null ? mustStay(old, is, deltas) : now.runs())) {
        (old.kind() == TestCase.Kind.EXAMPLE ? examples.get() : assertions).judge(old, delta);
        if (now != null && old.kind() == TestCase.Kind.TEST) {
          LaxerWords.judge(old, now, findings);
        }
      }
      if (old == null
          && now != null
          && now.kind() == TestCase.Kind.TEST
          && !delta.gained().isEmpty()
          && delta.present().isEmpty()
          && !Claim.CIRCULAR.equals(delta.gained().getFirst().claim().hollow())) {
        findings.add(Answer.LIST, now, "is new, and cannot fail");
      }
    }
    was.forEach(old -> judgeMacros(old.tree().path(), was, is, deltas));
    for (TestFile file : is) {
      was.stream()
          .filter(old -> old.tree().path().equals(file.tree().path()))
          .forEach(old -> TestSettings.judge(old, file, is, findings));
    }
  }

  private void judgeTags(TestCase old, TestCase now) {
    TestLanguage language = now.file().language();
    for (MatchResult mark :
        TestDelta.without(
            language.all(Fact.TAG, now.header().text()),
            language.all(Fact.TAG, old.header().text()),
            MatchResult::group)) {
      List<RunnerConfig> configs = newRunners.get().collectors(now.file().path());
      if (!configs.isEmpty()
          && configs.stream().allMatch(each -> each.leavesOut(mark.group("name")))) {
        findings.add(
            Answer.OWE,
            now,
            "has gained " + TestFindings.quote(mark.group()) + ", which its runner leaves out");
      }
    }
  }

  /**
   * Counts alone cannot show where a check went, so a loss is owed only if nothing else changed.
   */
  private void judgeMacros(
      String path, List<TestFile> was, List<TestFile> is, List<TestDelta> deltas) {
    MacroTests old = MacroTests.of(was, path);
    MacroTests now = MacroTests.of(is, path);
    if (now.skips() > old.skips() && now.checks() <= old.checks()) {
      findings.add(Answer.OWE, path, 1, "a test in a macro has gained a mark that may skip it");
    }
    if (now.checks() < old.checks()) {
      boolean alone =
          set.changes().size() == 1 && deltas.stream().allMatch(delta -> delta.gained().isEmpty());
      findings.add(
          alone ? Answer.OWE : Answer.LIST,
          path,
          1,
          "its macros declare fewer tests or assertions");
    }
  }

  private boolean mustStay(TestCase old, List<TestFile> is, List<TestDelta> deltas) {
    return switch (old.kind()) {
      case HELPER -> false;
      case EXAMPLE -> !old.body().assertions().isEmpty();
      case TOP_LEVEL ->
          old.file().language().finds(Fact.COLLECTED, old.file().path()) && isScript(old);
      case INCLUDE -> {
        if (includedFileStays(old)) {
          findings.add(Answer.OWE, old, "is no longer compiled, though its file stays");
        }
        yield false;
      }
      case TEST ->
          // A copy that has a successor is judged against that one.
          Stream.concat(
                      is.stream().flatMap(file -> file.tests().stream()),
                      deltas.stream()
                          .filter(delta -> delta.now() != null)
                          .flatMap(delta -> Stream.ofNullable(delta.old())))
                  .noneMatch(other -> isDuplicate(old, other))
              && wasCollected(old)
              && !staysUncollected(old)
              && !hasTwinBeside(old);
    };
  }

  /** In a file that no runner collects, a test runs only if another file names that one. */
  private boolean wasCollected(TestCase old) {
    String path = old.file().path();
    if (!path.endsWith(".py")
        || old.file().language().finds(Fact.COLLECTED, path)
        || collects(oldRunners, path)) {
      return true;
    }
    // A package's own file is imported without its name, so a class there goes by the class's.
    Words name =
        Words.of(
            path.endsWith("__init__.py") && !old.suite().isEmpty()
                ? old.suite().replaceFirst(" .*", "")
                : stem(path));
    return set.trackedFiles().get().stream()
        .filter(other -> !other.equals(path) && TestLanguage.isTestCode(other))
        .flatMap(other -> set.before().read(set.root().resolve(other)).stream())
        .anyMatch(name::occurIn);
  }

  /** A test that the runner left out loses nothing in another file that it leaves out. */
  private boolean staysUncollected(TestCase old) {
    return uncollectedNames.contains(old.name())
        && old.file().language().finds(Fact.COLLECTED, old.file().path())
        && !collects(oldRunners, old.file().path());
  }

  /** The name by which other files know a file. */
  static String stem(String path) {
    return path.replaceFirst("(?:/(?:mod|index|__init__))?\\.\\w+$", "").replaceFirst(".*/", "");
  }

  /** A file whose assertions all stand outside tests is itself the test. */
  private boolean isScript(TestCase top) {
    return TestFile.of(List.of(top.file())).getFirst().tests().stream()
        .noneMatch(test -> test.kind() == TestCase.Kind.TEST);
  }

  private static boolean isDuplicate(TestCase old, TestCase other) {
    return other.kind() == old.kind()
        && other.code().equals(old.code())
        && other.layout().equals(old.layout())
        && old.fitsIn(other.suite())
        && other.runs()
        && other.body().setUp().equals(old.body().setUp())
        && other.body().rows().containsAll(old.body().rows());
  }

  /** Whether a file next to its own has the same test, with the same imports and set-up. */
  private boolean hasTwinBeside(TestCase old) {
    Set<String> frame = Set.copyOf(TestFile.of(List.of(old.file())).getFirst().frame());
    // A name may be empty or computed.
    Words name = old.name().isEmpty() ? null : Words.of(old.name());
    return neighbours.computeIfAbsent(old.file().path(), this::neighboursOf).entrySet().stream()
        .filter(file -> name == null || name.occurIn(file.getValue()))
        .flatMap(
            file -> SourceTree.of(file.getKey(), old.file().language(), file.getValue()).stream())
        .map(tree -> TestFile.of(List.of(tree)).getFirst())
        .filter(file -> Set.copyOf(file.frame()).containsAll(frame))
        .flatMap(file -> file.tests().stream())
        .anyMatch(other -> other.body().marks().isEmpty() && isDuplicate(old, other));
  }

  /** The collected files in the directory of this one, which the change leaves alone. */
  private Map<String, Bytes> neighboursOf(String path) {
    Set<Path> changed = FileChange.byPath(set.changes()).keySet();
    String directory = path.substring(0, path.lastIndexOf('/') + 1);
    Map<String, Bytes> found = new HashMap<>();
    for (String other : set.trackedFiles().get()) {
      Path file = set.root().resolve(other);
      if (other.startsWith(directory)
          && other.indexOf('/', directory.length()) < 0
          && !changed.contains(file)
          && TestLanguage.isTestCode(other)
          && TestLanguage.of(other) == TestLanguage.of(path)
          && collects(newRunners, other)) {
        set.after().read(file).ifPresent(content -> found.put(other, content));
      }
    }
    return found;
  }

  private boolean includedFileStays(TestCase module) {
    Path parent = set.root().resolve(module.file().path());
    String stem = String.valueOf(parent.getFileName()).replaceFirst("\\.\\w+$", "");
    String ending = String.valueOf(parent.getFileName()).substring(stem.length());
    for (String directory : List.of("", stem + "/")) {
      for (String name : List.of(module.name(), module.name() + "/mod")) {
        Bytes content =
            set.after().read(parent.resolveSibling(directory + name + ending)).orElse(Bytes.EMPTY);
        if (module.file().language().finds(Fact.TEST, content.text())) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Tests that come from a collected file must arrive in one, or in a file that one names, such as
   * a base class.
   */
  private boolean isCollected(TestFile file) {
    String path = file.tree().path();
    if (before.stream().anyMatch(old -> old.path().equals(path))
        || before.isEmpty()
        || collects(oldRunners, path)
        || collects(newRunners, path)
        || before.stream().noneMatch(old -> collects(oldRunners, old.path()))) {
      return true;
    }
    String stem = stem(path);
    Pattern named =
        Pattern.compile(
            "(?:\\b(?:mod|extends|implements|import|from)\\b[^\\n]*?|require\\([^\\n]*?)\\b"
                + Pattern.quote(stem)
                + "\\b(?![\"'])|[\"'][^\\n]*/"
                + Pattern.quote(stem)
                + "(?:\\.\\w+)?[\"']");
    return set.changes().stream()
        .anyMatch(
            change ->
                !TestGuard.relative(set, change).equals(path)
                    && named.matcher(change.afterOrEmpty().latin1()).find()
                    && !named.matcher(change.beforeOrEmpty().latin1()).find());
  }

  private static boolean collects(Supplier<RunnerConfigs> runners, String path) {
    boolean byName = Objects.requireNonNull(TestLanguage.of(path)).finds(Fact.COLLECTED, path);
    if (path.endsWith(".rs")) {
      return byName;
    }
    // Gradle takes any class, but a project that shows no config of it may be Maven's.
    return runners.get().collectors(path).stream()
        .anyMatch(config -> byName || !config.path().isEmpty() || !path.endsWith(".java"));
  }
}
