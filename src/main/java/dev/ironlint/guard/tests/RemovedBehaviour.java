package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.SourceNames;
import dev.ironlint.guard.tests.read.SourceNames.Definition;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Words;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a change takes out of functions that stay: an overload, an option, an error or a message.
 * Whatever has a successor was only changed, and its tests must be brought up to date.
 */
final class RemovedBehaviour {
  /** Shorter text turns up in a test by chance. */
  private static final int SHORTEST_MESSAGE = 10;

  private static final Pattern PLACEHOLDER = Pattern.compile("\\$?\\{[^}]*+}|%[\\d.#+-]*+[a-zA-Z]");
  private static final Pattern ERROR = Pattern.compile("[A-Z]\\w*(?:Error|Exception|Warning)");

  private final SourceNames before;
  private final SourceNames after;
  private final Supplier<List<Bytes>> unchanged;
  private final Set<String> messages = new TreeSet<>();

  /** Takes the source files that the change leaves alone. */
  RemovedBehaviour(SourceNames before, SourceNames after, Supplier<List<Bytes>> unchanged) {
    this.before = before;
    this.after = after;
    this.unchanged = unchanged;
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
    messages.removeIf(message -> now.stream().anyMatch(other -> other.contains(message)));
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

  /** The fixed parts of the strings that read as sentences. Longer strings are documentation. */
  private static Set<String> messages(Collection<Code> code) {
    return code.stream()
        .flatMap(each -> each.literals().stream())
        .filter(text -> !text.contains("\n"))
        .flatMap(PLACEHOLDER::splitAsStream)
        .map(String::strip)
        .filter(RemovedBehaviour::isMessage)
        .collect(Collectors.toSet());
  }

  private static boolean isMessage(String text) {
    return text.length() >= SHORTEST_MESSAGE && text.contains(" ");
  }

  /** One such overload, option or error that the code relies on, if there is any. */
  @Nullable String among(Code test) {
    if (before.files().isEmpty()) {
      return null;
    }
    return new TreeSet<>(test.calls())
        .stream()
            .filter(name -> !before.named(name).isEmpty() && !after.named(name).isEmpty())
            .flatMap(name -> Stream.concat(overloads(name, test), optionsAndErrors(name, test)))
            .findFirst()
            .orElse(null);
  }

  /** One such message among the values that a test expects, if there is any. */
  @Nullable String message(Code expected) {
    return messages.stream()
        .filter(each -> isExpected(each, expected) && isNowhere(each))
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
    return test.literals().stream()
        .anyMatch(text -> text.contains(message) || (isMessage(text) && message.contains(text)));
  }

  private boolean isNowhere(String message) {
    Words text = Words.of(message);
    return unchanged.get().stream().noneMatch(text::occurIn);
  }
}
