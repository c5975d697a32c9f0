package dev.ironlint.gate.tree;

import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.Folder;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Saved contents of files that git does not have, many to a file. Each version is saved once a
 * turn.
 */
public final class Pack {
  private static final int MAX_FILE_BYTES = 4 << 20;
  private static final int MAX_PACK_BYTES = 64 << 20;

  public record Slice(String pack, int offset, int length) {}

  private Pack() {}

  /** Gives the snapshot's entries their copies. If room runs out, the largest go without. */
  static void save(Snapshot snapshot, Folder folder) {
    if (snapshot.entries().isEmpty()) {
      return;
    }
    String index = "tree-" + Fingerprint.key(snapshot.top());
    Optional<Snapshot> earlier = folder.read(index).map(Snapshot::fromJson);
    List<Map.Entry<String, Snapshot.Entry>> wanted = new ArrayList<>();
    for (Map.Entry<String, Snapshot.Entry> file : snapshot.entries().entrySet()) {
      Snapshot.Entry now = file.getValue();
      Snapshot.Entry was = earlier.map(each -> each.entries().get(file.getKey())).orElse(null);
      if (was != null
          && was.copy() != null
          && was.stamp().equals(now.stamp())
          && !earlier.orElseThrow().isRacy(was)) {
        file.setValue(now.savedAt(was.copy()));
      } else if (now.stamp().exists() && now.stamp().size() <= MAX_FILE_BYTES) {
        wanted.add(file);
      }
    }
    if (wanted.isEmpty()) {
      return;
    }
    wanted.sort(Comparator.comparingLong(file -> file.getValue().stamp().size()));
    String name = "packs/" + Disk.randomName();
    ByteArrayOutputStream pack = new ByteArrayOutputStream();
    for (Map.Entry<String, Snapshot.Entry> file : wanted) {
      Snapshot.Entry entry = file.getValue();
      Path path = snapshot.top().resolve(file.getKey());
      // A link's own size says nothing of its content.
      if (pack.size() < MAX_PACK_BYTES
          && Files.isReadable(path)
          && path.toFile().length() <= MAX_FILE_BYTES) {
        Bytes content = Disk.read(path).orElse(Bytes.EMPTY);
        file.setValue(entry.savedAt(new Slice(name, pack.size(), content.size())));
        pack.writeBytes(content.array());
      }
    }
    folder.writeContent(name, Bytes.wrap(pack.toByteArray()));
    folder.write(index, snapshot.toJson());
  }

  static Optional<Bytes> read(Slice slice, Folder folder) {
    try (var pack = new RandomAccessFile(folder.path(slice.pack()).toFile(), "r")) {
      byte[] content = new byte[slice.length()];
      pack.seek(slice.offset());
      pack.readFully(content);
      return Optional.of(Bytes.wrap(content));
    } catch (IOException lost) {
      return Optional.empty();
    }
  }
}
