package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.change.FileChange;
import dev.ironlint.check.CheckRunner;
import dev.ironlint.gate.pipeline.CheckPlan;
import dev.ironlint.gate.pipeline.EarlierWork;
import dev.ironlint.gate.pipeline.Layout;
import dev.ironlint.gate.pipeline.Pipeline;
import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.gate.pipeline.Stage;
import dev.ironlint.gate.state.Baselines;
import dev.ironlint.gate.state.Stamp;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.linter.FixCommand;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Disk;
import dev.ironlint.policy.Check;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * `fix: true`: formats the agent's files when it stops. At any other moment that would make an
 * author's next edit stale.
 */
record LayoutRepair(HookContext context) {
  /**
   * Returns the files that it rewrote, and saves them as the agent's work.
   *
   * @param records the turn's files, which are kept up to date
   */
  Set<Path> run(Map<Path, TrackedFile> records) {
    Set<Path> rewritten = new TreeSet<>();
    for (String id : fixingChecks(records)) {
      // One check at a time, since each must see what the last one wrote.
      Pipeline pipeline =
          new Pipeline(
              context.policies(),
              new CheckPlan(Set.of(id), false, null, false),
              context.caches().linters(),
              CheckRunner.Progress.NONE,
              context.outage(),
              context.invocation());
      List<ChangedFile> files =
          records.values().stream()
              .filter(tracked -> tracked.isChanged() && tracked.versions().seen().exists())
              .filter(tracked -> fixingChecks(tracked).anyMatch(id::equals))
              .map(
                  tracked ->
                      context
                          .baselines()
                          .changed(tracked, Content.UNKNOWN, Content.onDisk(tracked.file()), true))
              .toList();
      for (PolicyVerdict verdict : pipeline.run(Stage.FIX, files, new EarlierWork.None())) {
        Layout layout = new Layout(verdict);
        layout
            .faultyFiles()
            .forEach((check, faulty) -> rewritten.addAll(repair(layout, check, faulty, records)));
      }
    }
    return rewritten;
  }

  /** Linters come first, since sorted imports may need formatting again. */
  private List<String> fixingChecks(Map<Path, TrackedFile> records) {
    return records.values().stream()
        .map(TrackedFile::root)
        .distinct()
        .flatMap(this::fixingChecks)
        .sorted(Comparator.comparing(check -> Specs.of(check).kind() == LinterSpec.Kind.FORMATTER))
        .map(Check::id)
        .distinct()
        .toList();
  }

  private Stream<String> fixingChecks(TrackedFile tracked) {
    return fixingChecks(tracked.root()).map(Check::id);
  }

  private Stream<Check> fixingChecks(Path root) {
    return context.policies().governing(root).stream()
        .flatMap(status -> PolicyLookup.inForce(status).checks().stream())
        .filter(Check::fix);
  }

  private List<Path> repair(
      Layout layout, Check check, List<ChangedFile> faulty, Map<Path, TrackedFile> records) {
    List<ChangedFile> files =
        formattedBefore(
            layout, check, faulty.stream().filter(file -> !isInUse(file.path())).toList());
    Map<Path, Bytes> before = new LinkedHashMap<>();
    files.forEach(
        file -> Disk.read(file.path()).ifPresent(content -> before.put(file.path(), content)));
    try {
      context
          .caches()
          .linters()
          .fixCommands(LintJob.of(check, layout.verdict().policy(), files, context.invocation()))
          .forEach(FixCommand::execute);
    } catch (LinterFailure | Problem failed) {
      // What is still not formatted holds the stop, whose message gives the command.
    }
    List<Path> rewritten = new ArrayList<>();
    before.forEach(
        (file, content) -> {
          Bytes now = Disk.read(file).orElse(null);
          if (!content.equals(now)) {
            Baselines baselines = context.baselines();
            TrackedFile known = Objects.requireNonNull(records.get(file));
            context.turn().save(known);
            TrackedFile repaired =
                baselines.written(
                    baselines.before(new FileChange(file, content, now), Map.of(), known.root()),
                    now);
            context.turn().save(repaired);
            records.put(file, repaired);
            rewritten.add(file);
          }
        });
    return rewritten;
  }

  /**
   * Whether a subagent or another session, in a turn that goes on, has worked on the file since it
   * last changed. An older view is stale anyway, and a session that was killed never ends its turn.
   */
  private boolean isInUse(Path file) {
    long changed = Stamp.of(file).changedMillis();
    return context.baselines().others().get().stream()
        .flatMap(author -> author.trackedSince(file, changed).stream())
        .anyMatch(theirs -> theirs.phase() != TrackedFile.Phase.PAST_ITS_TURN);
  }

  /**
   * A repair must not touch other people's lines. A formatter objects only to files that were
   * formatted, but a linter finds new faults beside old ones, and its command may repair those too.
   */
  private List<ChangedFile> formattedBefore(Layout layout, Check check, List<ChangedFile> files) {
    LinterSpec tool = Specs.of(check);
    if (tool.kind() == LinterSpec.Kind.FORMATTER) {
      return files;
    }
    List<ChangedFile> baselines =
        files.stream()
            .filter(file -> file.baseline().exists())
            .map(file -> ChangedFile.whole(file.path(), file.baseline(), false))
            .toList();
    LintResult old =
        context
            .caches()
            .linters()
            .lint(LintJob.of(check, layout.verdict().policy(), baselines, context.invocation()));
    Set<Path> untidy = new HashSet<>(old.failures().keySet());
    old.findings().stream()
        .filter(each -> each.fails() || tool.isLayout(each.rule()))
        .forEach(each -> untidy.add(each.file()));
    return files.stream().filter(file -> !untidy.contains(file.path())).toList();
  }
}
