package dev.ironlint.linter.kind;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.glob.Glob;
import dev.ironlint.linter.old.OldCopy;
import dev.ironlint.linter.old.OldProject;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.ToolCommands;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A linter or a test runner that takes a whole project, and that its spec describes in full. Its
 * findings are new if a copy of the project with the baselines in place lacks them.
 */
public record ProjectTool(LinterSpec tool, FindingsMemory memory) implements Linter {
  /** The rule of the finding that stands for a run which names no finding, but used to work. */
  private static final String BROKEN = "failed";

  private static final int MAX_MESSAGE_LINES = 14;

  /** A line of a stack trace that lies in the test runner or in the runtime. */
  private static final Pattern RUNNERS_FRAME =
      Pattern.compile("\\s+at .*(node_modules|node:internal|\\bnative\\)?$|\\(<anonymous>\\)).*");

  @Override
  public List<ChangedFile> subjects(LintJob job) {
    Glob sources = Glob.compile(tool.defaults().files().getFirst());
    return ChangedPackages.subjects(job, this, file -> sources.matches(RealPaths.name(file)));
  }

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    List<ChangedFile> changes =
        Stream.concat(run.job().subjects().stream(), run.job().earlierChanges().get().stream())
            .filter(it -> it.path().startsWith(run.top()))
            .toList();
    List<ChangedFile> proposed =
        run.job().subjects().stream()
            .filter(it -> !it.onDisk())
            .map(it -> it.measuredAgainst(it.current()))
            .toList();
    boolean comparable = run.job().subjects().stream().anyMatch(ChangedFile::hasBaseline);
    List<Finding> now;
    try {
      now =
          proposed.isEmpty()
              ? inPlace(run)
              : inCopy(run, new OldProject(run.top(), proposed, run.job().invocation()));
    } catch (LinterFailure failure) {
      if (!failure.is(LinterFailure.FAILED) || !comparable || earlier(run, changes).isEmpty()) {
        throw failure;
      }
      String what =
          tool.program() + " worked before this change, but now fails: " + failure.symptom();
      return LintResult.of(
          List.of(new Finding(subjects.getFirst().path(), 0, 0, BROKEN, what, true)));
    }
    if (proposed.isEmpty()) {
      ChangedPackages.note(run, now);
    }
    boolean isTests = tool.kind() == LinterSpec.Kind.TESTS;
    if (now.isEmpty() || !comparable) {
      return isTests ? shortened(now) : LintResult.of(now);
    }
    Optional<List<Finding>> old =
        earlier(run, changes).map(found -> ChangedPackages.surelyOld(run, found));
    return isTests ? newlyFailing(old, now, changes) : added(run, old, now, changes);
  }

  /** A failure outside any test, such as code that does not compile, is compared as a finding. */
  private LintResult newlyFailing(
      Optional<List<Finding>> earlier, List<Finding> now, List<ChangedFile> changes) {
    Collector<Finding, ?, Map<Boolean, List<Finding>>> byNamed =
        Collectors.partitioningBy(it -> !it.rule().isEmpty());
    Map<Boolean, List<Finding>> before = earlier.orElse(List.of()).stream().collect(byNamed);
    Map<Boolean, List<Finding>> after = now.stream().collect(byNamed);
    List<Finding> added = new ArrayList<>();
    added.addAll(
        ProjectFindings.addedTests(
            before.getOrDefault(true, List.of()), after.getOrDefault(true, List.of()), changes));
    added.addAll(
        ProjectFindings.added(
                before.getOrDefault(false, List.of()).stream().map(it -> shortened(it, 1)).toList(),
                after.getOrDefault(false, List.of()).stream().map(it -> shortened(it, 1)).toList(),
                changes)
            .stream()
            .flatMap(brief -> now.stream().filter(it -> shortened(it, 1).equals(brief)).limit(1))
            .toList());
    LintResult result = shortened(added);
    return earlier.isPresent()
        ? result
        : result.remarking(
            tool.name()
                + " could not run on the project as it was before, so every failing test counts.");
  }

  private static LintResult shortened(List<Finding> tests) {
    return LintResult.of(tests.stream().map(it -> shortened(it, MAX_MESSAGE_LINES)).toList());
  }

  private static Finding shortened(Finding it, int lines) {
    String message =
        it.message()
            .lines()
            .filter(line -> !line.isBlank() && !RUNNERS_FRAME.matcher(line).matches())
            .limit(lines)
            .collect(Collectors.joining("\n"));
    return it.withMessage(message);
  }

  private LintResult added(
      LinterRun run,
      Optional<List<Finding>> earlier,
      List<Finding> now,
      List<ChangedFile> changes) {
    List<Finding> added = ProjectFindings.added(earlier.orElse(List.of()), now, changes);
    if (earlier.filter(old -> old.stream().noneMatch(FileLinter::isSyntaxError)).isPresent()) {
      return LintResult.of(added);
    }
    Map<Path, ChangedFile> byPath = ProjectFindings.byPath(changes);
    List<Finding> sure = new ArrayList<>();
    LintResult.of(added)
        .byFile()
        .forEach(
            (file, findings) -> {
              ChangedFile change = byPath.get(file);
              sure.addAll(
                  change == null
                      ? findings.stream().filter(FileLinter::isSyntaxError).toList()
                      : Unlinted.surelyNew(
                          change.baseline().bytes(),
                          change.current().bytes(),
                          findings,
                          FileLinter::isSyntaxError));
            });
    Optional<Finding> obstacle = now.stream().filter(FileLinter::isSyntaxError).findFirst();
    if (obstacle.isPresent() && sure.isEmpty()) {
      throw run.failure(
          "an older error keeps it from checking: " + obstacle.get().describe(run.job().root()));
    }
    return LintResult.of(sure).remarking(Unlinted.remark(tool.name()));
  }

  /** Empty if the tool gave no verdict then. What tests read is not known, so they always run. */
  private Optional<List<Finding>> earlier(LinterRun run, List<ChangedFile> changes) {
    OldProject project = new OldProject(run.top(), changes, run.job().invocation());
    try {
      if (tool.kind() == LinterSpec.Kind.TESTS) {
        return Optional.of(inCopy(run, project));
      }
      String inputs = inputs(run, project);
      List<Finding> found = memory.recall(inputs).orElseGet(() -> inCopy(run, project));
      memory.remember(inputs, found);
      return Optional.of(found);
    } catch (LinterFailure failure) {
      if (failure.is(LinterFailure.FAILED)) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private String setup(LinterRun run) {
    Path binary = run.binary();
    return List.of(tool.name(), run.directory(), binary, binary.toFile().lastModified()).toString();
  }

  private String inputs(LinterRun run, OldProject project) {
    List<Glob> covered = tool.defaults().files().stream().map(Glob::compile).toList();
    Map<String, String> environment = new TreeMap<>(run.environment());
    // Git lengthens the search path for its hooks, and a commit has the same baseline as the stop.
    environment.remove("PATH");
    return setup(run)
        + environment
        + project.fingerprint(
            file ->
                isSetting(file)
                    || covered.stream().anyMatch(glob -> glob.matches(RealPaths.name(file))));
  }

  private boolean isSetting(Path file) {
    return tool.configs().stream().anyMatch(config -> file.endsWith(config.name()));
  }

  private List<Finding> inCopy(LinterRun run, OldProject project) {
    try (OldCopy copy = copy(run, project)) {
      List<Finding> findings = checkIn(copy, run);
      copy.whyNotBelieved()
          .ifPresent(
              why -> {
                throw run.failure(why);
              });
      return findings;
    }
  }

  private OldCopy copy(LinterRun run, OldProject project) {
    return project.copy(tool.name() + run.top().relativize(run.directory()), run.job().base());
  }

  private List<Finding> checkIn(OldCopy copy, LinterRun run) {
    // A package that the change adds had no findings.
    if (!Files.exists(copy.counterpart(run.directory()))) {
      return List.of();
    }
    Map<String, String> caches = new HashMap<>(tool.commands().copyVariables());
    caches.replaceAll((_, value) -> value.replace("{cache}", copy.cache().toString()));
    return check(
        run.mirroredAt(copy.counterpart(run.top()))
            .withVariables(copy.environment(run.environment()))
            .withVariables(caches));
  }

  /** What a linter finds now is what the next turn's baseline has, which spares that a run. */
  private List<Finding> inPlace(LinterRun run) {
    // At a commit, the project may be a copy of git's index. That is at a new path each time, where
    // no cache serves, and its links and editable installs lead to the working tree.
    if (Scratch.isScratch(run.top().toString())) {
      try (OldCopy copy = copy(run, new OldProject(run.top(), List.of(), run.job().invocation()))) {
        return checkIn(copy, run);
      }
    }
    if (tool.kind() == LinterSpec.Kind.TESTS) {
      return check(run);
    }
    String inputs = inputs(run, new OldProject(run.top(), List.of(), run.job().invocation()));
    List<Finding> findings = check(run);
    memory.remember(inputs, findings);
    return findings;
  }

  private List<Finding> check(LinterRun run) {
    try (Scratch scratch = run.job().invocation().scratchDirectory()) {
      Path report = scratch.path().resolve("report");
      Output output = execute(run, report);
      List<Finding> findings =
          Disk.read(report)
              .map(run::underRealNames)
              .map(output::findingsIn)
              .orElseGet(output::findings);
      // A linter may report a file once for each target that it is built into.
      return tool.kind() == LinterSpec.Kind.TESTS
          ? findings
          : findings.stream().distinct().toList();
    }
  }

  /** Where the fallback arguments worked, they come first next time, which spares a failing run. */
  private Output execute(LinterRun run, Path report) {
    ToolCommands commands = tool.commands();
    String setup = setup(run);
    if (!memory.fallsBack(setup)) {
      Output usual = execute(run, commands.args(), report);
      if (!asksForFallback(usual)) {
        return usual;
      }
    }
    Output output = execute(run, commands.fallbackArgs(), report);
    memory.noteFallback(setup, !asksForFallback(output));
    return output;
  }

  private boolean asksForFallback(Output output) {
    return output.status() != 0
        && tool.commands().fallbackWhen().matcher(output.stdout() + output.stderr()).find();
  }

  /** An argument with {python} is left out where the project has no Python of its own. */
  private static Output execute(LinterRun run, List<String> template, Path report) {
    List<String> arguments = new ArrayList<>();
    for (String argument : template) {
      if (argument.contains("{python}")) {
        Locator.python(run)
            .ifPresent(python -> arguments.add(argument.replace("{python}", python.toString())));
      } else {
        arguments.add(argument.replace("{report}", report.toString()));
      }
    }
    return run.execute(arguments, List.of(), Bytes.EMPTY);
  }
}
