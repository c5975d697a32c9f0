package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import java.io.File;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A session's records of single files, and the contents that they name, each of which is kept once.
 * Each is a loose file, so that concurrent calls need no lock. A call that writes hundreds puts the
 * rest into {@link Bundle}s, since creating a file costs far more than judging one. A loose file
 * overrides the bundles, and a later bundle an earlier one.
 *
 * <p>Thread-safe, as checks ask for baselines side by side.
 */
public final class ContentStore {
  private static final String CONTENT = "content-";
  private static final Pattern FINGERPRINT = Pattern.compile("\"(\\p{XDigit}{17,})\"");

  /** For the state of all sessions together. */
  private static final long MAX_BYTES = 256 << 20;

  /** A call stores so much without measuring what is there. */
  private static final int UNMEASURED_BYTES = 1 << 20;

  /** A content this young may belong to a record that another call has yet to write. */
  private static final Duration GRACE = Duration.ofSeconds(20);

  private static final String BUNDLES = "bundles";
  private static final int FEW = 200;

  /** One content is read with all of its bundle. */
  private static final int BUNDLE_BYTES = 2 << 20;

  private final Folder folder;

  /** For the next bundle. An empty value is a removal. */
  private final Map<String, Optional<Bytes>> waiting = new LinkedHashMap<>();

  /** The stop reads each record several times. */
  private final Map<Bytes, Json> parsed = new HashMap<>();

  private final Supplier<Long> room;
  private long stored;

  private @Nullable Map<String, Bundle.Slot> bundled;
  private @Nullable Set<String> loose;
  private long waitingBytes;
  private int lookups;
  private int writes;

  ContentStore(Folder folder) {
    this.folder = folder;
    room = Once.of(() -> MAX_BYTES - bytesIn(RealPaths.parent(folder.directory()).toFile()));
  }

  /** Returns the fingerprint by which to get it. Past the limit it is not kept. */
  public synchronized String put(Bytes content) {
    String fingerprint = Fingerprint.of(content);
    String name = CONTENT + fingerprint;
    boolean renewed = mayBeLoose(name) && folder.renew(name);
    if (!renewed && !has(name)) {
      stored += content.size();
      if (stored <= UNMEASURED_BYTES || stored <= room.get()) {
        write(name, content);
      }
    }
    return fingerprint;
  }

  synchronized Optional<Bytes> get(String fingerprint) {
    return content(CONTENT + fingerprint)
        .filter(content -> content.size() == Fingerprint.sizeOf(fingerprint));
  }

  synchronized Optional<Json> record(String name) {
    return folder.reading(
        name,
        () ->
            content(name)
                .filter(line -> !Records.isBeingWritten(line, folder.path(name)))
                .map(
                    line ->
                        parsed.computeIfAbsent(
                            line, _ -> Records.decode(line, folder.path(name), Folder.VERSION))));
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
      bundle(name, Records.encode(record, Folder.VERSION));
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

  /**
   * Removes all other records, and the contents that only those named. What is needed of the
   * bundles is written anew.
   */
  synchronized void retain(Predicate<String> records) {
    Set<String> named = contentsNamedBy(records);
    Predicate<String> needed =
        name -> name.startsWith(CONTENT) ? named.contains(name) : records.test(name);
    Map<String, Bytes> carried = new HashMap<>();
    Stream.concat(bundled().keySet().stream(), waiting.keySet().stream())
        .filter(needed.and(name -> !BUNDLES.equals(name)))
        .forEach(name -> content(name).ifPresent(content -> carried.put(name, content)));
    folder.retain(needed.and(name -> !BUNDLES.equals(name)));
    forgetAll();
    carried.forEach(this::write);
  }

  /** Removes the loose contents that no record names any more. Other calls may be running. */
  synchronized void sweep() {
    long limit = System.currentTimeMillis() - GRACE.toMillis();
    Set<String> named = contentsNamedBy(_ -> true);
    folder.names(CONTENT).stream()
        .filter(name -> !named.contains(name) && folder.writtenAt(name) < limit)
        .forEach(folder::remove);
  }

  private Set<String> contentsNamedBy(Predicate<String> records) {
    Set<String> named = new HashSet<>();
    for (String name : names("")) {
      if (!name.startsWith(CONTENT) && records.test(name)) {
        content(name)
            .ifPresent(
                record ->
                    FINGERPRINT
                        .matcher(record.latin1())
                        .results()
                        .forEach(found -> named.add(CONTENT + found.group(1))));
      }
    }
    return named;
  }

  private static long bytesIn(File place) {
    File[] entries = place.listFiles();
    return entries == null
        ? place.length()
        : Arrays.stream(entries).mapToLong(ContentStore::bytesIn).sum();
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
