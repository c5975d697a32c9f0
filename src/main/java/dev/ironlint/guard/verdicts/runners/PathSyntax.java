package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The ways in which runners name files. */
public enum PathSyntax {
  /** A glob from the directory down. A directory stands for all that it holds. */
  GLOB,
  /** A glob that may match at any depth, or a regular expression between slashes. */
  ANYWHERE,
  /** A glob whose star crosses directories. */
  STAR,
  REGEX,
  /** A stretch of the path. */
  PART,
  /** A Java class, by its file or its name. */
  CLASS,
  /** A Python module or a path. */
  MODULE,
  /** A Go package. */
  PACKAGE;

  private static final int MAX_STEPS = 1_000_000;

  /** Tests paths from the project's root. */
  public Predicate<String> matcher(String directory, String spelled) {
    String pattern =
        spelled.replace("<rootDir>/", this == REGEX ? "^/" : "").replace("<rootDir>", "");
    return switch (this) {
      case GLOB -> glob(directory, pattern.replaceFirst("::.*", ""));
      case ANYWHERE ->
          pattern.matches("/.+/[a-z]*")
              ? REGEX.matcher(directory, pattern.substring(1, pattern.lastIndexOf('/')))
              : glob(directory, "**/" + pattern);
      case STAR ->
          below(
              directory,
              regex("^(.*/)?" + fromStars(pattern.replaceFirst("^(\\./|\\*+/)", "")) + "(/|$)"));
      case REGEX -> {
        Predicate<String> regex = regex(pattern);
        yield below(directory, path -> regex.test("/" + path) || regex.test(path));
      }
      case PART -> below(directory, path -> ("./" + path).contains(pattern));
      case CLASS -> {
        String name = pattern.replaceFirst("\\.(java|kt|class|\\*)$", "").replace('.', '/');
        yield glob(directory, "**/" + name + (name.endsWith("**") ? "" : ".*"));
      }
      case MODULE -> {
        String path =
            ProjectPaths.join(
                directory, pattern.replaceFirst("\\.py$", "").replaceAll("(?<=\\w)\\.", "/"));
        yield file ->
            ProjectPaths.isBelow(file, path)
                || (path + "/").startsWith(file.replaceFirst("\\.py$", "/"));
      }
      case PACKAGE -> {
        // An import path cannot be placed without go.mod, so it may be any package.
        String path =
            !pattern.startsWith(".")
                ? "**"
                : pattern.endsWith("...") ? pattern.replace("...", "**") : pattern + "/*.go";
        yield glob(directory, path);
      }
    };
  }

  private static Predicate<String> glob(String directory, String pattern) {
    return ProjectPaths.join(directory, pattern).isEmpty()
        ? _ -> true
        : PathPattern.anchored(directory, PathPattern.withoutExtglobs(withGroups(pattern)))::covers;
  }

  /** To picomatch, bare parentheses are a group. A negated one is taken to match anything. */
  private static String withGroups(String pattern) {
    return pattern.replaceAll("!\\([^()]*\\)", "*").replaceAll("(?<![@?+*\\\\])\\(", "@(");
  }

  private static Predicate<String> below(String directory, Predicate<String> inside) {
    int start = directory.isEmpty() ? 0 : directory.length() + 1;
    return path -> ProjectPaths.isBelow(path, directory) && inside.test(path.substring(start));
  }

  private static String fromStars(String pattern) {
    return Pattern.quote(pattern).replaceAll("\\*+", "\\\\E.*\\\\Q").replace("?", "\\E.\\Q");
  }

  /** These patterns use look-ahead, which only a backtracking engine has, so its work is capped. */
  private static Predicate<String> regex(String pattern) {
    try {
      Pattern compiled = Pattern.compile(pattern);
      return path -> compiled.matcher(new Metered(path)).find();
    } catch (PatternSyntaxException e) {
      throw new BrokenConfig("the pattern " + pattern + " cannot be read");
    }
  }

  private static final class Metered implements CharSequence {
    private final String text;
    private int steps;

    Metered(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++steps > MAX_STEPS) {
        throw new BrokenConfig("one of its patterns takes too long to match");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
