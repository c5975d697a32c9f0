package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.TurnState;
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
record PendingEdits(TurnState ledger) implements FileView {
  /** The hooks of one batch follow each other closely. An older approval was never carried out. */
  private static final Duration BATCH = Duration.ofSeconds(30);

  @Override
  public Optional<Bytes> read(Path path) {
    Path file = RealPaths.of(path);
    Optional<Bytes> onDisk = Disk.read(file);
    boolean recent =
        System.currentTimeMillis() - ledger.folder().writtenAt(name(file)) < BATCH.toMillis();
    boolean waiting =
        recent
            && ledger
                .folder()
                .read(name(file))
                .filter(record -> record.string("over").equals(Fingerprint.of(onDisk.orElse(null))))
                .isPresent();
    return waiting ? ledger.kept(TurnState.Version.PENDING, file) : onDisk;
  }

  void add(FileChange change) {
    ledger.drop(TurnState.Version.PENDING, change.path());
    if (change.after() != null) {
      ledger.keep(TurnState.Version.PENDING, change.path(), change.after());
    }
    ledger
        .folder()
        .write(
            name(change.path()),
            Json.object("over", Fingerprint.of(Disk.read(change.path()).orElse(null))));
  }

  void settle(Path file) {
    ledger.folder().remove(name(file));
  }

  private static String name(Path file) {
    return "batch-" + Fingerprint.key(file);
  }
}
