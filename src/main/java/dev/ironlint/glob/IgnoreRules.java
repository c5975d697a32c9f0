package dev.ironlint.glob;

import dev.ironlint.text.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The lines of one file in the format of .gitignore. */
public final class IgnoreRules {
  /** A rule without a "/" is about an entry's own name, at any depth. */
  private record Rule(Branch pattern, boolean byName, boolean directoriesOnly, boolean ignores) {}

  private final List<Rule> lastFirst;

  private IgnoreRules(List<Rule> lastFirst) {
    this.lastFirst = lastFirst;
  }

  public static IgnoreRules of(List<String> lines) {
    List<Rule> rules = new ArrayList<>();
    for (String line : lines.reversed()) {
      rule(withoutTrailingSpaces(line)).ifPresent(rules::add);
    }
    return new IgnoreRules(rules);
  }

  /** Whether the file, or a directory above it, is ignored. */
  public boolean ignores(String relativePath) {
    for (int end = relativePath.indexOf('/'); end >= 0; end = relativePath.indexOf('/', end + 1)) {
      if (decide(relativePath.substring(0, end), true).orElse(false)) {
        return true;
      }
    }
    return decide(relativePath, false).orElse(false);
  }

  /** What the last line that matches this very entry says: true to ignore it, false to keep it. */
  public Optional<Boolean> decide(String relativePath, boolean isDirectory) {
    String name = relativePath.substring(relativePath.lastIndexOf('/') + 1);
    for (Rule rule : lastFirst) {
      if ((isDirectory || !rule.directoriesOnly())
          && rule.pattern().matches(rule.byName() ? name : relativePath)) {
        return Optional.of(rule.ignores());
      }
    }
    return Optional.empty();
  }

  private static Optional<Rule> rule(String line) {
    boolean keeps = line.startsWith("!");
    boolean directoriesOnly = line.endsWith("/");
    String pattern = line.substring(keeps ? 1 : 0, line.length() - (directoriesOnly ? 1 : 0));
    if (line.startsWith("#") || pattern.isEmpty()) {
      return Optional.empty();
    }
    try {
      List<GlobToken> tokens =
          PatternParser.gitignore(pattern.substring(pattern.startsWith("/") ? 1 : 0));
      return Optional.of(
          new Rule(new Branch(tokens, false), pattern.indexOf('/') < 0, directoriesOnly, !keeps));
    } catch (Problem malformed) {
      // Git lets such a line match nothing.
      return Optional.empty();
    }
  }

  private static String withoutTrailingSpaces(String line) {
    int length = line.length() - (line.endsWith("\r") ? 1 : 0);
    int end = 0;
    for (int i = 0; i < length; i++) {
      if (line.charAt(i) == '\\') {
        i++;
        end = Math.min(i + 1, length);
      } else if (line.charAt(i) != ' ') {
        end = i + 1;
      }
    }
    return line.substring(0, end);
  }
}
