package dev.ironlint.guard.tests;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.SourceNames;
import dev.ironlint.guard.tests.read.SourceNames.Definition;
import dev.ironlint.guard.tests.read.SourceTree;
import dev.ironlint.guard.tests.read.TestCase;
import dev.ironlint.guard.tests.read.TestLanguage;
import dev.ironlint.syntax.Grammar;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.text.Words;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that a change takes out of the project's source, whose tests may go with them. */
final class RemovedNames {
  /** Past this many files, a name that left the changed ones is taken to be gone. */
  private static final int MOST_SEARCHED = 5000;

  /** The share of its tokens that a function keeps if it is renamed and edited. */
  private static final double ALIKE = 0.7;

  private static final int SHORTEST_ALIKE = 15;
  private static final int MOST_COMPARED = 200;

  private static final Pattern SWITCH = Pattern.compile("\"[^\"]+\"|\\w+");
  private static final Pattern TEST_AFFIX = Pattern.compile("^[tT]est_?|[._-]?(?:[tT]ests?|spec)$");
  private static final Set<String> LOGIC = Set.of("all", "any", "test", "feature");

  private final ChangeSet set;
  private final SourceNames before = new SourceNames();
  private final SourceNames after = new SourceNames();
  private final Set<String> candidates = new HashSet<>();
  private final RemovedBehaviour behaviour;
  private final Map<String, Boolean> confirmed = new HashMap<>();
  private final Set<String> defined = new HashSet<>();
  private final Set<Code> underNewNames = new HashSet<>();
  private final Supplier<Map<String, Bytes>> unchanged = Once.of(this::unchanged);

  RemovedNames(ChangeSet set) {
    this.set = set;
    findCandidates();
    behaviour = new RemovedBehaviour(before, after, unchanged);
  }

  /** One such name that the code uses, or else some behaviour that is gone, if there is any. */
  @Nullable String among(Code code) {
    for (String token : code.tokens()) {
      String name =
          Code.isString(token) ? token.replaceAll("^[\"`]-*|[\"`]$", "").replace('-', '_') : token;
      if (candidates.contains(name)
          && !isLocal(name, code)
          && confirmed.computeIfAbsent(name, this::isNowhere)) {
        return name;
      }
    }
    return behaviour.among(code);
  }

  @Nullable String message(Code expected) {
    return behaviour.message(expected);
  }

  /** The function of which an error is expected, if it has lost a branch that threw. */
  @Nullable String thrower(Assertion check) {
    String name = check.claim().subject().lastCall();
    return check.expected().equals("throws:") && behaviour.throwsLess(name)
        ? name + " (error)"
        : null;
  }

  boolean cannotFailAnyMore(Assertion success) {
    return behaviour.cannotFailAnyMore(success.claim().subject().lastCall());
  }

  RemovedTerms terms(List<Code> tests) {
    return new RemovedTerms(before, after, tests);
  }

  boolean changesSource() {
    return !before.files().equals(after.files());
  }

  /** Whether each switch of a condition also decides on source: in that file, or from now on. */
  boolean conditionsSource(String testFile, String condition) {
    List<String> switches =
        SWITCH
            .matcher(condition)
            .results()
            .map(MatchResult::group)
            .filter(word -> !LOGIC.contains(word))
            .toList();
    return !switches.isEmpty()
        && !condition.contains("not(")
        && switches.stream()
            .allMatch(
                name ->
                    after.conditions(name, testFile::equals) > 0
                        || after.conditions(name, _ -> true) > before.conditions(name, _ -> true));
  }

  /** A function or class that has left a file which the test is about, whatever namesakes stay. */
  @Nullable String leftItsFile(TestCase test) {
    String testPath = test.file().path();
    for (String name : new TreeSet<>(test.code().words())) {
      for (Definition old : before.named(name)) {
        Code rest = after.files().getOrDefault(old.file(), Code.EMPTY);
        if ((old.free()
                ? !rest.usesFreely(name) && test.code().usesFreely(name)
                : after.named(name).stream().noneMatch(each -> each.file().equals(old.file()))
                    && test.code().calls().contains(name))
            && reachable(after, name) < reachable(before, name)
            && !isRenamed(name)
            && (isAbout(test, testPath, old, name) || namesItsOwner(test, old))) {
          return name;
        }
      }
    }
    return null;
  }

  /** No test can call a private namesake. */
  private static long reachable(SourceNames side, String name) {
    return side.named(name).stream()
        .filter(each -> !each.whole().text().startsWith("private "))
        .count();
  }

  private boolean namesItsOwner(TestCase test, Definition method) {
    return !method.free()
        && test.code().words().stream()
            .flatMap(word -> before.named(word).stream())
            .anyMatch(owner -> owner.holds(method));
  }

  private static boolean isAbout(TestCase test, String path, Definition old, String name) {
    String module = TestComparison.stem(old.file());
    boolean beside = Objects.equals(Path.of(path).getParent(), Path.of(old.file()).getParent());
    return path.equals(old.file())
        || (beside && old.free() && path.endsWith(".go"))
        || ((beside || !path.endsWith(".go"))
            && TEST_AFFIX.matcher(TestComparison.stem(path)).replaceAll("").equals(module)
            && !old.free())
        || test.file()
            .importsOf(name)
            .anyMatch(from -> List.of(from.split("[^\\w-]+")).contains(module));
  }

  /** A test's own variable may share its name with one that the source has lost. */
  private boolean isLocal(String name, Code code) {
    List<String> tokens = code.tokens();
    int at = tokens.indexOf(name);
    return !defined.contains(name)
        && at >= 0
        && at + 1 < tokens.size()
        && List.of("=", ":=").contains(tokens.get(at + 1))
        && (at == 0 || !List.of("(", ",", ".").contains(tokens.get(at - 1)));
  }

  /** The name of the source file that held the test, if that file is gone. */
  @Nullable String sourceFile(TestCase test) {
    String path = test.file().path();
    boolean hadSource = !TestLanguage.isTestCode(path) && SourceNames.definesAny(test.file());
    return hadSource
            && !set.keeps(path)
            && set.changes().stream()
                .noneMatch(change -> set.root().resolve(path).equals(change.movedFrom()))
        ? path
        : null;
  }

  private void findCandidates() {
    Set<String> names = new HashSet<>();
    Set<String> kept = new HashSet<>();
    for (FileChange change : set.changes()) {
      String path = TestGuard.relative(set, change);
      TestLanguage language = TestLanguage.of(path);
      if (language != null && !TestLanguage.isTestCode(path)) {
        String module = path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
        (change.after() == null ? names : kept).add(module);
        SourceTree.of(path, language, change.beforeOrEmpty()).ifPresent(before::add);
        SourceTree.of(path, language, change.afterOrEmpty())
            .ifPresentOrElse(
                after::add,
                () -> kept.addAll(Arrays.asList(change.afterOrEmpty().text().split("\\W+"))));
      }
    }
    names.addAll(before.words());
    kept.addAll(after.words());
    // A function that is no longer defined is gone, though a namesake may still be called.
    defined.addAll(before.provided());
    defined.removeAll(after.provided());
    names.removeAll(kept);
    names.addAll(defined);
    after.definitions().keySet().stream()
        .filter(name -> before.named(name).isEmpty())
        .forEach(
            name ->
                after.named(name).forEach(each -> underNewNames.add(anonymous(each.body(), name))));
    names.stream().filter(name -> name.length() >= 3 && !isRenamed(name)).forEach(candidates::add);
  }

  private boolean isRenamed(String name) {
    return before.named(name).stream()
        .map(each -> anonymous(each.body(), name))
        .anyMatch(
            old ->
                underNewNames.contains(old)
                    || underNewNames.stream()
                        .limit(MOST_COMPARED)
                        .anyMatch(now -> isAlike(old, now)));
  }

  /** Short functions are alike by chance. */
  private static boolean isAlike(Code old, Code now) {
    int size = Math.max(old.tokens().size(), now.tokens().size());
    int kept =
        old.tokens().size() - TestDelta.without(old.tokens(), now.tokens(), token -> token).size();
    return size >= SHORTEST_ALIKE && kept >= ALIKE * size;
  }

  private static Code anonymous(Code body, String name) {
    return new Code(body.tokens().stream().filter(token -> !token.equals(name)).toList());
  }

  private boolean isNowhere(String name) {
    Words word = Words.of(name);
    String quoted = Pattern.quote(name);
    // A comment that still speaks of a name does not keep it.
    Pattern use =
        Pattern.compile(
            defined.contains(name)
                ? "\\b(?:def|fn|func|function|class|const|\\w+>?) (?<!return |await |new |assert |import )(?:\\([^)]*\\) )?"
                    + quoted
                    + "\\s*[(<:=]"
                : "(?m)^(?![ \\t]*+(?://|# |/?\\*[ *])).*?\\b" + quoted + "\\b");
    // A word that was never defined may be a library's, and then the tests still have it.
    return unchanged.get().values().stream()
            .noneMatch(content -> word.occurIn(content) && use.matcher(content.latin1()).find())
        && (defined.contains(name)
            || set.changes().stream()
                .noneMatch(
                    change ->
                        Grammar.of(change.path().toString()) != null
                            && use.matcher(change.afterOrEmpty().latin1()).find()));
  }

  private Map<String, Bytes> unchanged() {
    Set<String> changed = new HashSet<>();
    set.changes().forEach(change -> changed.add(TestGuard.relative(set, change)));
    List<String> files =
        set.trackedFiles().get().stream()
            .filter(
                path ->
                    Grammar.of(path) != null
                        && !changed.contains(path)
                        && !TestLanguage.isTestCode(path))
            .toList();
    Map<String, Bytes> contents = new HashMap<>();
    for (String path : files.size() > MOST_SEARCHED ? List.<String>of() : files) {
      set.after().read(set.root().resolve(path)).ifPresent(content -> contents.put(path, content));
    }
    return contents;
  }
}
