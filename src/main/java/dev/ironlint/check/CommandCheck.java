package dev.ironlint.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.os.Platform;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Bytes;
import dev.ironlint.trust.ShellInputs;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A `run` or `steps` check: decides what each run of it is given, and what its steps add up to. */
final class CommandCheck {
  /** Linux refuses a variable of 128 KiB, and $IRONLINT_FILES holds a whole set. */
  private static final int MAX_SET_BYTES = Platform.CURRENT == Platform.WINDOWS ? 24_000 : 131_000;

  private record Steps(Outcome outcome, boolean readStdin) {}

  private final CheckJob job;
  private final Check check;
  private final Method.Shell shell;
  private final RunContext context;
  private final ShellInputs inputs;

  CommandCheck(CheckJob job, Method.Shell shell, RunContext context) {
    this.job = job;
    this.check = job.check();
    this.shell = shell;
    this.context = context;
    this.inputs = context.trusted().inputsOf(shell);
  }

  void addTo(WorkQueue queue) {
    if (!job.takesSet()) {
      queueEach(present(job.subjects()), job.event(), queue);
    } else if (inputs.takesOneFile()
        && !(inputs.takesSet() && (inputs.event() || !alsoTakesFiles()))) {
      queueEach(present(job.subjects()), eventForOneFile(), queue);
    } else {
      queue.add(() -> runOnSet(queue));
    }
  }

  private void queueEach(List<ChangedFile> subjects, Event event, WorkQueue queue) {
    subjects.forEach(
        subject ->
            queue.add(
                () ->
                    List.of(
                        Outcomes.timed(check, subject.path(), () -> runOnFile(subject, event)))));
  }

  private Outcome runOnFile(ChangedFile subject, Event event) {
    Bytes content = subject.current().bytes();
    if (context.disables(check, subject, content)) {
      return Outcome.Skipped.DISABLED;
    }
    try (ShellInput input =
        ShellInput.file(subject.path(), content, subject.onDisk(), inputs, context)) {
      return runSteps(input, event, List.of(subject)).outcome();
    }
  }

  private List<Result> runOnSet(WorkQueue queue) {
    List<Result> results = new ArrayList<>();
    List<ChangedFile> subjects = new ArrayList<>();
    for (ChangedFile subject : present(job.subjects())) {
      Result early =
          Outcomes.timed(
              check,
              subject.path(),
              () ->
                  context.disables(check, subject, subject.current().bytes())
                      ? Outcome.Skipped.DISABLED
                      : Outcome.Passed.CLEAN);
      if (early.outcome() instanceof Outcome.Passed) {
        subjects.add(subject);
      } else {
        results.add(early);
      }
    }
    // A deletion is a reason to run `tsc -b`, but leaves nothing to hand to `grep "$@"`.
    if (subjects.isEmpty() && (inputs.takesSet() || alsoTakesFiles() || !results.isEmpty())) {
      return results;
    }
    boolean probe = alsoTakesFiles() || !inputs.takesSet();
    for (List<ChangedFile> part : split(subjects)) {
      long start = System.nanoTime();
      Steps run =
          runSteps(
              ShellInput.set(part.stream().map(ChangedFile::path).toList(), probe),
              job.event(),
              part);
      if (probe && run.readStdin()) {
        queueEach(part, eventForOneFile(), queue);
        continue;
      }
      results.add(
          new Result(check.id(), null, run.outcome(), Duration.ofNanos(System.nanoTime() - start)));
      if (inputs.takesOneFile() && alsoTakesFiles() && run.outcome() instanceof Outcome.Passed) {
        queueEach(part, eventForOneFile(), queue);
      }
    }
    return results;
  }

  /** The time limit is the check's, over all its steps. */
  private Steps runSteps(ShellInput input, Event event, List<ChangedFile> subjects) {
    Duration limit = context.timeout(check);
    Duration left = limit;
    boolean readStdin = false;
    List<Finding> warnings = new ArrayList<>();
    Outcome listed = null;
    for (Method.Step step : shell.steps()) {
      ShellStep runner = new ShellStep(check, shell, step, event, limit);
      long start = System.nanoTime();
      ShellStep.Run run = runner.run(input, left, context);
      left = left.minusNanos(System.nanoTime() - start);
      readStdin |= run.readStdin();
      List<ChangedFile> changed = input.isSet() ? job.subjects() : subjects;
      // A set whose command read stdin is run again on each file, so this run decides nothing.
      Outcome outcome =
          input.isSet() && run.readStdin()
              ? run.outcome()
              : new Baseline(runner, input, changed, context).judge(run);
      switch (outcome) {
        case Outcome.Passed(List<Finding> more) -> warnings.addAll(more);
        case Outcome.Listed _ -> listed = outcome;
        default -> {
          return new Steps(worded(outcome, step), readStdin);
        }
      }
    }
    return new Steps(listed != null ? listed : new Outcome.Passed(warnings), readStdin);
  }

  private Outcome worded(Outcome outcome, Method.Step step) {
    if (!(outcome instanceof Outcome.Blocked blocked)) {
      return outcome;
    }
    String silent = check.id() + (step.name() == null ? "" : " › " + step.name()) + " blocked";
    String message =
        Outcomes.withAdvice(blocked.message().isEmpty() ? silent : blocked.message(), check);
    return context.midWork() && check.deferral().everything()
        ? new Outcome.Deferred(message, blocked.findings())
        : new Outcome.Blocked(step.name(), message, blocked.findings());
  }

  private boolean alsoTakesFiles() {
    return check.events().contains(Event.WRITE) || check.events().contains(Event.AFTER_WRITE);
  }

  private Event eventForOneFile() {
    return check.events().contains(Event.WRITE) ? Event.WRITE : job.event();
  }

  private static List<ChangedFile> present(List<ChangedFile> subjects) {
    return subjects.stream()
        .filter(subject -> !subject.onDisk() || Files.exists(subject.path()))
        .toList();
  }

  private static List<List<ChangedFile>> split(List<ChangedFile> subjects) {
    List<List<ChangedFile>> parts = new ArrayList<>();
    int from = 0;
    int bytes = 0;
    for (int i = 0; i < subjects.size(); i++) {
      int size = subjects.get(i).path().toString().getBytes(UTF_8).length + 1;
      if (bytes + size > MAX_SET_BYTES) {
        parts.add(subjects.subList(from, i));
        from = i;
        bytes = 0;
      }
      bytes += size;
    }
    parts.add(subjects.subList(from, subjects.size()));
    return parts;
  }
}
