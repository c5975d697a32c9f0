package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The files of the agent that is stopping. What turns out not to be its work is forgotten. */
record TurnFiles(HookContext hearing) {
  /** From their baselines to now. */
  List<FileChange> changes() {
    String subagent = hearing.event.subagent();
    List<TrackedFile> touches =
        hearing.ledger.touches().stream()
            .filter(touch -> subagent.isEmpty() || touch.subagent().equals(subagent))
            .toList();
    Set<Path> ignored = ignoredShellWrites(touches);
    List<FileChange> changes = new ArrayList<>();
    for (TrackedFile touch : forgetUnreadable(touches)) {
      Path file = touch.file();
      Bytes content = Disk.read(file).orElse(null);
      if (ignored.contains(file) || Baselines.wasTakenOver(touch, content)) {
        hearing.ledger.forget(file);
      } else {
        changes.add(new FileChange(file, hearing.baselines.of(touch), content));
      }
    }
    return changes;
  }

  /** Returns the others. */
  private List<TrackedFile> forgetUnreadable(List<TrackedFile> touches) {
    List<TrackedFile> readable = hearing.baselines.readable(touches);
    if (readable.size() < touches.size()) {
      Set<Path> lost = new TreeSet<>();
      touches.forEach(touch -> lost.add(touch.file()));
      readable.forEach(touch -> lost.remove(touch.file()));
      lost.forEach(hearing.ledger::forget);
      List<Path> tooLarge =
          lost.stream().filter(file -> file.toFile().length() > Disk.MAX_FILE_BYTES).toList();
      tooLarge.forEach(hearing::tellOfUnread);
      tooLarge.forEach(lost::remove);
      hearing.tellOfLeftOut(lost);
    }
    return readable;
  }

  /** A write that was approved, and that no comparison saw land, may be to an ignored file. */
  private Set<Path> ignoredShellWrites(List<TrackedFile> touches) {
    List<Path> unseen =
        touches.stream()
            .filter(
                touch ->
                    touch.owesNothing()
                        && !touch.judged().isEmpty()
                        && touch.followedUp().isEmpty())
            .map(TrackedFile::file)
            .toList();
    return hearing.dockets(unseen, file -> file).stream()
        .flatMap(
            docket ->
                ProjectFiles.ignoredAmong(docket.items(), docket.root(), hearing.invocation)
                    .stream())
        .collect(Collectors.toSet());
  }
}
