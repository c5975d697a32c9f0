package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The records and contents that a session keeps of single files. Each is a loose file, so that
 * concurrent calls need no lock. A call that writes hundreds puts the rest into {@link Bundle}s,
 * since creating a file costs far more than judging one. A loose file overrides the bundles, and a
 * later bundle an earlier one.
 *
 * <p>Thread-safe, as checks ask for baselines side by side.
 */
final class FileRecords {
  private static final String BUNDLES = "bundles";
  private static final int FEW = 200;

  /** One content is read with all of its bundle. */
  private static final int BUNDLE_BYTES = 2 << 20;

  private final Folder folder;

  /** For the next bundle. An empty value is a removal. */
  private final Map<String, Optional<Bytes>> waiting = new LinkedHashMap<>();

  /** The stop reads each record several times. */
  private final Map<Bytes, TrackedFile> parsed = new HashMap<>();

  private @Nullable Map<String, Bundle.Slot> bundled;
  private @Nullable Set<String> loose;
  private long waitingBytes;
  private int lookups;
  private int writes;

  FileRecords(Folder folder) {
    this.folder = folder;
  }

  synchronized Optional<TrackedFile> touch(String name) {
    Function<Bytes, TrackedFile> parse =
        line -> TrackedFile.fromJson(Records.decode(line, folder.path(name)));
    return folder.reading(
        name, () -> content(name).map(line -> parsed.computeIfAbsent(line, parse)));
  }

  synchronized Optional<Bytes> content(String name) {
    Optional<Bytes> unwritten = waiting.get(name);
    if (unwritten != null) {
      return unwritten;
    }
    return (mayBeLoose(name) ? Disk.read(folder.path(name)) : Optional.<Bytes>empty())
        .or(
            () ->
                folder.reading(
                    name,
                    () -> Optional.ofNullable(bundled().get(name)).map(Bundle.Slot::content)));
  }

  /** Zero if there is no such content. */
  synchronized long size(String name) {
    Optional<Bytes> unwritten = waiting.get(name);
    if (unwritten != null) {
      return unwritten.map(Bytes::size).orElse(0);
    }
    long alone = mayBeLoose(name) ? folder.path(name).toFile().length() : 0;
    Bundle.Slot slot = alone == 0 ? bundled().get(name) : null;
    return slot == null ? alone : slot.size();
  }

  synchronized boolean has(String name) {
    Optional<Bytes> unwritten = waiting.get(name);
    return unwritten != null
        ? unwritten.isPresent()
        : (mayBeLoose(name) && folder.writtenAt(name) != 0) || bundled().containsKey(name);
  }

  /** Reads no bundle unless one is that recent, since every call asks this of every session. */
  synchronized boolean writtenSince(String name, long millis) {
    long written = mayBeLoose(name) ? folder.writtenAt(name) : 0;
    if (written != 0) {
      return written >= millis;
    }
    if (bundled == null && !(mayBeLoose(BUNDLES) && folder.writtenAt(BUNDLES) >= millis)) {
      return false;
    }
    Bundle.Slot slot = bundled().get(name);
    return slot != null && slot.bundle().file.toFile().lastModified() >= millis;
  }

  synchronized List<String> names(String prefix) {
    return Stream.of(folder.names(prefix), bundled().keySet(), waiting.keySet())
        .flatMap(Collection::stream)
        .filter(name -> name.startsWith(prefix))
        .filter(name -> !waiting.containsKey(name) || waiting.get(name).isPresent())
        .distinct()
        .toList();
  }

  synchronized void write(String name, Json.Obj record) {
    if (goesLoose(name, 0)) {
      folder.write(name, record);
    } else {
      bundle(name, Records.encode(record));
    }
  }

  synchronized void write(String name, Bytes content) {
    if (goesLoose(name, content.size())) {
      folder.writeContent(name, content);
    } else {
      bundle(name, content);
    }
  }

  synchronized void remove(String name) {
    if (mayBeLoose(name)) {
      folder.remove(name);
    }
    waiting.remove(name);
    if (bundled().containsKey(name)) {
      waiting.put(name, Optional.empty());
    }
  }

  /** Removes all else from the folder, and writes what is needed of the bundles anew. */
  synchronized void retain(Predicate<String> needed) {
    Map<String, Bytes> carried = new HashMap<>();
    Stream.concat(bundled().keySet().stream(), waiting.keySet().stream())
        .filter(needed)
        .forEach(name -> content(name).ifPresent(content -> carried.put(name, content)));
    folder.retain(needed);
    forgetAll();
    carried.forEach(this::write);
  }

  synchronized void discard() {
    folder.discard();
    forgetAll();
  }

  /** Lets other calls see what is waiting. */
  synchronized void flush() {
    if (waiting.isEmpty()) {
      return;
    }
    long number = 1_000_000L + Records.names(folder.path(BUNDLES), "").size();
    String name = number + "-" + Disk.randomName();
    folder.writing(() -> Bundle.write(folder.path(BUNDLES).resolve(name), waiting));
    waiting.clear();
    waitingBytes = 0;
    if (bundled != null) {
      load(name, bundled);
    }
  }

  private boolean goesLoose(String name, int size) {
    boolean alone = ++writes <= FEW || size > BUNDLE_BYTES || listing().contains(name);
    if (alone) {
      waiting.remove(name);
      if (loose != null) {
        loose.add(name);
      }
    }
    return alone;
  }

  private void bundle(String name, Bytes content) {
    waiting.put(name, Optional.of(content));
    waitingBytes += content.size();
    if (waitingBytes > BUNDLE_BYTES) {
      flush();
    }
  }

  /** One listing spares a large call its many looks for what is not there. */
  private boolean mayBeLoose(String name) {
    return ++lookups <= FEW || listing().contains(name);
  }

  private Set<String> listing() {
    if (loose == null) {
      loose = new HashSet<>(folder.names(""));
    }
    return loose;
  }

  private Map<String, Bundle.Slot> bundled() {
    if (bundled == null) {
      Map<String, Bundle.Slot> slots = new HashMap<>();
      Records.names(folder.path(BUNDLES), "").forEach(name -> load(name, slots));
      bundled = slots;
    }
    return bundled;
  }

  private void load(String bundle, Map<String, Bundle.Slot> slots) {
    String name = BUNDLES + "/" + bundle;
    folder
        .reading(name, () -> Optional.of(Bundle.table(folder.path(name))))
        .orElse(Map.of())
        .forEach((each, slot) -> slots.compute(each, (_, _) -> slot.orElse(null)));
  }

  private void forgetAll() {
    waiting.clear();
    waitingBytes = 0;
    bundled = null;
    loose = null;
    writes = 0;
  }
}
