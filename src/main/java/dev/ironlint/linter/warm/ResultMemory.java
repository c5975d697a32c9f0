package dev.ironlint.linter.warm;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Remembers a tool's answers, each with the values that the tool's inputs had then.
 *
 * <p>There are thousands of inputs, and few change. So their values are kept once, as the worker
 * last saw them, and an answer holds only those that were different in its time.
 */
final class ResultMemory {
  private static final int MAX_ANSWERS = 400;
  private static final int MAX_CHARS = 4 << 20;

  /** An answer that is this far from the present will hardly be asked for again. */
  private static final int MAX_DIFFERENCES = 200;

  private record Entry(String question, Answer answer, Map<Input, String> differences) {}

  private final Map<Input, String> seen = new HashMap<>();
  private final Deque<Entry> entries = new ArrayDeque<>();

  /** The inputs whose value is no longer the one last seen, with the new one. */
  Map<Input, String> changes(Function<Input, String> values, Predicate<Input> among) {
    Map<Input, String> changes = new HashMap<>();
    seen.forEach(
        (input, old) -> {
          String now = among.test(input) ? values.apply(input) : old;
          if (!now.equals(old)) {
            changes.put(input, now);
          }
        });
    return changes;
  }

  /** The answer that was given when the inputs were as the changes make them. */
  Optional<Answer> recall(String question, Map<Input, String> changes) {
    return entries.stream()
        .filter(it -> it.question().equals(question) && it.differences().equals(changes))
        .findFirst()
        .map(Entry::answer);
  }

  /** Notes that the worker now sees these values. */
  void see(Map<Input, String> values) {
    values.forEach(
        (input, now) -> {
          String old = seen.put(input, now);
          if (old == null) {
            return;
          }
          for (Entry entry : entries) {
            entry.differences().putIfAbsent(input, old);
            entry.differences().remove(input, now);
          }
        });
    entries.removeIf(entry -> entry.differences().size() > MAX_DIFFERENCES);
  }

  boolean knows(Input input) {
    return seen.containsKey(input);
  }

  int inputs() {
    return seen.size();
  }

  /** Takes an answer that holds for the inputs as they were last seen. */
  void remember(String question, Answer answer) {
    entries.addFirst(new Entry(question, answer, new HashMap<>()));
    while (entries.size() > MAX_ANSWERS
        || entries.stream().mapToLong(it -> it.answer().stdout().length()).sum() > MAX_CHARS) {
      entries.removeLast();
    }
  }
}
