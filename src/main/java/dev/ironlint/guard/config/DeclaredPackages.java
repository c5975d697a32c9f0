package dev.ironlint.guard.config;

import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.text.Bytes;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Which packages the project's manifests name, before and after a change. */
final class DeclaredPackages {
  private static final Pattern PYTHON_MANIFEST =
      Pattern.compile(
          "(.*/)?(pyproject\\.toml|setup\\.(py|cfg)|Pipfile)|.*requirements.*\\.(txt|in)");

  private final ChangeSet change;
  private final Collection<String> files;
  private final Map<FileView, Boolean> withoutEslint = new HashMap<>();
  private final Map<String, Boolean> dropped = new HashMap<>();

  /**
   * @param files the project's files, the changed ones among them
   */
  DeclaredPackages(ChangeSet change, Collection<String> files) {
    this.change = change;
    this.files = files;
  }

  static boolean isPythonManifest(String path) {
    return PYTHON_MANIFEST.matcher(path).matches();
  }

  /** Whether there is a package.json, and none has a word of ESLint. */
  boolean lackEslint(FileView side) {
    return withoutEslint.computeIfAbsent(
        side,
        _ -> {
          List<Bytes> manifests =
              files.stream()
                  .filter(file -> ProjectPaths.last(file).equals(Manifests.NAME))
                  .flatMap(file -> side.read(change.root().resolve(file)).stream())
                  .toList();
          return !manifests.isEmpty()
              && manifests.stream().noneMatch(text -> text.latin1().contains("eslint"));
        });
  }

  /** Whether the change takes out the dependency that has the name of a module's top package. */
  boolean dropsPythonPackageOf(String module) {
    return module.matches("\\w+([.:].*)?")
        && dropped.computeIfAbsent(
            module.split("[.:]", -1)[0],
            top -> isNamed(top, change.before()) && !isNamed(top, change.after()));
  }

  /** Whether the change takes out one Python dependency, and brings in one of the others. */
  boolean swapsPythonPackage(String old, List<String> others) {
    return dropsPythonPackageOf(old)
        && others.stream()
            .anyMatch(other -> !isNamed(other, change.before()) && isNamed(other, change.after()));
  }

  private boolean isNamed(String pythonPackage, FileView side) {
    Pattern name =
        Pattern.compile("(?i)(?<![\\w./-])" + pythonPackage.replace("_", "[-_]") + "(?![\\w.:/-])");
    return files.stream()
        .filter(DeclaredPackages::isPythonManifest)
        .flatMap(file -> side.read(change.root().resolve(file)).stream())
        .anyMatch(text -> name.matcher(text.latin1()).find());
  }
}
