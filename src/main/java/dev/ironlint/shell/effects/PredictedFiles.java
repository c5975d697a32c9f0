package dev.ironlint.shell.effects;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files as the steps of a command leave them, as far as that is certain. */
final class PredictedFiles {
  /** The step at hand fails, or it cannot be told whether it does. */
  static final class Doubt extends Exception {
    private static final long serialVersionUID = 1L;

    Doubt() {
      super(null, null, false, false);
    }
  }

  /** Null content is a file that is gone. */
  private record Entry(Path path, @Nullable Bytes content, @Nullable Path movedFrom) {}

  private final FileView before;
  private final boolean stale;
  private final NavigableMap<String, Entry> entries = new TreeMap<>();
  private final NavigableMap<String, Path> made = new TreeMap<>();
  private final Set<Path> spoiled = new HashSet<>();

  /**
   * Starts from the files before the command.
   *
   * @param stale whether an earlier step may have changed any of them
   */
  PredictedFiles(FileView before, boolean stale) {
    this.before = before;
    this.stale = stale;
  }

  boolean knows(Path file) {
    return entries.containsKey(file.toString()) || (!stale && !isSpoiled(file));
  }

  /** Empty if there is no such file. */
  Optional<Bytes> read(Path file) throws Doubt {
    Entry entry = entries.get(file.toString());
    if (!knows(file)) {
      throw new Doubt();
    }
    return entry == null ? before.read(file) : Optional.ofNullable(entry.content());
  }

  /** The name that a file had before the command, if it was there. */
  @Nullable Path origin(Path file) {
    Entry entry = entries.get(file.toString());
    if (entry != null && entry.movedFrom() != null) {
      return entry.movedFrom();
    }
    return before.read(file).isPresent() ? file : null;
  }

  void write(Path file, Bytes content, @Nullable Path movedFrom) throws Doubt {
    requireWritable(file);
    entries.put(
        file.toString(), new Entry(file, content, file.equals(movedFrom) ? null : movedFrom));
  }

  void requireWritable(Path file) throws Doubt {
    File onDisk = file.toFile();
    if (!isDirectory(RealPaths.parent(file))
        || made.containsKey(file.toString())
        || (onDisk.exists() && !(onDisk.isFile() && onDisk.canWrite()))) {
      throw new Doubt();
    }
  }

  void delete(Path file) {
    entries.put(file.toString(), new Entry(file, null, null));
  }

  boolean isDirectory(Path path) {
    return made.containsKey(path.toString()) || (!isSpoiled(path) && path.toFile().isDirectory());
  }

  void makeDirectories(Path directory) {
    for (Path each = directory; each != null && !isDirectory(each); each = each.getParent()) {
      made.put(each.toString(), each);
    }
  }

  /** Gives up on a file, or on a directory with all that it holds. */
  void spoil(Path path) {
    spoiled.add(path);
    String name = path.toString();
    for (NavigableMap<String, ?> map : List.of(entries, made)) {
      map.remove(name);
      map.subMap(name + File.separatorChar, name + (char) (File.separatorChar + 1)).clear();
    }
  }

  List<FileChange> changes() {
    List<FileChange> changes = new ArrayList<>();
    for (Entry entry : entries.values()) {
      Bytes earlier = before.read(entry.path()).orElse(null);
      if (earlier != null || entry.content() != null) {
        changes.add(new FileChange(entry.path(), earlier, entry.content(), entry.movedFrom()));
      }
    }
    return changes;
  }

  private boolean isSpoiled(Path path) {
    for (Path each = path; each != null && !spoiled.isEmpty(); each = each.getParent()) {
      if (spoiled.contains(each)) {
        return true;
      }
    }
    return false;
  }
}
