package dev.ironlint.guard.config.model;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** One config file, read together with all that it inherits. */
public interface Config {
  /** Settings that are only for the files that match some patterns. */
  interface Section {
    boolean applies(String file);

    List<PathPattern> patterns();
  }

  default List<? extends Section> sections() {
    return List.of();
  }

  /** Files for which this is equal have the same settings. Called for every file: keep it cheap. */
  default Object outcome(String file) {
    return matching(sections(), section -> section.applies(file));
  }

  Settings settings(String file);

  default List<Filter> filters() {
    return List.of();
  }

  /** The names of the files in the format of .gitignore that the linter obeys. */
  default List<String> ignoreFiles() {
    return List.of();
  }

  /** Paths that the config singles out, whether or not they exist. */
  default List<String> samples() {
    return sections().stream()
        .flatMap(section -> section.patterns().stream())
        .flatMap(pattern -> pattern.samples().stream())
        .toList();
  }

  /** The paths that the config tells the linter to check; none if it has no such list. */
  default List<PathPattern> targets() {
    return List.of();
  }

  /** A config that treats all files alike. */
  record Uniform(Settings all, List<Filter> filters, List<String> ignoreFiles) implements Config {
    public Uniform(Settings all) {
      this(all, List.of(), List.of());
    }

    @Override
    public Settings settings(String file) {
      return all;
    }
  }

  /** Which of some sections apply to a file. */
  static <T> BitSet matching(List<T> sections, Predicate<T> applies) {
    BitSet matched = new BitSet();
    for (int i = 0; i < sections.size(); i++) {
      matched.set(i, applies.test(sections.get(i)));
    }
    return matched;
  }
}
