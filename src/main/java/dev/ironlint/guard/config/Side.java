package dev.ironlint.guard.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One linter's configs before or after a change: which governs a file, and what hides it. */
final class Side {
  /**
   * A config file once it is read: exactly one of {@code config} and {@code broken} is set.
   *
   * @param inputs the files that it is made of
   */
  record Source(
      String path, @Nullable Config config, @Nullable BrokenConfig broken, Set<String> inputs) {}

  private final Reader reader;
  private final ConfigFiles files;
  private final Predicate<String> mayExist;
  private final Map<String, Optional<Source>> byPath = new HashMap<>();
  private final Map<String, Optional<Source>> byDirectory = new HashMap<>();
  private final Map<List<String>, List<Filter>> ignoreFilters = new HashMap<>();

  /**
   * @param mayExist saves asking for every config name in every directory
   */
  Side(Reader reader, ConfigFiles files, Predicate<String> mayExist) {
    this.reader = reader;
    this.files = files;
    this.mayExist = mayExist;
  }

  /** The config at a path, if there is one. */
  Optional<Source> source(String path) {
    return byPath.computeIfAbsent(path, this::read);
  }

  /** The config that governs the files of a directory. */
  Optional<Source> nearest(String directory) {
    Optional<Source> known = byDirectory.get(directory);
    if (known == null) {
      String prefix = directory.isEmpty() ? "" : directory + "/";
      known =
          reader.configNames().stream()
              .map(name -> prefix + name)
              .filter(mayExist)
              .flatMap(path -> source(path).stream())
              .findFirst()
              .or(() -> above(directory));
      byDirectory.put(directory, known);
    }
    return known;
  }

  /** What hides files in a directory: its config's filters, and the ignore files above it. */
  List<Filter> filters(Config config, String directory) {
    List<String> ignoreFiles =
        Names.upFrom(directory).reversed().stream()
            .flatMap(above -> config.ignoreFiles().stream().map(name -> Names.join(above, name)))
            .filter(path -> mayExist.test(path) && files.has(path))
            .toList();
    List<Filter> filters = new ArrayList<>(config.filters());
    filters.addAll(ignoreFilters.computeIfAbsent(ignoreFiles, this::readIgnoreFiles));
    return filters;
  }

  /** The configs further up whose filters keep the linter from reaching a nested one. */
  List<Source> outer(Source source) {
    List<Source> outer = new ArrayList<>();
    Optional<Source> next =
        reader.hidesNestedProjects() ? above(Names.directory(source.path())) : Optional.empty();
    for (; next.isPresent(); next = above(Names.directory(next.get().path()))) {
      outer.add(next.get());
    }
    return outer;
  }

  private Optional<Source> above(String directory) {
    return directory.isEmpty() ? Optional.empty() : nearest(Names.directory(directory));
  }

  private List<Filter> readIgnoreFiles(List<String> paths) {
    return Filter.of(
        paths.stream()
            .flatMap(path -> Filter.lines(path, files.read(path).orElseThrow()).stream())
            .toList());
  }

  private Optional<Source> read(String path) {
    Set<String> inputs = files.track();
    try {
      Optional<Config> config = files.has(path) ? reader.read(files, path) : Optional.empty();
      return config.map(found -> new Source(path, found, null, Set.copyOf(inputs)));
    } catch (BrokenConfig broken) {
      BrokenConfig placed =
          broken.file().isEmpty() ? new BrokenConfig(path, broken.reason()) : broken;
      return Optional.of(new Source(path, null, placed, Set.copyOf(inputs)));
    }
  }
}
