package dev.ironlint.linter.maven;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.linter.kind.FileLinter;
import dev.ironlint.linter.mirror.Mirror;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.linter.warm.JavaWorker;
import dev.ironlint.linter.warm.WorkerPool;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checkstyle, in the version and with the config that the pom names. */
public final class Checkstyle extends FileLinter {
  private static final Pattern PLACE = Pattern.compile("\\b(\\d+):(\\d+): (.+)");

  private static final List<String> NEIGHBOURS = List.of("package-info.java", "package.html");

  private final WorkerPool pool;
  private final Map<Path, CheckstyleSetup> setups = new HashMap<>();

  public Checkstyle(WorkerPool pool) {
    this.pool = pool;
  }

  @Override
  public LinterSpec tool() {
    return Specs.named("checkstyle");
  }

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    List<Path> covered = setup(run).covered(run, subjects.stream().map(ChangedFile::path).toList());
    return super.lint(run, subjects.stream().filter(it -> covered.contains(it.path())).toList());
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    return warm(run, files).orElseGet(() -> commandLine(run, files));
  }

  /** The worker runs in the project, so its mirror needs only what a check looks for by a file. */
  @Override
  protected LintResult contents(LinterRun run, Map<Path, Bytes> contents) {
    List<Path> files = List.copyOf(contents.keySet());
    Consumer<ProjectCopy> neighbours =
        copy ->
            files.forEach(file -> NEIGHBOURS.forEach(name -> copy.link(file.resolveSibling(name))));
    Optional<LintResult> warm =
        pool.takes(run)
            ? Mirror.of(run, contents, neighbours, mirror -> warm(mirror, files))
            : Optional.empty();
    return warm.orElseGet(() -> super.contents(run, contents));
  }

  private Optional<LintResult> warm(LinterRun run, List<Path> files) {
    CheckstyleSetup setup = setup(run);
    List<String> words =
        Stream.concat(Stream.of(setup.config(), setup.properties()), files.stream().map(run::shown))
            .map(Path::toString)
            .toList();
    return JavaWorker.ask(
            pool,
            MavenPlugin.java(run),
            setup.plugin().options(),
            setup.plugin().classPath(),
            "CheckstyleWorker.java",
            words)
        .map(output -> read(setup, output));
  }

  private LintResult commandLine(LinterRun run, List<Path> files) {
    CheckstyleSetup setup = setup(run);
    List<String> arguments = new ArrayList<>(tool().commands().args());
    arguments.addAll(List.of("-c", setup.config().toString(), "-p", setup.properties().toString()));
    LinterRun java = MavenPlugin.java(run).within(run.job().timeout());
    return read(setup, java.execute(setup.plugin().arguments(arguments), files, Bytes.EMPTY));
  }

  /** It is first asked for in the project itself, so Maven never runs in a mirror. */
  private CheckstyleSetup setup(LinterRun run) {
    return setups.computeIfAbsent(run.directory(), _ -> CheckstyleSetup.of(run));
  }

  private static LintResult read(CheckstyleSetup setup, Output output) {
    return LintResult.of(
        output.findings().stream().map(it -> judged(it, setup.warningsFail())).toList());
  }

  /** Checkstyle reports a file that does not parse with a stack trace, which holds the place. */
  private static Finding judged(Finding it, boolean warningsFail) {
    if (!isSyntaxError(it)) {
      return warningsFail ? it.failing() : it;
    }
    Matcher place = PLACE.matcher(it.message());
    return place.find()
        ? new Finding(it.file(), Integer.parseInt(place.group(1)), 0, SYNTAX, place.group(3), true)
        : new Finding(it.file(), 0, 0, SYNTAX, "the file does not parse", true);
  }
}
