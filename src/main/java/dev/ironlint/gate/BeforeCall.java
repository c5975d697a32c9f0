package dev.ironlint.gate;

import dev.ironlint.change.Edit;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.gate.tree.CommandHints;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.guard.self.ShellGuard;
import dev.ironlint.guard.self.ShellReview;
import dev.ironlint.os.RealPaths;
import dev.ironlint.trust.PolicyStatus;
import java.util.List;
import java.util.Optional;

/** The first moment: a tool call that has yet to run is judged, or else watched. */
record BeforeCall(HookContext hearing, ToolCall call) {
  void judge() {
    switch (call.action()) {
      case ToolCall.EditFiles(Edit edit, boolean staleDisk) -> judgeEdit(edit, staleDisk);
      case ToolCall.RunShell shell -> judgeCommand(shell);
      case ToolCall.Opaque opaque -> {
        noteStart();
        new CommandWatcher(hearing)
            .before(call, opaque.places(), CommandHints.ofPaths(opaque.mentioned()), false);
      }
      case ToolCall.Harmless() -> {}
    }
  }

  private void judgeEdit(Edit edit, boolean staleDisk) {
    // Looking up the files' policy first mostly finds the session's on the way.
    edit.targets().forEach(file -> hearing.governingFile(RealPaths.of(file)));
    noteStart();
    Runnable judge = () -> new ProposedEdit(hearing, false).judge(edit, staleDisk);
    if (staleDisk) {
      new OpenCalls(hearing.ledger).forget(call);
      hearing.caches.turnLock().pass(hearing.ledger.directory(), judge);
    } else {
      judge.run();
    }
  }

  private void judgeCommand(ToolCall.RunShell shell) {
    ShellReview review =
        shell.lasting()
            ? ShellGuard.reviewInLastingShell(
                shell.command(), shell.directory(), hearing.invocation)
            : ShellGuard.review(shell.command(), shell.directory(), hearing.invocation);
    if (refuses(shell, review) || review.readOnly()) {
      return;
    }
    noteStart();
    if (review.knownWrites() != null) {
      new ProposedEdit(hearing, true).judge(review.knownWrites(), false);
    }
    if (hearing.answer.complaints().isEmpty()) {
      CommandHints clues = CommandHints.ofCommand(shell.command(), review.restoresFiles());
      new CommandWatcher(hearing)
          .before(call, review.directories(), clues, shell.background() || review.background());
    }
  }

  private boolean refuses(ToolCall.RunShell shell, ShellReview review) {
    String refusal = review.refusal();
    if (refusal == null || hearing.isOxlintGuard()) {
      return false;
    }
    Optional<PolicyStatus> standing =
        review.directories().stream()
            .flatMap(place -> hearing.rulebook.governing(place).stream())
            .findFirst()
            .or(hearing::governingSession);
    // Where no policy applies, git hooks and agents' settings are none of IronLint's business.
    if (standing.isEmpty() && !shell.command().contains("ironlint")) {
      return false;
    }
    hearing.answer.object(new Complaint(SelfProtection.NAME, "", refusal, ""));
    if (standing.isPresent()) {
      LogEntries chronicle = new GuardHearing(hearing, standing.get()).chronicle();
      hearing.log(
          chronicle.policy().root(),
          List.of(chronicle.refusal(SelfProtection.NAME, null, refusal)));
    }
    return true;
  }

  /** Marks the start of a call that can change something. */
  private void noteStart() {
    if (!hearing.isOxlintGuard()) {
      hearing
          .governingSession()
          .ifPresent(
              standing -> {
                new HookSettingsWatch(hearing).remember(standing.file());
                new OpenCalls(hearing.ledger).noteStart(hearing.event);
              });
    }
  }
}
