package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.SourceNames;
import dev.ironlint.guard.tests.read.SourceNames.Definition;
import dev.ironlint.guard.tests.read.SourceTree;
import dev.ironlint.guard.tests.read.TestLanguage;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Words;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a change takes out of functions that stay: an overload, a member, an option, a case, an
 * error or a message. Whatever has a successor was only changed, and its tests must be brought up
 * to date.
 */
final class RemovedBehaviour {
  /** Shorter text turns up in a test by chance. */
  private static final int SHORTEST_MESSAGE = 10;

  private static final int SHORTEST_CASE = 3;

  private static final Set<String> BRANCHES = Set.of("if", "elif", "case");
  private static final Set<String> THROWS = Set.of("throw", "raise", "panic");
  private static final Set<String> FALLIBLE = Set.of("Result", "Option", "error");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$?\\{[^}]*+}|%[\\d.#+-]*+[a-zA-Z]");
  private static final Pattern ERROR = Pattern.compile("[A-Z]\\w*(?:Error|Exception|Warning)");

  private final SourceNames before;
  private final SourceNames after;
  private final Supplier<Map<String, Bytes>> unchanged;
  private final Set<String> messages = new TreeSet<>();
  private final Set<String> members = new TreeSet<>();
  private final Map<String, Boolean> neverThrown = new HashMap<>();

  /** The strings that are gone, in their quotes, if the change brings no new one. */
  private final Set<String> strings = new TreeSet<>();

  /** Takes the source files that the change leaves alone. */
  RemovedBehaviour(SourceNames before, SourceNames after, Supplier<Map<String, Bytes>> unchanged) {
    this.before = before;
    this.after = after;
    this.unchanged = unchanged;
    members.addAll(before.members());
    members.removeIf(this::isStillThere);
    Set<String> old = messages(before.files().values());
    Set<String> now = messages(after.files().values());
    before
        .definitions()
        .keySet()
        .forEach(name -> collect(code(before, name), code(after, name), old));
    before
        .files()
        .forEach(
            (path, code) ->
                collect(
                    List.of(code),
                    after.files().containsKey(path) ? List.of(after.files().get(path)) : List.of(),
                    old));
    Set<String> oldStrings = strings(before.files().values());
    Set<String> newStrings = strings(after.files().values());
    if (oldStrings.containsAll(newStrings)) {
      oldStrings.removeAll(newStrings);
      strings.addAll(oldStrings);
    }
    messages.removeIf(message -> now.stream().anyMatch(other -> other.contains(message)));
  }

  /** A member that is still mentioned was not removed, and one beside a new one may be renamed. */
  private boolean isStillThere(String member) {
    String name = member.substring(member.indexOf('.') + 1);
    List<String> tokens = List.of(member.substring(0, member.indexOf('.')), ".", name);
    return member.startsWith("this.")
        || member.startsWith("self.")
        || !before.members().containsAll(after.members())
        || after.named(name).size() >= Math.max(1, before.named(name).size())
        || after.files().values().stream()
            .anyMatch(code -> Collections.indexOfSubList(code.tokens(), tokens) >= 0);
  }

  /** Takes the messages of one function or file, unless it has a new one. */
  private void collect(List<Code> was, List<Code> is, Set<String> old) {
    if (!is.isEmpty() && !was.equals(is) && old.containsAll(messages(is))) {
      messages.addAll(messages(was));
    }
  }

  private static List<Code> code(SourceNames side, String name) {
    return side.named(name).stream().map(Definition::whole).toList();
  }

  /** The longer fixed parts of strings. A string of several lines is documentation. */
  private static Set<String> messages(Collection<Code> code) {
    return code.stream()
        .flatMap(each -> each.literals().stream())
        .filter(text -> !text.contains("\n"))
        .flatMap(PLACEHOLDER::splitAsStream)
        .map(String::strip)
        .filter(text -> text.length() >= SHORTEST_MESSAGE)
        .collect(Collectors.toSet());
  }

  private static boolean isMessage(String text) {
    return text.length() >= SHORTEST_MESSAGE && text.contains(" ");
  }

  /** One such thing, other than a message, that the code relies on, if there is any. */
  @Nullable String among(Code test) {
    if (before.files().isEmpty()) {
      return null;
    }
    Set<String> called = test.calls();
    return test.words().stream()
        .filter(name -> !before.named(name).isEmpty() && !after.named(name).isEmpty())
        .filter(name -> !code(before, name).equals(code(after, name)))
        .sorted()
        .flatMap(
            name ->
                called.contains(name)
                    ? Stream.of(
                            overloads(name, test),
                            optionsAndErrors(name, test),
                            cases(name, test),
                            methods(name, test))
                        .flatMap(each -> each)
                    : methods(name, test))
        .findFirst()
        .or(
            () ->
                members.stream()
                    .filter(member -> isUsed(member, test) && isNowhere(member))
                    .findFirst())
        .or(
            () ->
                test.literals().stream()
                    .filter(text -> messages.contains(text) || strings.contains('"' + text + '"'))
                    .filter(text -> !text.contains(" ") && isNowhere(text))
                    .sorted()
                    .findFirst())
        .or(() -> branch(test))
        .or(
            () ->
                Optional.of("a deprecated use")
                    .filter(
                        _ ->
                            deprecations(List.of(test)) > 0
                                && deprecations(after.files().values())
                                    < deprecations(before.files().values())))
        .orElse(null);
  }

  /** A value or an error of the test that a deleted branch had. */
  private Optional<String> branch(Code test) {
    return before.files().keySet().stream()
        .filter(after.files()::containsKey)
        .sorted()
        .flatMap(
            path ->
                deletedBranches(List.of(before.files().get(path)), List.of(after.files().get(path)))
                    .stream())
        .filter(token -> token.length() >= SHORTEST_CASE && test.tokens().contains(token))
        .filter(
            token ->
                Code.isWord(token)
                    ? isError(token) && neverThrown.computeIfAbsent(token, this::isNeverThrown)
                    : !new Code(List.of(token)).literals().isEmpty())
        .filter(token -> uses(after, token) < uses(before, token))
        .findFirst();
  }

  /** Whether the project declares the error, and elsewhere at most imports it. */
  private boolean isNeverThrown(String error) {
    var rest = new SourceNames();
    Words word = Words.of(error);
    unchanged
        .get()
        .forEach(
            (path, content) -> {
              if (word.occurIn(content)) {
                SourceTree.of(path, Objects.requireNonNull(TestLanguage.of(path)), content)
                    .ifPresent(rest::add);
              }
            });
    return !(rest.named(error).isEmpty() && after.named(error).isEmpty())
        && !rest.usesElsewhere(error)
        && !after.usesElsewhere(error);
  }

  /** The tokens that are gone, if none is new and a branch is among them. */
  private static List<String> deletedBranches(List<Code> was, List<Code> is) {
    List<String> old = was.stream().flatMap(each -> each.tokens().stream()).toList();
    List<String> now = is.stream().flatMap(each -> each.tokens().stream()).toList();
    List<String> gone = TestDelta.without(old, now, token -> token);
    return gone.size() == old.size() - now.size() && gone.stream().anyMatch(BRANCHES::contains)
        ? gone
        : List.of();
  }

  /** Whether the function has only lost a branch that threw. */
  boolean throwsLess(String name) {
    return !after.named(name).isEmpty()
        && deletedBranches(code(before, name), code(after, name)).stream()
            .anyMatch(word -> THROWS.contains(word) && uses(after, word) < uses(before, word));
  }

  /** Whether the function's signature has lost the error that it could return. */
  boolean cannotFailAnyMore(String name) {
    return !after.named(name).isEmpty()
        && after.named(name).stream().filter(RemovedBehaviour::mayFail).count()
            < before.named(name).stream().filter(RemovedBehaviour::mayFail).count();
  }

  private static boolean mayFail(Definition function) {
    List<String> all = function.whole().tokens();
    return !Collections.disjoint(
        all.subList(0, all.size() - function.body().tokens().size()), FALLIBLE);
  }

  /** A module's own `exports.flatten` is some other object's `flatten` to its users. */
  private static boolean isUsed(String member, Code test) {
    String[] parts = member.split("\\.", 2);
    List<String> tokens =
        parts[0].equals("exports") ? List.of(".", parts[1]) : List.of(parts[0], ".", parts[1]);
    return Collections.indexOfSubList(test.tokens(), tokens) >= 0;
  }

  /** The methods that a class has lost, though other classes have their namesakes. */
  private Stream<String> methods(String owner, Code test) {
    Set<String> old = words(before, owner);
    Set<String> now = words(after, owner);
    return test.calls().stream()
        .filter(name -> old.contains(name) && !now.contains(name) && !after.named(name).isEmpty())
        .filter(name -> after.named(name).size() < before.named(name).size())
        .filter(
            name ->
                before.named(name).stream()
                    .anyMatch(
                        method ->
                            before.named(owner).stream().anyMatch(each -> each.holds(method))))
        .sorted()
        .map(name -> owner + "." + name);
  }

  /** The strings that a function no longer knows, and the deprecated uses that it no longer has. */
  private Stream<String> cases(String name, Code test) {
    Set<String> old = strings(code(before, name));
    Set<String> now = strings(code(after, name));
    Stream<String> strings =
        test.tokens().stream()
            .filter(token -> old.contains(token) && !now.contains(token) && old.containsAll(now))
            .filter(token -> uses(after, token) < uses(before, token));
    return deprecations(code(after, name)) < deprecations(code(before, name))
        ? Stream.concat(strings, Stream.of(name + " (deprecated use)"))
        : strings;
  }

  private static Set<String> strings(Collection<Code> code) {
    return code.stream()
        .flatMap(each -> each.tokens().stream())
        .filter(token -> Code.isString(token) && token.length() > SHORTEST_CASE + 1)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static long deprecations(Collection<Code> code) {
    return code.stream()
        .flatMap(each -> each.tokens().stream())
        .filter(token -> Code.isWord(token) && token.toLowerCase(Locale.ROOT).contains("deprecat"))
        .count();
  }

  /** One such message among the values that a test expects, if there is any. */
  @Nullable String message(Code expected) {
    return messages.stream()
        .filter(each -> isMessage(each) && isExpected(each, expected) && isNowhere(each))
        .findFirst()
        .orElse(null);
  }

  private Stream<String> overloads(String name, Code test) {
    Set<Integer> old = arities(before, name);
    Set<Integer> now = arities(after, name);
    return test.arities(name).stream()
        .filter(count -> old.contains(count) && !now.contains(count) && old.containsAll(now))
        .map(count -> name + "(" + String.join(", ", Collections.nCopies(count, "_")) + ")");
  }

  private static Set<Integer> arities(SourceNames side, String name) {
    return side.named(name).stream().map(Definition::parameters).collect(Collectors.toSet());
  }

  private Stream<String> optionsAndErrors(String name, Code test) {
    Set<String> old = words(before, name);
    Set<String> now = words(after, name);
    boolean otherError = now.stream().anyMatch(word -> isError(word) && !old.contains(word));
    Set<String> keys = test.keys();
    if (code(after, name).stream().anyMatch(each -> !old.containsAll(each.calls()))) {
      // A function that it now calls may read a key, though not a parameter that is gone.
      keys.retainAll(
          before.named(name).stream()
              .flatMap(each -> each.whole().keys().stream())
              .collect(Collectors.toSet()));
    }
    return test.words().stream()
        .filter(word -> old.contains(word) && !now.contains(word))
        .filter(word -> isError(word) ? !otherError : keys.contains(word))
        // What moved to another function is used as often as before.
        .filter(word -> uses(after, word) < uses(before, word))
        .sorted();
  }

  private static boolean isError(String word) {
    return ERROR.matcher(word).matches();
  }

  private static Set<String> words(SourceNames side, String name) {
    return code(side, name).stream()
        .flatMap(each -> each.words().stream())
        .collect(Collectors.toSet());
  }

  private static int uses(SourceNames side, String word) {
    return side.files().values().stream()
        .mapToInt(code -> Collections.frequency(code.tokens(), word))
        .sum();
  }

  private static boolean isExpected(String message, Code test) {
    // The message may be spelt as a pattern.
    return test.literals().stream()
        .flatMap(text -> Stream.of(text, text.replace("\\", "")))
        .anyMatch(text -> text.contains(message) || (isMessage(text) && message.contains(text)));
  }

  private boolean isNowhere(String piece) {
    Words text = Words.of(piece);
    Pattern whole = Pattern.compile(Pattern.quote(piece) + "(?!\\w)");
    return unchanged.get().values().stream()
        .noneMatch(content -> text.occurIn(content) && whole.matcher(content.text()).find());
  }
}
