package dev.ironlint.check;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.text.Bytes;
import dev.ironlint.trust.ShellInputs;
import dev.ironlint.verdict.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** `baseline: true`: runs a step that failed on the old content too. */
record Baseline(ShellStep step, ShellInputs inputs, RunContext context) {
  /** The step's block, less what it also said before; in doubt, all of it. */
  Outcome leaveOnlyNew(ShellRun now, ShellInput input, List<ChangedFile> subjects) {
    if (!(now.outcome() instanceof Outcome.Blocked blocked)
        || now.cut()
        || subjects.stream().allMatch(subject -> subject.baseline().bytes().isEmpty())) {
      return now.outcome();
    }
    boolean namesItsInput = now.readStdin() || inputs.takesOneFile() || inputs.takesSet();
    ShellRun before =
        !input.isSet() && namesItsInput
            ? onOldContent(subjects.getFirst(), now.readStdin())
            : inOldProject(input, subjects);
    if (!(before.outcome() instanceof Outcome.Blocked old)) {
      return blocked;
    }
    return NewOutput.between(old.message(), blocked.message())
        .<Outcome>map(added -> new Outcome.Blocked(blocked.step(), added, List.of()))
        .orElse(Outcome.Passed.CLEAN);
  }

  private ShellRun onOldContent(ChangedFile subject, boolean readsStdin) {
    Bytes old = subject.baseline().bytes();
    try (ShellInput input =
        readsStdin || inputs.tmpfile() || !inputs.namesRealFile()
            ? ShellInput.file(subject.path(), old, false, inputs, context)
            : ShellInput.standIn(subject.path(), old, context)) {
      return step.run(input, step.limit(), context);
    }
  }

  /** A check that finds its own files needs a whole project as it was. */
  private ShellRun inOldProject(ShellInput input, List<ChangedFile> subjects) {
    Map<Path, Bytes> old = new HashMap<>();
    subjects.forEach(subject -> old.put(subject.path(), subject.baseline().bytes()));
    try (ProjectCopy copy = ProjectCopy.ofWorkingTree(context.root(), old, context.invocation())) {
      List<Path> files =
          input.files().stream().map(copy::counterpart).filter(Files::exists).toList();
      RunContext there = context.movedTo(copy.counterpart(context.root()));
      if (input.isSet()) {
        return step.run(ShellInput.set(files, false), step.limit(), there);
      }
      Path file = subjects.getFirst().path();
      try (ShellInput one =
          ShellInput.file(
              copy.counterpart(file), old.getOrDefault(file, Bytes.EMPTY), true, inputs, there)) {
        return step.run(one, step.limit(), there);
      }
    }
  }
}
