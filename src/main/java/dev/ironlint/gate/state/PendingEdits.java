package dev.ironlint.gate.state;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * The disk, as the edits approved a moment ago will leave it: some agents ask about a whole batch
 * first.
 */
public record PendingEdits(TurnState turn) implements FileView {
  /** The hooks of one batch follow each other closely. An older approval was never carried out. */
  private static final Duration BATCH = Duration.ofSeconds(30);

  @Override
  public Optional<Bytes> read(Path path) {
    Path file = RealPaths.of(path);
    Optional<Bytes> onDisk = Disk.read(file);
    if (System.currentTimeMillis() - turn.folder().writtenAt(name(file)) >= BATCH.toMillis()) {
      return onDisk;
    }
    Optional<Json> waiting =
        turn.folder()
            .read(name(file))
            .filter(record -> record.string("over").equals(Fingerprint.of(onDisk.orElse(null))));
    return waiting.isPresent() ? turn.store().content(contentName(file)) : onDisk;
  }

  public void add(FileChange change) {
    turn.store().remove(contentName(change.path()));
    if (change.after() != null) {
      turn.store().write(contentName(change.path()), change.after());
    }
    turn.folder()
        .write(
            name(change.path()),
            Json.object("over", Fingerprint.of(Disk.read(change.path()).orElse(null))));
  }

  public void settle(Path file) {
    if (turn.folder().writtenAt(name(file)) != 0) {
      turn.folder().remove(name(file));
      turn.store().remove(contentName(file));
    }
  }

  private static String contentName(Path file) {
    return "pending-" + Fingerprint.key(file);
  }

  private static String name(Path file) {
    return "batch-" + Fingerprint.key(file);
  }
}
