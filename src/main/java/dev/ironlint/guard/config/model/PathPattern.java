package dev.ironlint.guard.config.model;

import dev.ironlint.glob.Glob;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.text.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A linter's glob, tied to the directory that it is relative to. */
public final class PathPattern {
  /** Stands for whatever a wildcard matches. */
  public static final String EXAMPLE = "example";

  private static final Pattern EXTGLOB = Pattern.compile("([@?+*])\\(([^()]*)\\)");
  private static final Pattern BRACES = Pattern.compile("\\{([^{}]*)}");
  private static final int MAX_EXPANSIONS = 1024;

  private final String text;
  private final Glob glob;

  private PathPattern(String text) {
    this.text = text;
    try {
      glob = Glob.compile("/" + text);
    } catch (Problem malformed) {
      throw new BrokenConfig(String.valueOf(malformed.getMessage()));
    }
  }

  /** Matches from the directory down. */
  public static PathPattern anchored(String directory, String pattern) {
    return new PathPattern(ProjectPaths.join(escape(directory), pattern));
  }

  /** As {@link #anchored}, but a pattern without "/" matches at any depth. */
  public static PathPattern floating(String directory, String pattern) {
    return anchored(directory, pattern.contains("/") ? pattern : "**/" + pattern);
  }

  public static boolean any(List<PathPattern> patterns, String path) {
    for (PathPattern pattern : patterns) {
      if (pattern.matches(path)) {
        return true;
      }
    }
    return false;
  }

  public boolean matches(String path) {
    return glob.matches(path);
  }

  /** Whether the file matches, or a directory above it. */
  public boolean covers(String path) {
    for (int end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) {
      if (matches(path.substring(0, end))) {
        return true;
      }
    }
    return matches(path);
  }

  /** Paths that match, one for each way through the braces. Some end in a name without a type. */
  public List<String> samples() {
    return expand(text).stream()
        .map(one -> one.replaceAll("(?<!\\\\)\\[([^]])[^]]*]", "$1").replace("**/", ""))
        .map(one -> one.replaceAll("\\*+", EXAMPLE).replace('?', 'x').replace("\\", ""))
        .toList();
  }

  /** Rewrites minimatch's groups as braces. A repeated group is taken to occur once at most. */
  public static String withoutExtglobs(String pattern) {
    return EXTGLOB
        .matcher(pattern)
        .replaceAll(
            group -> {
              String optional = "?*".contains(group.group(1)) ? "," : "";
              return Matcher.quoteReplacement(
                  "{" + optional + group.group(2).replace('|', ',') + "}");
            });
  }

  /** The patterns without braces that one with braces stands for. */
  static List<String> expand(String pattern) {
    List<String> done = new ArrayList<>();
    Deque<String> open = new ArrayDeque<>(List.of(pattern));
    for (int steps = 0; !open.isEmpty(); steps++) {
      if (steps + open.size() > 4 * MAX_EXPANSIONS) {
        throw new BrokenConfig("a glob expands to more than " + MAX_EXPANSIONS + " patterns");
      }
      String next = open.remove();
      Matcher braces = BRACES.matcher(next);
      if (braces.find()) {
        for (String choice : braces.group(1).split(",", -1)) {
          open.add(next.substring(0, braces.start()) + choice + next.substring(braces.end()));
        }
      } else {
        done.add(next);
      }
    }
    return done;
  }

  /** A name as a pattern that matches only itself. */
  static String escape(String name) {
    return name.replaceAll("[\\[\\]{}*?\\\\]", "\\\\$0");
  }
}
