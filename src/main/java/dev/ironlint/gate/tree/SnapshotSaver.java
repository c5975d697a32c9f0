package dev.ironlint.gate.tree;

import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.SavedVersion;
import dev.ironlint.gate.state.SavedVersions;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Saves what a snapshot lists, since git cannot say later what those files were. */
record SnapshotSaver(TurnState turn, SavedVersions versions, OutlineCache outlines) {
  /** A larger file is no source code, so only marks are kept of it. */
  private static final int MAX_CONTENT_BYTES = 4 << 20;

  /** A file that has not changed since the turn's last snapshot is not read again. */
  Snapshot save(Snapshot snapshot) {
    if (snapshot.entries().isEmpty()) {
      return snapshot;
    }
    String index = "tree-" + Fingerprint.key(snapshot.top());
    Optional<Snapshot> earlier =
        turn.folder().read(index).map(json -> Snapshot.fromJson(json, turn));
    boolean savedAny = false;
    for (Map.Entry<String, Snapshot.Entry> file : snapshot.entries().entrySet()) {
      Snapshot.Entry now = file.getValue();
      Snapshot.Entry was = earlier.map(each -> each.entries().get(file.getKey())).orElse(null);
      if (was != null
          && was.copy() != null
          && was.stamp().equals(now.stamp())
          && !earlier.orElseThrow().isRacy(was)) {
        file.setValue(now.savedAs(was.copy()));
      } else if (now.stamp().exists()) {
        Path path = snapshot.top().resolve(file.getKey());
        save(path, now, snapshot).ifPresent(version -> file.setValue(now.savedAs(version)));
        savedAny = true;
      }
    }
    if (savedAny) {
      turn.folder().write(index, snapshot.toJson());
    }
    return snapshot;
  }

  private Optional<SavedVersion> save(Path file, Snapshot.Entry entry, Snapshot snapshot) {
    // A link's own size says nothing of its content.
    long size = file.toFile().length();
    if (size > Disk.MAX_FILE_BYTES || !Files.isReadable(file)) {
      return Optional.empty();
    }
    Supplier<SavedVersion> saved =
        () -> {
          Bytes content = Disk.read(file).orElse(Bytes.EMPTY);
          return size > MAX_CONTENT_BYTES
              ? versions.outline(file, content)
              : versions.save(file, content);
        };
    return Optional.of(
        snapshot.isRacy(entry)
            ? saved.get()
            : outlines.get(file, entry.stamp(), versions.rulesFor(file), saved));
  }
}
