package dev.ironlint.gate;

import dev.ironlint.agent.Ability;
import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.gate.message.AgentMessages;
import dev.ironlint.gate.message.Notice;
import dev.ironlint.gate.message.Notices;
import dev.ironlint.gate.pipeline.CheckPlan;
import dev.ironlint.gate.pipeline.Pipeline;
import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.gate.pipeline.Stage;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.PendingEdits;
import dev.ironlint.gate.state.RepeatedChanges;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.gate.state.TurnWork;
import dev.ironlint.gate.tree.CommandHints;
import dev.ironlint.gate.tree.OpenCalls;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.guard.protect.ProtectGuard;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.guard.self.ShellGuard;
import dev.ironlint.guard.self.ShellReview;
import dev.ironlint.guard.self.attempts.ForgeCommits;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Meaning;
import dev.ironlint.policy.Policy;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A tool call has yet to run: it is judged if its result is known, and otherwise watched. */
record BeforeCall(HookContext context, ToolCall call) {
  Decision judge() {
    return switch (call.action()) {
      case ToolCall.EditFiles(Edit edit, boolean staleDisk) -> judgeEditTool(edit, staleDisk);
      case ToolCall.RunShell shell -> judgeCommand(shell);
      case ToolCall.Opaque opaque -> judgeOtherTool(opaque);
      case ToolCall.Harmless() -> Decision.silence();
    };
  }

  private Decision judgeOtherTool(ToolCall.Opaque opaque) {
    Optional<String> refusal = ForgeCommits.refusalOfTool(opaque.tool());
    if (refusal.isPresent() && protectsItself() && context.sessionPolicy().isPresent()) {
      return refuseCall(SelfProtection.NAME, refusal.get(), context.sessionPolicy());
    }
    noteStart();
    context
        .watcher()
        .before(call, opaque.places(), CommandHints.ofPaths(opaque.mentioned()), false);
    return Decision.silence();
  }

  private Decision judgeEditTool(Edit edit, boolean staleDisk) {
    // Looking up the files' policy first mostly finds the session's on the way.
    List<Path> targets = edit.targets().stream().map(RealPaths::of).toList();
    targets.forEach(context.policies()::governingFile);
    noteStart();
    if (!staleDisk) {
      return judgeEdit(edit, targets, false);
    }
    new OpenCalls(context.turn()).forget(call);
    return context
        .caches()
        .turnLock()
        .pass(context.turn().directory(), () -> judgeEdit(edit, targets, true));
  }

  private Decision judgeCommand(ToolCall.RunShell shell) {
    ShellReview review =
        shell.lasting()
            ? ShellGuard.reviewInLastingShell(
                shell.command(), shell.directory(), context.invocation())
            : ShellGuard.review(shell.command(), shell.directory(), context.invocation());
    String refusal = review.refusal();
    if (refusal != null && protectsItself()) {
      Optional<PolicyStatus> status =
          review.directories().stream()
              .flatMap(place -> context.policies().governing(place).stream())
              .findFirst()
              .or(context::sessionPolicy);
      // Where no policy applies, git hooks and agents' settings are none of IronLint's business.
      if (status.isPresent() || shell.command().contains("ironlint")) {
        return refuseCall(SelfProtection.NAME, refusal, status);
      }
    }
    if (review.readOnly()) {
      return Decision.silence();
    }
    for (Path place : review.directories()) {
      Optional<PolicyStatus> status = context.policies().governing(place);
      Optional<String> touched =
          status.flatMap(one -> new ProtectGuard(PolicyLookup.inForce(one)).refusal(review));
      if (touched.isPresent()) {
        return refuseCall(ProtectGuard.NAME, touched.get(), status);
      }
    }
    noteStart();
    Edit writes = review.knownWrites();
    Decision decision =
        writes == null
            ? Decision.silence()
            : judgeEdit(writes, writes.targets().stream().map(RealPaths::of).toList(), false);
    if (!(decision instanceof Decision.Refuse)) {
      CommandHints hints = CommandHints.ofCommand(shell.command(), review.restoresFiles());
      context
          .watcher()
          .before(call, review.directories(), hints, shell.background() || review.background());
    }
    return decision;
  }

  private Decision refuseCall(String guard, String reason, Optional<PolicyStatus> status) {
    Policy policy =
        status
            .map(PolicyLookup::inForce)
            .orElse(Policy.guardsOnly(context.event().directory().resolve(Policy.FILE_NAME)));
    Result refusal =
        new Result(
            new Source.Guard(guard),
            null,
            new Outcome.Blocked(null, reason, List.of()),
            Duration.ZERO,
            null);
    List<PolicyVerdict> verdicts =
        List.of(new PolicyVerdict(policy, List.of(), List.of(refusal), List.of()));
    return context
        .messages(Stage.BEFORE_WRITE)
        .decide(verdicts, context.debts().publish(verdicts, Event.WRITE));
  }

  /** Works out what an edit would write. With a stale disk, approved edits may not have landed. */
  private Decision judgeEdit(Edit edit, List<Path> targets, boolean staleDisk) {
    PolicyLookup policies = withProtected(targets);
    if (targets.stream().noneMatch(file -> policies.governingFile(file).isPresent())) {
      return Decision.silence();
    }
    PendingEdits pending = new PendingEdits(context.turn());
    Rebuilt rebuilt = edit.applyTo(staleDisk ? pending : FileView.disk());
    if (staleDisk && rebuilt instanceof Rebuilt.Rejected) {
      // The edit that was approved earlier may have been turned down by the person.
      rebuilt = edit.applyTo(FileView.disk());
    }
    if (rebuilt instanceof Rebuilt.Exact(List<FileChange> spelled)) {
      List<FileChange> changes = spelled.stream().map(FileChange::underRealName).toList();
      Decision decision = judgeChanges(changes, policies);
      if (staleDisk && !decision.objects()) {
        changes.forEach(pending::add);
      }
      return decision;
    }
    // The real file is checked once the edit has landed.
    Map<Path, TrackedFile> records =
        records(
            targets.stream()
                .map(file -> new FileChange(file, Disk.read(file).orElse(null), null))
                .toList());
    List<PolicyVerdict> verdicts =
        rebuilt instanceof Rebuilt.Unknown(String reason) && !isShell()
            ? context.pipeline(policies).runBlind(targets, reason)
            : List.of();
    return conclude(verdicts, records, Map.of());
  }

  private Decision judgeChanges(List<FileChange> changes, PolicyLookup policies) {
    Map<Path, TrackedFile> records = records(changes);
    List<ChangedFile> files = new ArrayList<>();
    for (FileChange change : changes) {
      Content previous = Content.of(change.before());
      Content current = Content.of(change.after());
      TrackedFile tracked = records.get(change.path());
      // The baseline is rebuilt from the file as it is, and not as it is proposed.
      Content baseline =
          tracked == null
              ? previous
              : context
                  .baselines()
                  .content(
                      tracked.versions().baseline(),
                      change.path(),
                      change.before() == null ? current : previous);
      files.add(
          new ChangedFile(
              change.path(),
              baseline,
              previous,
              current,
              tracked == null ? change.movedFrom() : tracked.versions().movedFrom(),
              false));
    }
    TurnWork work =
        TurnWork.of(
            context.baselines(),
            records,
            false,
            context.event().agent().has(Ability.EDITS_BY_PATCH));
    List<PolicyVerdict> verdicts = context.pipeline(policies).run(Stage.BEFORE_WRITE, files, work);
    return conclude(
        isShell() ? withoutIgnored(verdicts, records) : verdicts,
        records,
        FileChange.byPath(changes));
  }

  /** Logs the verdicts, saves each file's record, and words the answer. */
  private Decision conclude(
      List<PolicyVerdict> verdicts, Map<Path, TrackedFile> records, Map<Path, FileChange> changes) {
    Debts debts = context.debts();
    AgentMessages messages = context.messages(Stage.BEFORE_WRITE);
    List<Notice> notices = new ArrayList<>(debts.publish(verdicts, Event.WRITE));
    List<AgentMessages.Failure> failures = messages.failures(verdicts);
    boolean refused = !failures.isEmpty();
    boolean hearsNow = context.event().agent().has(Ability.HEARS_NOTES_BEFORE_CALL);
    Map<Path, TrackedFile> unjudged = new HashMap<>(records);
    for (PolicyVerdict verdict : verdicts) {
      Map<Path, List<Result>> byFile = Debts.byFile(verdict);
      for (ChangedFile file : verdict.files()) {
        TrackedFile tracked = unjudged.remove(file.path());
        List<Result> results = byFile.getOrDefault(file.path(), List.of());
        if (tracked != null && refused) {
          debts.refuse(tracked, results);
        } else if (tracked != null) {
          FileChange change = changes.get(file.path());
          List<Notice> said =
              change != null && needsApproval(change)
                  ? Notices.policyChange(file.path())
                  : List.of(Notices.forAgent(messages.note(verdict, results)));
          said.stream().filter(notice -> hearsNow || !notice.forAgent()).forEach(notices::add);
          debts.approve(
              tracked,
              change == null ? "" : Fingerprint.of(change.after()),
              verdict,
              results,
              hearsNow ? "" : said.getFirst().text());
        }
      }
    }
    unjudged.values().forEach(tracked -> debts.refuse(tracked, List.of()));
    if (!refused) {
      changes.values().stream()
          .filter(change -> !records.containsKey(change.path()) && needsApproval(change))
          .forEach(change -> notices.addAll(Notices.policyChange(change.path())));
    }
    Decision decision = messages.decide(verdicts, notices);
    return refused && debts.asksAbout(verdicts, failures, call, context.event())
        ? messages.ask(verdicts, decision)
        : decision;
  }

  /** The records of those files that a project's policy governs. */
  private Map<Path, TrackedFile> records(List<FileChange> changes) {
    Map<Path, FileChange> together = FileChange.byPath(changes);
    Map<Path, TrackedFile> records = new LinkedHashMap<>();
    for (FileChange change : changes) {
      context
          .policies()
          .rootOf(change.path())
          .ifPresent(
              root ->
                  records.put(change.path(), context.baselines().before(change, together, root)));
    }
    return records;
  }

  /** A shell command's write to an ignored file would not count afterwards, so it does not now. */
  private List<PolicyVerdict> withoutIgnored(
      List<PolicyVerdict> verdicts, Map<Path, TrackedFile> records) {
    List<PolicyVerdict> kept = new ArrayList<>();
    for (PolicyVerdict verdict : verdicts) {
      boolean clean =
          verdict.results().stream().allMatch(result -> result.outcome().text().isEmpty());
      Set<Path> ignored =
          clean
              ? new HashSet<>()
              : new HashSet<>(
                  ProjectFiles.ignoredAmong(
                      verdict.files().stream().map(ChangedFile::path).toList(),
                      verdict.policy().root(),
                      context.invocation()));
      records.keySet().removeAll(ignored);
      kept.add(
          verdict.keeping(
              result ->
                  !(result.source() instanceof Source.Check && ignored.contains(result.file()))));
    }
    return kept;
  }

  /**
   * Outside any project only the guards run, and only on IronLint's own files, or on the gate's
   * switches and the files that the session's policy extends.
   */
  private PolicyLookup withProtected(List<Path> targets) {
    Map<Path, PolicyStatus> outside = new HashMap<>();
    for (Path file : targets) {
      boolean guarded =
          context.policies().governingFile(file).isEmpty()
              && protectsItself()
              && (isPolicySource(file)
                  || (SelfProtection.concerns(file, context.invocation())
                      && (file.toString().contains("ironlint")
                          || context.sessionPolicy().isPresent())));
      if (guarded) {
        outside.put(
            RealPaths.parent(file),
            new PolicyStatus.Trusted(
                TrustedPolicy.builtIn(Policy.guardsOnly(file.resolveSibling(Policy.FILE_NAME)))));
      }
    }
    return directory ->
        context
            .policies()
            .governing(directory)
            .or(() -> Optional.ofNullable(outside.get(directory)));
  }

  /** A comment in a policy file needs none. In a script, every byte counts. */
  private boolean needsApproval(FileChange change) {
    Path file = change.path();
    return isPolicySource(file)
        && (change.before() == null
            || change.after() == null
            || (context.sessionPolicy().orElse(null)
                    instanceof PolicyStatus.Trusted(TrustedPolicy trusted)
                && trusted.scripts().containsKey(file))
            || !Meaning.isKept(file, change.before(), change.after()));
  }

  /** Whether an approval covers the file. */
  private boolean isPolicySource(Path file) {
    return protectsItself()
        && (context
                .policies()
                .governingFile(file)
                .filter(
                    status ->
                        status instanceof PolicyStatus.Trusted
                            && CheckPlan.isPolicyFile(
                                RealPaths.relative(RealPaths.parent(status.file()), file)))
                .isPresent()
            || (context.sessionPolicy().orElse(null)
                    instanceof PolicyStatus.Trusted(TrustedPolicy trusted)
                && trusted.sources().contains(file)));
  }

  private boolean protectsItself() {
    return context.profile().guards().test(SelfProtection.NAME);
  }

  private boolean isShell() {
    return call.action() instanceof ToolCall.RunShell;
  }

  /** Marks the start of a call that can change something. */
  private void noteStart() {
    if (call.id().isEmpty()) {
      new RepeatedChanges(context.turn().folder(), context.invocation().environment())
          .withdrawFromUnnamedCall();
    }
    if (context.profile().keepsDebts()) {
      context
          .sessionPolicy()
          .ifPresent(
              status -> {
                context.settings().remember(status.file());
                new OpenCalls(context.turn()).noteStart(context.event());
                if (status instanceof PolicyStatus.Trusted(TrustedPolicy trusted)
                    && Pipeline.wantsBaseRevision(trusted)
                    && !(call.action() instanceof ToolCall.EditFiles)) {
                  // The call may commit, and its commits are part of the turn.
                  TurnWork.baseRevision(
                      trusted.policy().root(), context.turn().folder(), context.invocation());
                }
              });
    }
  }
}
