package dev.ironlint.gate;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.tree.CommandHints;
import dev.ironlint.guard.self.ShellGuard;
import dev.ironlint.guard.self.ShellReview;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The second moment: finds what a tool call changed, and has that judged. */
record AfterCall(HookContext hearing, ToolCall call) {
  void judge() {
    CommandWatcher watcher = new CommandWatcher(hearing);
    switch (call.action()) {
      case ToolCall.EditFiles files -> judgeEdit(files.edit());
      case ToolCall.RunShell shell -> {
        ShellReview review =
            ShellGuard.review(shell.command(), shell.directory(), hearing.invocation);
        if (review.readOnly()) {
          return;
        }
        watcher.after(
            call,
            review.directories(),
            CommandHints.ofCommand(shell.command(), review.restoresFiles()));
        new HookSettingsWatch(hearing).compare();
      }
      case ToolCall.Opaque opaque -> {
        watcher.after(call, opaque.places(), CommandHints.ofPaths(opaque.mentioned()));
        new HookSettingsWatch(hearing).compare();
      }
      case ToolCall.Harmless() -> {}
    }
  }

  private void judgeEdit(Edit edit) {
    PendingEdits pending = new PendingEdits(hearing.ledger);
    List<FileChange> changes = new ArrayList<>();
    for (Path target : edit.targets()) {
      Path file = RealPaths.of(target);
      if (hearing.governingFile(file).isPresent()) {
        Bytes content = Disk.read(file).orElse(null);
        boolean expected =
            hearing
                .ledger
                .touch(file)
                .filter(each -> each.judged().equals(Fingerprint.of(content)))
                .isPresent();
        Bytes before = expected ? content : hearing.baselines.of(file);
        changes.add(new FileChange(file, before, content));
        pending.settle(file);
      }
    }
    new LandedChanges(hearing, System.currentTimeMillis()).judge(changes);
  }
}
