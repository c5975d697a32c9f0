package dev.ironlint.linter.run;

import dev.ironlint.git.PlugAndPlay;
import dev.ironlint.git.Repository;
import dev.ironlint.linter.spec.ConfigName;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Platform;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a linter's binary and config for each directory of one job, looking only once. */
public final class Locator {
  private static final boolean WINDOWS = Platform.CURRENT == Platform.WINDOWS;
  private static final List<String> VIRTUAL_ENVIRONMENTS = List.of(".venv", "venv");

  private final LintJob job;
  private final LinterSpec tool;
  private final Optional<Repository> repository;
  private final Path top;
  private final Map<Path, Place> places = new HashMap<>();

  private final Map<Path, Optional<Path>> elsewhere = new HashMap<>();

  public record Place(Optional<Path> binary, Optional<Path> config) {}

  public Locator(LintJob job, LinterSpec tool) {
    this.job = job;
    this.tool = tool;
    repository = tool.builtIn() ? Optional.empty() : Repository.around(job.root());
    top = repository.map(Repository::top).orElse(job.root());
  }

  /** A directory and those above it, nearest first, as far as they lie within the top. */
  public static List<Path> upwards(Path directory, Path top) {
    List<Path> directories = new ArrayList<>();
    for (Path here = directory; here != null && here.startsWith(top); here = here.getParent()) {
      directories.add(here);
    }
    return directories;
  }

  /** A program of the virtual environment that a directory holds. */
  public static Optional<Path> inVirtualEnvironment(Path directory, String program) {
    return VIRTUAL_ENVIRONMENTS.stream()
        .map(name -> directory.resolve(name).resolve(scriptPath(program)))
        .filter(Locator::exists)
        .findFirst();
  }

  /** The highest directory that is searched. */
  public Path top() {
    return top;
  }

  /** The nearest binary and config at or above a directory, which need not exist. */
  public Place place(Path directory) {
    Place inside = inProject(directory);
    return inside.binary().isPresent() || !directory.startsWith(top)
        ? inside
        : new Place(
            // One answer for each config keeps a sweep from asking for every directory.
            elsewhere.computeIfAbsent(
                inside.config().map(RealPaths::parent).orElse(job.root()),
                this::installedElsewhere),
            inside.config());
  }

  private Place inProject(Path directory) {
    Place known = places.get(directory);
    if (known != null) {
      return known;
    }
    if (!directory.startsWith(top)) {
      return new Place(Optional.empty(), Optional.empty());
    }
    Place above =
        directory.equals(top)
            ? new Place(installedIn(top), Optional.empty())
            : inProject(RealPaths.parent(directory));
    Place here =
        new Place(
            directory.equals(top) ? above.binary() : installedIn(directory).or(above::binary),
            ConfigName.in(directory, tool.anchors()).or(above::config));
    places.put(directory, here);
    return here;
  }

  /** The Python whose packages a project imports, if it has an environment of its own. */
  public static Optional<Path> python(LinterRun run) {
    return run.upwards().stream()
        .flatMap(directory -> inVirtualEnvironment(directory, "python").stream())
        .findFirst()
        .or(() -> inOutsideEnvironment(run.job(), run.upwards(), "python"));
  }

  private Optional<Path> installedIn(Path directory) {
    Optional<Path> fromNpm =
        Optional.of(
            directory.resolve("node_modules/.bin/" + tool.program() + (WINDOWS ? ".cmd" : "")));
    return switch (tool.origin()) {
      case NPM -> fromNpm.filter(Locator::exists);
      case MAVEN ->
          Optional.of(directory.resolve(WINDOWS ? "mvnw.cmd" : "mvnw"))
              .filter(it -> it.toFile().canExecute());
      case PYTHON, SYSTEM ->
          inVirtualEnvironment(directory, tool.program()).or(() -> fromNpm.filter(Locator::exists));
    };
  }

  private Optional<Path> installedElsewhere(Path directory) {
    Environment environment = job.invocation().environment();
    List<Path> above = upwards(directory, top);
    return inMainCheckout()
        .or(
            () ->
                switch (tool.origin()) {
                  case NPM ->
                      above.stream().anyMatch(it -> exists(it.resolve(PlugAndPlay.MAP)))
                          ? environment.which("yarn", job.root())
                          : Optional.empty();
                  case MAVEN -> environment.which("mvn", job.root());
                  case PYTHON, SYSTEM ->
                      inOutsideEnvironment(job, above, tool.program())
                          .or(() -> environment.which(tool.program(), job.root()));
                });
  }

  private static Optional<Path> inOutsideEnvironment(
      LintJob job, List<Path> directories, String program) {
    Environment environment = job.invocation().environment();
    return Stream.concat(
            environment.get("VIRTUAL_ENV").map(job.root()::resolve).stream(),
            directories.stream()
                .flatMap(directory -> OutsideEnvironments.of(directory, environment)))
        .map(home -> home.resolve(scriptPath(program)))
        .filter(Locator::exists)
        .findFirst();
  }

  /** A linked worktree often has no packages of its own. */
  private Optional<Path> inMainCheckout() {
    return repository
        .filter(found -> !found.gitDirectory().equals(found.commonDirectory()))
        .filter(found -> found.commonDirectory().endsWith(".git"))
        .map(found -> RealPaths.parent(found.commonDirectory()))
        .flatMap(
            main ->
                upwards(main.resolve(top.relativize(job.root())), main).stream()
                    .flatMap(directory -> installedIn(directory).stream())
                    .findFirst());
  }

  private static String scriptPath(String program) {
    return WINDOWS ? "Scripts/" + program + ".exe" : "bin/" + program;
  }

  private static boolean exists(Path path) {
    return path.toFile().exists();
  }
}
