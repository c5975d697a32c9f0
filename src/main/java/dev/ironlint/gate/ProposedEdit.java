package dev.ironlint.gate;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.RunContext;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out what an edit would write, and judges that before it lands. */
final class ProposedEdit {
  private final HookContext hearing;
  private final boolean byShell;
  private final List<Runnable> onPassing = new ArrayList<>();

  ProposedEdit(HookContext hearing, boolean byShell) {
    this.hearing = hearing;
    this.byShell = byShell;
  }

  void judge(Edit edit, boolean staleDisk) {
    List<Path> targets = edit.targets().stream().map(RealPaths::of).toList();
    if (targets.stream()
        .noneMatch(file -> hearing.governingFile(file).isPresent() || isProtected(file))) {
      return;
    }
    PendingEdits pending = new PendingEdits(hearing.ledger);
    Rebuilt rebuilt = edit.applyTo(staleDisk ? pending : FileView.disk());
    if (staleDisk && rebuilt instanceof Rebuilt.Rejected) {
      // The edit that was approved earlier may have been turned down by the person.
      rebuilt = edit.applyTo(FileView.disk());
    }
    switch (rebuilt) {
      case Rebuilt.Exact(List<FileChange> spelled) -> {
        List<FileChange> changes = spelled.stream().map(FileChange::underRealName).toList();
        judgeChanges(changes);
        if (staleDisk) {
          onPassing.add(() -> changes.forEach(pending::add));
        }
      }
      case Rebuilt.Unknown(String reason) when !byShell ->
          new UnknownEdit(hearing, reason).judge(targets, this::isProtected);
      default -> new UnknownEdit(hearing, "").remember(targets);
    }
    if (hearing.answer.complaints().isEmpty()) {
      onPassing.forEach(Runnable::run);
    }
  }

  private void judgeChanges(List<FileChange> changes) {
    for (FileChange change : changes) {
      if (hearing.governingFile(change.path()).isEmpty() && isProtected(change.path())) {
        Path nowhere = change.path().resolveSibling(Policy.FILE_NAME);
        PolicyStatus standing =
            hearing.governingSession().orElse(new PolicyStatus.Untrusted(nowhere, "", Set.of()));
        GuardHearing guards = new GuardHearing(hearing, standing);
        guards.voice(guards.review(List.of(change), Set.of()));
      }
    }
    Map<Path, FileChange> together = FileChange.byPath(changes);
    for (PolicyGroup<FileChange> docket : hearing.dockets(changes, FileChange::path)) {
      GuardHearing guards = new GuardHearing(hearing, docket.standing());
      Map<Path, TrackedFile> touches = new LinkedHashMap<>();
      for (FileChange change : docket.items()) {
        TrackedFile touch =
            hearing.baselines.touch(change, together, docket.root(), System.currentTimeMillis());
        guards.acceptIfAllowed(touch, change.before());
        touches.put(change.path(), touch.by(hearing.event.subagent()));
      }
      List<GuardHearing.Upheld> objections = guards.review(docket.items(), Set.of());
      guards.voice(objections);
      switch (docket.standing()) {
        case PolicyStatus.Trusted(TrustedPolicy trusted) -> {
          Set<Path> objectedTo =
              objections.stream().map(each -> each.objection().file()).collect(Collectors.toSet());
          runChecks(trusted, docket.items(), touches, objectedTo);
        }
        case PolicyStatus.Unusable unusable ->
            new UnusablePolicy(hearing, unusable).refuseEdits(touches.keySet());
      }
    }
  }

  private void runChecks(
      TrustedPolicy trusted,
      List<FileChange> changes,
      Map<Path, TrackedFile> touches,
      Set<Path> objectedTo) {
    Policy policy = trusted.policy();
    List<ChangedFile> subjects = new ArrayList<>();
    Set<Path> unapproved = new HashSet<>(objectedTo);
    for (FileChange change : changes) {
      TrackedFile touch = Objects.requireNonNull(touches.get(change.path()));
      if (change.after() != null) {
        subjects.add(hearing.baselines.subject(touch, change.after(), false));
      }
      if (touch.owes(SelfProtection.NAME::equals)) {
        unapproved.add(change.path());
      }
    }
    List<CheckJob> assignments =
        PolicyGroup.assign(policy, PolicyGroup.on(Event.WRITE), Event.WRITE, subjects);
    List<Result> results;
    try (ProposedManifest manifest = ProposedManifest.of(subjects, assignments, trusted, hearing)) {
      RunContext conditions =
          new RunContext(
              trusted,
              policy.root(),
              true,
              manifest.variables(),
              unapproved,
              List::of,
              hearing.invocation);
      Deferrals reprieve = new Deferrals(hearing, trusted, conditions);
      results =
          hearing.run(trusted, assignments, conditions).stream()
              .map(result -> reprieve.spare(result, assignments, touches))
              .toList();
    }
    Ruling ruling =
        new Ruling(
            hearing, policy, byShell ? withoutIgnored(results, policy.root(), touches) : results);
    ruling.deliver(Event.WRITE, subjects.stream().map(ChangedFile::path).toList());
    boolean refused = !hearing.answer.complaints().isEmpty();
    for (FileChange change : changes) {
      TrackedFile touch = touches.get(change.path());
      if (touch != null && refused) {
        hearing.ledger.save(touch);
      } else if (touch != null) {
        approve(change, touch, ruling);
      }
    }
  }

  private void approve(FileChange change, TrackedFile touch, Ruling ruling) {
    String note = ruling.note(change.path());
    if (PolicyGroup.isPolicyFile(RealPaths.relative(touch.root(), change.path()))
        && !hearing.isOxlintGuard()) {
      note =
          "IronLint: this changes the policy. Other edits will be refused until the user has reviewed it and run `ironlint trust`.";
      hearing.answer.tellPerson(
          "The agent is changing IronLint's policy in "
              + Printable.line(change.path().toString())
              + ". Review it, then run `ironlint trust`.");
    }
    // The others get the note with the call's result, which is when their model first reads on.
    boolean hearsNow =
        hearing.event.agent() == Agent.CLAUDE_CODE || hearing.event.agent() == Agent.CODEX;
    hearing.answer.note(hearsNow ? note : "");
    hearing.ledger.save(
        touch.judged(
            Fingerprint.of(change.after()),
            ruling.debts(change.path(), touch.debts()),
            hearsNow ? "" : note));
  }

  /** A shell command's write to an ignored file would not count afterwards, so it does not now. */
  private List<Result> withoutIgnored(
      List<Result> results, Path root, Map<Path, TrackedFile> touches) {
    if (results.stream().allMatch(result -> result.outcome().text().isEmpty())) {
      return results;
    }
    Set<Path> ignored = ProjectFiles.ignoredAmong(touches.keySet(), root, hearing.invocation);
    touches.keySet().removeAll(ignored);
    return results.stream().filter(result -> !ignored.contains(result.file())).toList();
  }

  /**
   * Outside any project, only IronLint's own files are guarded, unless the session has a policy.
   */
  private boolean isProtected(Path file) {
    return !hearing.isOxlintGuard()
        && SelfProtection.concerns(file, hearing.invocation)
        && (file.toString().contains("ironlint") || hearing.governingSession().isPresent());
  }
}
