package dev.ironlint.guard.config;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.ProjectPaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One linter's configs before or after a change: which governs a file, and what hides it. */
final class ConfigTree {
  /**
   * A config file once it is read: exactly one of {@code config} and {@code broken} is set.
   *
   * @param inputs the files that it is made of
   */
  record Source(
      String path, @Nullable Config config, @Nullable BrokenConfig broken, Set<String> inputs) {}

  /** What holds in a directory: the nearest config, and the companions from the root down. */
  private record Folder(Optional<Source> nearest, List<String> companions) {}

  private final Reader reader;
  private final ConfigFiles files;
  private final Set<String> worthALook;
  private final Map<String, Optional<Source>> sources = new HashMap<>();
  private final Map<String, Folder> folders = new HashMap<>();

  /**
   * @param worthALook the directories that may hold one of the linter's files
   */
  ConfigTree(Reader reader, ConfigFiles files, Set<String> worthALook) {
    this.reader = reader;
    this.files = files;
    this.worthALook = worthALook;
  }

  /** The config at a path, if there is one. */
  Optional<Source> source(String path) {
    return sources.computeIfAbsent(path, this::read);
  }

  /** The config that governs the files of a directory. */
  Optional<Source> nearest(String directory) {
    return folder(directory).nearest();
  }

  List<String> companions(String directory) {
    return folder(directory).companions();
  }

  /** What hides files in a directory: its config's filters, and the ignore files above it. */
  List<Filter> filters(Config config, String directory) {
    List<Filter> filters = new ArrayList<>(config.filters());
    // An exception in one kind of ignore file does not undo a line in another.
    for (String name : config.ignoreFiles()) {
      filters.addAll(
          Filter.of(
              companions(directory).stream()
                  .filter(path -> ProjectPaths.last(path).equals(name))
                  .flatMap(path -> Filter.lines(path, files.read(path).orElseThrow()).stream())
                  .toList()));
    }
    return filters;
  }

  /** The configs further up whose filters keep the linter from reaching a nested one. */
  List<Source> outer(Source source) {
    return ProjectPaths.upFrom(ProjectPaths.directory(source.path())).stream()
        .skip(1)
        .filter(_ -> reader.has(Reader.Trait.HIDES_NESTED_PROJECTS))
        .flatMap(above -> nearest(above).stream())
        .toList();
  }

  private Folder folder(String directory) {
    Folder folder = folders.get(directory);
    if (folder == null) {
      Folder above =
          directory.isEmpty()
              ? new Folder(Optional.empty(), List.of())
              : folder(ProjectPaths.directory(directory));
      folder = worthALook.contains(directory) ? look(directory, above) : above;
      folders.put(directory, folder);
    }
    return folder;
  }

  private Folder look(String directory, Folder above) {
    Optional<Source> own =
        reader.configNames().stream()
            .flatMap(name -> source(ProjectPaths.join(directory, name)).stream())
            .findFirst();
    Stream<String> companions =
        reader.companionNames().stream()
            .map(name -> ProjectPaths.join(directory, name))
            .filter(files::has);
    return new Folder(
        own.or(above::nearest), Stream.concat(above.companions().stream(), companions).toList());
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
