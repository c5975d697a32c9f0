package dev.ironlint.check;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.kind.ProjectFindings;
import dev.ironlint.linter.old.OldCopy;
import dev.ironlint.linter.old.OldProject;
import dev.ironlint.linter.output.OutputFormat;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Bytes;
import dev.ironlint.trust.ShellInputs;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Leaves of a command's failure what is new, by running the command on the old content too. With
 * `output` it compares findings, and otherwise text. In doubt, the whole failure stands.
 */
record Baseline(ShellStep step, ShellInput input, List<ChangedFile> subjects, RunContext context) {
  /**
   * A run on the old content, in the project's own paths.
   *
   * @param doubt why it excuses nothing, if it may have seen the new content
   */
  private record OldRun(ShellStep.Run run, String output, Optional<String> doubt) {}

  Outcome judge(ShellStep.Run now) {
    Method.Printed printed = step.shell().output();
    if (printed != null) {
      return byFindings(
          now,
          printed.regex().isEmpty()
              ? OutputFormat.named(printed.format())
              : OutputFormat.regex(printed.pattern()));
    }
    return now.outcome() instanceof Outcome.Blocked blocked && !now.output().isEmpty()
        ? byText(now, blocked)
        : now.outcome();
  }

  private Outcome byText(ShellStep.Run now, Outcome.Blocked blocked) {
    OldRun old = oldRun(now).orElse(null);
    if (old == null
        || !(old.run().outcome() instanceof Outcome.Blocked)
        || old.doubt().isPresent()) {
      return explained(blocked, old);
    }
    Optional<String> added =
        NewOutput.between(old.output(), now.output(), changes(), context.root());
    if (added.isPresent()) {
      String shown =
          added
              .get()
              .replace(context.root().toString(), context.trusted().policy().root().toString());
      return new Outcome.Blocked(blocked.step(), Outcomes.capped(shown, false), List.of());
    }
    return NewOutput.isAboutContent(now.output(), now.status(), input.stdin(), this::isCovered)
        ? Outcome.Passed.CLEAN
        : step.broken(
            "exit_code:" + now.status(),
            "the same failure before and after the change, with no finding in it,",
            blocked.message());
  }

  private Outcome byFindings(ShellStep.Run now, OutputFormat format) {
    List<Finding> found = findings(now, now.output(), format);
    if (found.isEmpty() || now.cut()) {
      return now.outcome();
    }
    OldRun old = oldRun(now).orElse(null);
    if (old != null && old.doubt().isEmpty()) {
      List<Finding> before = findings(old.run(), old.output(), format);
      List<ChangedFile> changes =
          isOnOneFile(now)
              ? List.of(subjects.getFirst().measuredAgainst(subjects.getFirst().baseline()))
              : changes();
      found =
          format.namesTests()
              ? ProjectFindings.addedTests(before, found, changes)
              : ProjectFindings.added(before, found, changes);
    }
    Outcome outcome = Outcomes.of(step.check(), found, context);
    return outcome instanceof Outcome.Blocked blocked ? explained(blocked, old) : outcome;
  }

  /** A report of tests is often printed by a later command, whose status is then the check's. */
  private List<Finding> findings(ShellStep.Run run, String output, OutputFormat format) {
    if (!(run.outcome() instanceof Outcome.Blocked
        || (run.outcome() instanceof Outcome.Passed && format.namesTests()))) {
      return List.of();
    }
    List<Finding> all = format.read(output, this::fileNamed).orElse(List.of());
    // Warnings alone have failed the command, so it takes them seriously.
    return all.stream().anyMatch(Finding::fails)
        ? all
        : all.stream().map(Finding::failing).toList();
  }

  /** Tools have many names for stdin, and none of them is a file. */
  private Path fileNamed(String name) {
    Path own = Objects.requireNonNullElse(input.file(), context.root());
    try {
      Path named = context.root().resolve(name).normalize();
      return name.isEmpty()
              || (!input.isSet() && !(named.startsWith(context.root()) && Files.exists(named)))
          ? own
          : named;
    } catch (InvalidPathException noFile) {
      return own;
    }
  }

  private boolean isCovered(String name) {
    Path file = fileNamed(name);
    return file.endsWith(name.substring(name.lastIndexOf('/') + 1))
        && file.startsWith(context.root())
        && Files.isRegularFile(file)
        && step.check().scope().covers(RealPaths.relative(context.root(), file));
  }

  private static Outcome explained(Outcome.Blocked blocked, @Nullable OldRun old) {
    return old == null || old.doubt().isEmpty()
        ? blocked
        : new Outcome.Blocked(
            blocked.step(),
            blocked.message()
                + "\nSome of this may be older than the change. The run on the old content excuses nothing, because "
                + old.doubt().get()
                + ".",
            blocked.findings());
  }

  /**
   * The check's own files come first, and the old project has the turn's other changes undone too.
   */
  private List<ChangedFile> changes() {
    return Stream.concat(subjects.stream(), context.otherChanges().get().stream()).toList();
  }

  private boolean isOnOneFile(ShellStep.Run now) {
    return !input.isSet() && (now.readStdin() || inputs().takesOneFile() || inputs().takesSet());
  }

  private ShellInputs inputs() {
    return context.trusted().inputsOf(step.shell());
  }

  /** Empty if there is nothing to compare with. */
  private Optional<OldRun> oldRun(ShellStep.Run now) {
    if (!step.check().baseline()
        || now.cut()
        || subjects.stream().noneMatch(ChangedFile::hasBaseline)) {
      return Optional.empty();
    }
    if (!isOnOneFile(now)) {
      return Optional.of(inOldProject());
    }
    ChangedFile subject = subjects.getFirst();
    Bytes old = subject.baseline().bytes();
    if (old.isEmpty()) {
      return Optional.empty();
    }
    // Whichever name the command opens must hold the old content.
    try (ShellInput earlier =
        inputs().namesRealFile() && !now.readStdin() && !inputs().tmpfile()
            ? ShellInput.standIn(subject.path(), old, inputs(), context)
            : ShellInput.file(subject.path(), old, false, inputs(), context)) {
      ShellStep.Run run = step.run(earlier, step.limit(), context);
      return Optional.of(new OldRun(run, run.output(), unfinished(run)));
    }
  }

  /** A command that finds its own files needs a whole project as it was. */
  private OldRun inOldProject() {
    OldProject project = new OldProject(context.root(), changes(), context.invocation());
    try (OldCopy copy = project.copy(step.check().id(), context.base())) {
      RunContext there = context.movedTo(Disk.privateDirectory(copy.counterpart(context.root())));
      try (ShellInput earlier = inputIn(copy, there)) {
        if (input.isSet() && inputs().takesSet() && earlier.files().isEmpty()) {
          return new OldRun(
              new ShellStep.Run(Outcome.Passed.CLEAN, 0, "", false, false), "", Optional.empty());
        }
        ShellStep.Run run = step.run(earlier, step.limit(), there, copy::environment);
        return new OldRun(
            run,
            copy.restored(run.output()),
            unfinished(run).or(() -> copy.whyNotBelieved(step.step().command(), run.output())));
      }
    }
  }

  private ShellInput inputIn(OldCopy copy, RunContext there) {
    if (!input.isSet()) {
      ChangedFile subject = subjects.getFirst();
      return ShellInput.file(
          copy.counterpart(subject.path()), subject.baseline().bytes(), true, inputs(), there);
    }
    Set<Path> given = Set.copyOf(input.files());
    return ShellInput.set(
        subjects.stream()
            .filter(subject -> given.contains(subject.path()))
            .map(
                subject ->
                    copy.counterpart(
                        Objects.requireNonNullElse(subject.movedFrom(), subject.path())))
            .filter(Files::exists)
            .toList(),
        false);
  }

  private static Optional<String> unfinished(ShellStep.Run run) {
    return run.outcome() instanceof Outcome.Broken broken
        ? Optional.of("it could not finish (" + broken.reason() + ")")
        : Optional.empty();
  }
}
