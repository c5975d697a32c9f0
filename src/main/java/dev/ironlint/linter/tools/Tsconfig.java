package dev.ironlint.linter.tools;

import dev.ironlint.json.Json;
import dev.ironlint.linter.run.Jsonc;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.spec.TsconfigLinks;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** What must be known of a tsconfig before the compiler runs. Errors in it are the compiler's. */
final class Tsconfig {
  static final String NAME = TsconfigLinks.USUAL_NAME;

  private static final List<String> OUTPUTS =
      List.of("outDir", "outFile", "declarationDir", "tsBuildInfoFile");

  private Tsconfig() {}

  static List<Path> references(Path config) {
    return TsconfigLinks.references(Jsonc.read(config))
        .map(name -> config.resolveSibling(name).normalize())
        .toList();
  }

  /** Whether a project may reach another's sources by a name of its own for them. */
  static boolean hasPaths(Path config) {
    return reachable(config, Tsconfig::bases).stream()
        .anyMatch(it -> Jsonc.read(it).get("compilerOptions").has("paths"));
  }

  /** The highest config that builds this one, and with it the projects that depend on it. */
  static Path outermostSolution(Path config, Path top) {
    return Locator.upwards(RealPaths.parent(config), top).reversed().stream()
        .map(directory -> directory.resolve(NAME))
        .filter(candidate -> reachable(candidate, Tsconfig::references).contains(config))
        .findFirst()
        .orElse(config);
  }

  /**
   * Makes the configs of a build in a mirror write only into it. Vite's, for one, put their build
   * info under node_modules, whose entries are links to the real ones.
   */
  static void keepOutputInside(Path solution, Path mirror) {
    for (Path project : reachable(solution, Tsconfig::references)) {
      if (!RealPaths.of(project).startsWith(mirror)) {
        throw new LinterFailure(
            LinterFailure.FAILED,
            "tsc would have to build a project outside the repository. Use `run: tsc -b` instead.");
      }
      Map<String, Json> redirected = new HashMap<>();
      for (String output : OUTPUTS) {
        if (leaves(mirror, project, output)) {
          Path inside = mirror.resolve(".out").resolve(Disk.randomName());
          redirected.put(output, Json.of(inside + (output.endsWith("Dir") ? "" : "/out.js")));
        }
      }
      if (!redirected.isEmpty()) {
        Disk.replace(project, Jsonc.overriding(project, "compilerOptions", redirected));
      }
    }
  }

  private static boolean leaves(Path mirror, Path project, String output) {
    String ownDirectory = RealPaths.parent(project).toString();
    return reachable(project, Tsconfig::bases).stream()
        .flatMap(
            config ->
                Jsonc.read(config).get("compilerOptions").get(output).text().stream()
                    .map(value -> value.replace("${configDir}", ownDirectory))
                    .map(RealPaths.of(config)::resolveSibling))
        .anyMatch(target -> !RealPaths.of(target).startsWith(mirror));
  }

  /** The files that `extends` may mean: beside the config, or in a package. */
  private static List<Path> bases(Path config) {

    Path directory = RealPaths.parent(config);
    List<Path> starts = new ArrayList<>(List.of(directory));
    Locator.upwards(directory, Objects.requireNonNull(directory.getRoot()))
        .forEach(above -> starts.add(above.resolve("node_modules")));
    return TsconfigLinks.bases(Jsonc.read(config)).stream()
        .flatMap(TsconfigLinks::candidates)
        .flatMap(name -> starts.stream().map(start -> start.resolve(name).normalize()))
        .filter(Files::isRegularFile)
        .toList();
  }

  private static Set<Path> reachable(Path config, Function<Path, List<Path>> next) {
    Set<Path> seen = new LinkedHashSet<>();
    Deque<Path> waiting = new ArrayDeque<>(List.of(config));
    while (!waiting.isEmpty()) {
      Path path = waiting.remove();
      if (seen.add(path)) {
        waiting.addAll(next.apply(path));
      }
    }
    return seen;
  }
}
