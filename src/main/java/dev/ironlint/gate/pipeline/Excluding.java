package dev.ironlint.gate.pipeline;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Guard;
import dev.ironlint.guard.Objection;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;

/**
 * A guard that is not shown the files under `guards.exclude`. To it, a file that moves there is
 * deleted, and one that comes from there is new.
 */
record Excluding(Guard guard, Policy policy) implements Guard {
  static Guard around(Guard guard, Policy policy) {
    return policy.guards().exclude().isEmpty() ? guard : new Excluding(guard, policy);
  }

  @Override
  public String id() {
    return guard.id();
  }

  @Override
  public boolean watches(Path file) {
    return !isExcluded(file) && guard.watches(file);
  }

  @Override
  public boolean reads(Path file, Bytes content) {
    return guard.reads(file, content);
  }

  @Override
  public boolean pinsOnAnyFile() {
    return guard.pinsOnAnyFile();
  }

  @Override
  public List<Objection> review(ChangeSet set) {
    List<FileChange> shown =
        set.changes().stream()
            .filter(change -> !isExcluded(change.path()))
            .map(this::withoutExcludedOrigin)
            .toList();
    return shown.isEmpty() ? List.of() : guard.review(set.with(shown));
  }

  private FileChange withoutExcludedOrigin(FileChange change) {
    return change.movedFrom() != null && isExcluded(change.movedFrom())
        ? new FileChange(change.path(), change.before(), change.after())
        : change;
  }

  private boolean isExcluded(Path file) {
    return file.startsWith(policy.root())
        && policy.guards().excludes(policy.root().relativize(file).toString());
  }
}
