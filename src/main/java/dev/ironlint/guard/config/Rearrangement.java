package dev.ironlint.guard.config;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a change does to the project's layout: the files that it moves, and the directories that it
 * adds.
 */
final class Rearrangement {
  private static final Pattern RELATIVE_IMPORT = Pattern.compile("[\"'](\\.\\.?/[^\"'\\n]*)[\"']");
  private static final Pattern PYTHON_IMPORT =
      Pattern.compile("(?m)^\\s*(?:from|import) +\\.*([\\w.]+)");

  private final ChangeSet change;
  private final Map<String, FileChange> changed;
  private final Collection<String> files;
  private final Map<String, String> origins = new HashMap<>();
  private final Map<String, Boolean> newDirectories = new HashMap<>();
  private final Map<String, Boolean> selfContained = new HashMap<>();

  /**
   * @param files the project's files, the changed ones among them
   */
  Rearrangement(ChangeSet change, Map<String, FileChange> changed, Collection<String> files) {
    this.change = change;
    this.changed = changed;
    this.files = files;
    Map<Bytes, String> deleted = new HashMap<>();
    changed.forEach(
        (path, file) -> {
          if (file.after() == null && !file.beforeOrEmpty().isEmpty()) {
            deleted.put(file.beforeOrEmpty(), path);
          }
        });
    changed.forEach(
        (path, file) -> {
          String origin =
              file.movedFrom() != null
                  ? RealPaths.relative(change.root(), file.movedFrom())
                  : deleted.get(file.afterOrEmpty());
          if (origin != null && file.before() == null) {
            noteMove(origin, path);
          }
        });
  }

  /** A new directory comes from where its files came from, as far up as their paths agree. */
  private void noteMove(String from, String to) {
    origins.putIfAbsent(to, from);
    String above = ProjectPaths.directory(to);
    if (ProjectPaths.last(from).equals(ProjectPaths.last(to))
        && !origins.containsKey(above)
        && isNewDirectory(above)) {
      noteMove(ProjectPaths.directory(from), above);
    }
  }

  /**
   * Where a path was before the change, if it or a directory above it has moved. It need not exist.
   */
  Optional<String> origin(String path) {
    return ProjectPaths.upFrom(path).stream()
        .filter(origins::containsKey)
        .findFirst()
        .map(
            moved ->
                ProjectPaths.join("", origins.get(moved) + path.substring(moved.length()))
                    .replaceFirst("^/", ""));
  }

  boolean isNew(String path) {
    return Optional.ofNullable(changed.get(path)).filter(file -> file.before() == null).isPresent();
  }

  private boolean isNewDirectory(String directory) {
    return newDirectories.computeIfAbsent(
        directory,
        _ ->
            !directory.isEmpty()
                && files.stream()
                    .filter(file -> ProjectPaths.isBelow(file, directory))
                    .allMatch(this::isNew));
  }

  /**
   * Whether all in a directory is new code: none was there, none moved there, and no older file
   * imports it.
   */
  boolean holdsOnlyNewCode(String directory) {
    return selfContained.computeIfAbsent(
        directory,
        _ ->
            isNewDirectory(directory)
                && origins.keySet().stream()
                    .noneMatch(path -> ProjectPaths.isBelow(path, directory))
                && changed.keySet().stream()
                    .filter(path -> !isNew(path))
                    .flatMap(this::imports)
                    .noneMatch(path -> ("/" + path + "/").contains("/" + directory + "/")));
  }

  private Stream<String> imports(String path) {
    String text = change.after().read(change.root().resolve(path)).map(Bytes::latin1).orElse("");
    String extension = ProjectPaths.extension(path);
    if (extension.equals("py")) {
      return PYTHON_IMPORT
          .matcher(text)
          .results()
          .map(name -> name.group(1).replace('.', '/'))
          .flatMap(
              module -> Stream.of(module, ProjectPaths.join(ProjectPaths.directory(path), module)));
    }
    return extension.matches("[cm]?[jt]sx?|vue|svelte|astro")
        ? RELATIVE_IMPORT
            .matcher(text)
            .results()
            .map(name -> ProjectPaths.join(ProjectPaths.directory(path), name.group(1)))
        : Stream.empty();
  }

  /** Whether a pattern covers no file that was there before the change. */
  boolean isNewGround(PathPattern pattern) {
    return files.stream().filter(pattern::covers).allMatch(this::isNew);
  }

  boolean hasManifest(String directory) {
    return Stream.of("package.json", "go.mod", "pyproject.toml", "setup.py", "Cargo.toml")
        .anyMatch(name -> change.keeps(ProjectPaths.join(directory, name)));
  }
}
