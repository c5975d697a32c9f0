package dev.ironlint.guard.config.source;

import dev.ironlint.json.Json;
import java.util.List;
import java.util.Optional;

/** Finds a file of an npm package. */
public final class Packages {
  private static final List<String> CONDITIONS = List.of("import", "require", "node", "default");

  private Packages() {}

  /** Where a specifier leads, if its package is installed. The file itself may not exist. */
  public static Optional<String> locate(ConfigFiles files, String directory, String specifier) {
    int slash = specifier.indexOf('/', specifier.startsWith("@") ? specifier.indexOf('/') + 1 : 0);
    String name = slash < 0 ? specifier : specifier.substring(0, slash);
    String subpath = "." + specifier.substring(name.length());
    return files
        .nearest(directory, "node_modules/" + name + "/package.json")
        .map(
            manifest -> {
              String home = ProjectPaths.directory(files.real(manifest));
              return ProjectPaths.join(
                  home, entry(files.load(manifest, Formats::jsonObject), subpath));
            });
  }

  /** As {@link #locate}, but only for a package whose source is part of the project. */
  public static Optional<String> inWorkspace(
      ConfigFiles files, String directory, String specifier) {
    return locate(files, directory, specifier)
        .filter(
            path ->
                !path.contains("node_modules/") && !path.startsWith("/") && !path.contains(":"));
  }

  /** The package.json of a directory as the change leaves it; null if it cannot be read. */
  public static Json manifest(ConfigFiles files, String directory) {
    try {
      return files
          .readNewest(ProjectPaths.join(directory, "package.json"))
          .map(Formats::jsonObject)
          .orElse(Values.NONE);
    } catch (BrokenConfig noConcernOfOurs) {
      return Values.NONE;
    }
  }

  private static String entry(Json manifest, String subpath) {
    Json exports = manifest.get("exports");
    Json target = subpath.equals(".") && !exports.has(".") ? exports : exports.get(subpath);
    String star = "";
    if (target instanceof Json.Null && exports.has("./*") && !subpath.equals(".")) {
      target = exports.get("./*");
      star = subpath.substring(2);
    }
    while (target instanceof Json.Obj conditions) {
      target =
          CONDITIONS.stream()
              .filter(conditions::has)
              .map(conditions::get)
              .findFirst()
              .orElse(Values.NONE);
    }
    String fallback = subpath.equals(".") ? manifest.string("main") : subpath;
    return target.text().orElse(fallback).replace("*", star);
  }
}
