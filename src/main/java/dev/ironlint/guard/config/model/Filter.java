package dev.ironlint.guard.config.model;

import dev.ironlint.glob.IgnoreRules;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that hides files from a linter.
 *
 * @param name the setting and its value, for the refusal
 * @param identity equal for two filters that hide the same, so that an unchanged one is never run
 */
public record Filter(String name, Object identity, Predicate<String> hides) {
  /**
   * A line in the format of .gitignore, rewritten to hold from the root.
   *
   * @param name where it comes from, for the refusal
   */
  public record Line(String name, String pattern) {
    public static Line of(String source, String directory, String text) {
      boolean keeps = text.startsWith("!");
      String pattern = text.substring(keeps ? 1 : 0).stripTrailing();
      int slash = pattern.indexOf('/');
      boolean anchored = slash >= 0 && slash < pattern.length() - 1;
      String below = anchored ? pattern.substring(slash == 0 ? 1 : 0) : "**/" + pattern;
      String top = directory.isEmpty() ? "/" : "/" + PathPattern.escape(directory) + "/";
      return new Line('"' + text.strip() + "\" in " + source, (keeps ? "!" : "") + top + below);
    }

    /** The same line, once for each way through its braces. */
    public Stream<Line> expanded() {
      return PathPattern.expand(pattern).stream().map(one -> new Line(name, one));
    }
  }

  /** Compiled when first needed, which for an unchanged line is hardly ever. */
  private static final class Lines implements Predicate<String> {
    private final List<String> lines;
    private @Nullable IgnoreRules rules;

    Lines(List<String> lines) {
      this.lines = lines;
    }

    @Override
    public boolean test(String file) {
      if (rules == null) {
        rules = IgnoreRules.of(lines);
      }
      return rules.ignores(file);
    }
  }

  public static List<Line> lines(String file, Bytes content) {
    return Formats.withPlainSpaces(content)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> Line.of(file, ProjectPaths.directory(file), line))
        .toList();
  }

  /** One filter for each line that ignores; it hides what no later line takes back. */
  public static List<Filter> of(List<Line> lines) {
    List<Filter> filters = new ArrayList<>();
    List<String> exceptions = new ArrayList<>();
    for (Line line : lines.reversed()) {
      if (line.pattern().startsWith("!")) {
        exceptions.addFirst(line.pattern());
      } else {
        List<String> own = Stream.concat(Stream.of(line.pattern()), exceptions.stream()).toList();
        filters.add(new Filter(line.name(), own, new Lines(own)));
      }
    }
    return filters.reversed();
  }
}
