package dev.ironlint.check;

import dev.ironlint.os.Completion;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Platform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A command that is one search and nothing else, such as {@code ! grep -n 'console\.log'}. Starting
 * a shell for it would take a third of its time, and every shell would read it the same.
 *
 * @param words the program, which is on the caller's PATH, and its arguments
 */
record PlainSearch(boolean negated, List<String> words) {
  private static final Pattern START = Pattern.compile("(! +)?(grep|rg)(?= )");

  /** A bare word, or one in quotes in which nothing expands or is escaped. */
  private static final Pattern WORD =
      Pattern.compile(
          " ++(?:([\\w./:=,+-]++)|'([^']*+)'|\"((?:[^\"$`\\\\]|\\\\[^\"$`\\\\\n])*+)\")");

  static Optional<PlainSearch> of(String command, Environment environment, Path directory) {
    Matcher start = START.matcher(command);
    // Without a PATH each shell has a default of its own, and on Windows a program parses its line.
    if (!start.lookingAt()
        || environment.get("PATH").isEmpty()
        || Platform.CURRENT == Platform.WINDOWS) {
      return Optional.empty();
    }
    List<String> words = new ArrayList<>(List.of(start.group(2)));
    Matcher word = WORD.matcher(command);
    int at = start.end();
    for (; word.region(at, command.length()).lookingAt(); at = word.end()) {
      words.add(word.group(word.start(1) >= 0 ? 1 : word.start(2) >= 0 ? 2 : 3));
    }
    boolean whole = command.substring(at).chars().allMatch(c -> c == ' ' || c == '\n');
    return whole && environment.which(words.getFirst(), directory).isPresent()
        ? Optional.of(new PlainSearch(start.start(1) >= 0, words))
        : Optional.empty();
  }

  /** The whole command's ending, given the program's. Unlike a shell's `!`, it hides no crash. */
  Completion.Ending ending(Completion.Ending own) {
    return negated && own instanceof Completion.Exited(int status) && status <= 2
        ? new Completion.Exited(status == 0 ? 1 : 0)
        : own;
  }
}
