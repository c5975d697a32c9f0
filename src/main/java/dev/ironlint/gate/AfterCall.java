package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.gate.message.AgentMessages;
import dev.ironlint.gate.message.Excerpts;
import dev.ironlint.gate.message.Notice;
import dev.ironlint.gate.message.Notices;
import dev.ironlint.gate.pipeline.EarlierWork;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.gate.pipeline.Stage;
import dev.ironlint.gate.state.Baselines;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.PendingEdits;
import dev.ironlint.gate.state.StoredChange;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.state.TurnWork;
import dev.ironlint.gate.tree.CallChanges;
import dev.ironlint.gate.tree.CommandHints;
import dev.ironlint.guard.self.ShellGuard;
import dev.ironlint.guard.self.ShellReview;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import dev.ironlint.text.Bytes;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A tool call is over: finds what it changed, and has that judged. */
record AfterCall(HookContext context, ToolCall call) {
  /** About one call in so many drops the contents that no record names any more. */
  private static final int CALLS_PER_SWEEP = 40;

  Decision judge() {
    CallChanges changes;
    switch (call.action()) {
      case ToolCall.EditFiles files -> changes = ofEdit(files.edit());
      case ToolCall.RunShell shell -> {
        ShellReview review =
            ShellGuard.review(shell.command(), shell.directory(), context.invocation());
        if (review.readOnly()) {
          return Decision.silence();
        }
        changes =
            context
                .watcher()
                .after(
                    call,
                    review.directories(),
                    CommandHints.ofCommand(shell.command(), review.restoresFiles()));
        changes.notices.addAll(context.settings().compare());
      }
      case ToolCall.Opaque opaque -> {
        changes =
            context
                .watcher()
                .after(call, opaque.places(), CommandHints.ofPaths(opaque.mentioned()));
        changes.notices.addAll(context.settings().compare());
      }
      case ToolCall.Harmless() -> {
        return Decision.silence();
      }
    }
    if (ThreadLocalRandom.current().nextInt(CALLS_PER_SWEEP) == 0) {
      context.turn().sweep();
    }
    changes.notices.addAll(context.debts().grantAnswered(call.id()));
    return judge(changes);
  }

  private CallChanges ofEdit(Edit edit) {
    Baselines baselines = context.baselines();
    CallChanges changes = new CallChanges();
    for (Path target : edit.targets()) {
      Path file = RealPaths.of(target);
      for (Path root : context.policies().rootOf(file).stream().toList()) {
        Bytes content = Disk.read(file).orElse(null);
        TrackedFile known =
            context
                .turn()
                .tracked(file)
                .orElseGet(
                    () ->
                        baselines.first(
                            file, root, baselines.versions().atHead(file).orElse(null)));
        // Content that is as it was approved is not shown to the guards again.
        boolean expected = known.review().judged().equals(Fingerprint.of(content));
        Bytes previous =
            expected
                ? content
                : baselines.versions().restore(known.versions().seen(), file, Content.of(content));
        context.turn().enrol();
        context.turn().save(baselines.written(known, content).guessed(false));
        changes.landed.put(file, new FileChange(file, previous, content));
        new PendingEdits(context.turn()).settle(file);
      }
    }
    return changes;
  }

  private Decision judge(CallChanges changes) {
    TurnState turn = context.turn();
    turn.flush();
    Map<Path, TrackedFile> records = new LinkedHashMap<>();
    List<ChangedFile> files = new ArrayList<>();
    List<Notice> notices = changes.notices;
    for (FileChange change : changes.landed.values()) {
      for (TrackedFile tracked : turn.tracked(change.path()).stream().toList()) {
        records.put(tracked.file(), tracked);
        // A file that is as the agent found it is not the agent's, whatever is wrong with it.
        if (tracked.isChanged() || (tracked.isJudged() && !tracked.isFollowedUp())) {
          Content current =
              tracked.versions().seen().is(change.after())
                  ? Content.of(change.after())
                  : Content.of(Disk.read(tracked.file()).orElse(null));
          files.add(
              context.baselines().changed(tracked, Content.of(change.before()), current, true));
          notices.add(Notices.forAgent(tracked.isJudged() ? tracked.review().note() : ""));
        }
      }
    }
    Debts debts = context.debts();
    AgentMessages messages = context.messages(Stage.AFTER_WRITE);
    List<PolicyVerdict> verdicts =
        new ArrayList<>(
            context
                .pipeline(context.policies())
                .run(
                    Stage.AFTER_WRITE,
                    files,
                    TurnWork.of(context.baselines(), records, true, false)));
    for (PolicyVerdict verdict : verdicts) {
      prepareTheStop(verdict);
      Excerpts excerpts = new Excerpts(verdict, context.invocation().environment());
      notices.add(
          Notices.forAgent(
              messages.note(
                  verdict,
                  verdict.results().stream()
                      .filter(result -> !wasHeard(result, records.get(result.file()), excerpts))
                      .toList())));
    }
    notices.addAll(messages.aboutAuthors(verdicts, records));
    debts.settle(records.values(), verdicts, false);
    changes.stored.stream()
        .flatMap(file -> turn.tracked(file).stream())
        .filter(TrackedFile::isChanged)
        .forEach(tracked -> turn.keep(StoredChange.of(tracked, false)));
    List<PolicyVerdict> offDisk = judgeOffDisk(context, changes.offDisk);
    for (PolicyVerdict verdict : offDisk) {
      verdict.results().stream()
          .filter(result -> result.outcome() instanceof Outcome.Blocked)
          .forEach(result -> notices.add(Notices.offDisk(messages.nameOf(result.file()))));
    }
    verdicts.addAll(offDisk);
    notices.addAll(debts.publish(verdicts, Event.AFTER_WRITE));
    return messages.decide(verdicts, notices);
  }

  private void prepareTheStop(PolicyVerdict verdict) {
    if (context.policies().governing(verdict.policy().root()).orElse(null)
        instanceof PolicyStatus.Trusted(TrustedPolicy trusted)) {
      List<Path> files = verdict.files().stream().map(ChangedFile::path).toList();
      context.caches().linters().follow(trusted.policy(), files, context.invocation());
    }
  }

  /** Whether a guard only repeats what it let wait before the write. */
  private static boolean wasHeard(Result result, @Nullable TrackedFile tracked, Excerpts excerpts) {
    return result.isGuards()
        && tracked != null
        && tracked.isJudged()
        && tracked.debts().stream().anyMatch(debt -> debt.excerpt().equals(excerpts.of(result)));
  }

  /** Judges what was written into commits and stashes only, and keeps it in case it comes back. */
  static List<PolicyVerdict> judgeOffDisk(HookContext context, List<FileChange> changes) {
    List<ChangedFile> files = ChangedFile.allOffDisk(changes);
    List<PolicyVerdict> verdicts =
        context.pipeline(context.policies()).run(Stage.OFF_DISK, files, new EarlierWork.None());
    context.debts().store(changes, verdicts);
    return verdicts;
  }
}
