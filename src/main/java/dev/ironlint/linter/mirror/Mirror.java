package dev.ironlint.linter.mirror;

import dev.ironlint.git.PlugAndPlay;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs a linter on a {@link ProjectCopy} that has other content in some files, and enough around
 * them that overrides, ignores and nested configs apply as they really do.
 */
public final class Mirror {
  private static final String PACKAGES = "node_modules";

  private Mirror() {}

  /** Works in a mirror made of links to the real files. The program must not write. */
  public static <T> T linked(
      LinterRun run, Map<Path, Bytes> contents, Function<LinterRun, T> work) {
    return of(run, contents, copy -> link(run, copy, contents.keySet()), work);
  }

  /** Works in a mirror to which the surroundings add the rest of the project. */
  public static <T> T of(
      LinterRun run,
      Map<Path, Bytes> contents,
      Consumer<ProjectCopy> surroundings,
      Function<LinterRun, T> work) {
    try (ProjectCopy copy = ProjectCopy.empty(run.top(), run.job().invocation())) {
      Disk.privateDirectory(copy.counterpart(run.directory()));
      contents.forEach(copy::put);
      surroundings.accept(copy);
      linkWhatLiesAbove(run, copy);
      if (run.isThroughYarn()) {
        run.upwards()
            .forEach(directory -> PlugAndPlay.carryOver(directory, copy.counterpart(directory)));
      }
      return work.apply(run.mirroredAt(copy.counterpart(run.top())));
    }
  }

  private static void link(LinterRun run, ProjectCopy copy, Set<Path> files) {
    Set<Path> directories = new HashSet<>(run.upwards());
    files.forEach(file -> directories.addAll(Locator.upwards(RealPaths.parent(file), run.top())));
    for (Path directory : directories) {
      for (Path entry : Scratch.otherEntries(directory)) {
        if (directories.contains(entry) || files.contains(entry)) {
          continue;
        }
        if (isSetting(run.tool(), entry)) {
          copy.takeContent(entry);
        } else {
          copy.link(entry, entry);
        }
      }
    }
  }

  /** These are copied: a program that follows a link would match their patterns from its target. */
  private static boolean isSetting(LinterSpec tool, Path entry) {
    String name = RealPaths.name(entry);
    return (name.endsWith("ignore")
            || tool.configs().stream().anyMatch(config -> config.name().equals(name)))
        && Files.isRegularFile(entry);
  }

  /** Linters and their configs look for settings and packages above the project too. */
  private static void linkWhatLiesAbove(LinterRun run, ProjectCopy copy) {
    if (run.borrowsPackages()) {
      copy.link(run.top().resolve(PACKAGES), RealPaths.parent(RealPaths.parent(run.binary())));
    }
    Set<String> names = new HashSet<>(List.of(PACKAGES, ".editorconfig"));
    run.tool().configs().forEach(config -> names.add(config.name()));
    for (Path above = run.top().getParent(); above != null; above = above.getParent()) {
      names.stream().map(above::resolve).forEach(copy::link);
    }
  }
}
