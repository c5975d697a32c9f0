package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The gate's state files: one line of JSON each, with a format version. */
public final class Records {
  /** Of the records outside a session: refusals, grants and held changes. */
  private static final int VERSION = 1;

  private static final Duration LONGEST_WRITE = Duration.ofMinutes(1);
  private static final int ONE_PAGE = 4096;
  private static final int FEW = 500;

  private Records() {}

  public static Path home(Environment environment) {
    return environment.stateHome().resolve("ironlint");
  }

  /**
   * Empty if there is no such record. One that another call has created, and not yet written, is
   * not there yet.
   *
   * @throws Problem if it is corrupt, or of a later format
   */
  public static Optional<Json> read(Path file) {
    return read(file, VERSION);
  }

  static Optional<Json> read(Path file, int latest) {
    return Disk.read(file)
        .filter(content -> !isBeingWritten(content, file))
        .map(content -> decode(content, file, latest));
  }

  /** A record that stays empty was lost, as in a crash, and must not pass for none. */
  static boolean isBeingWritten(Bytes content, Path file) {
    return content.isEmpty()
        && System.currentTimeMillis() - file.toFile().lastModified() < LONGEST_WRITE.toMillis();
  }

  static Json decode(Bytes content, Path file, int latest) {
    String text = content.text();
    Json record;
    try {
      record = JsonReader.parse(Bytes.of(text.substring(0, text.indexOf('\n') + 1)));
    } catch (JsonSyntaxException e) {
      record = new Json.Null();
    }
    long version = record.get("v").whole(0);
    if (version > latest) {
      throw new Problem("the state file " + file + " is from a later IronLint");
    } else if (version < 1) {
      throw corrupt(file);
    }
    return record;
  }

  static Problem corrupt(Path file) {
    return new Problem("the state file " + file + " is corrupt");
  }

  static Bytes encode(Json.Obj members, int version) {
    Map<String, Json> record = new LinkedHashMap<>(Map.of("v", Json.of(version)));
    record.putAll(members.members());
    return Bytes.of(JsonWriter.compact(new Json.Obj(record)) + "\n");
  }

  /**
   * A short record overwrites the old one in a single write, and whatever follows its line end is
   * never read. Renaming or truncating would make the file system flush, in the middle of a hook.
   */
  public static void write(Path file, Json.Obj members) {
    write(file, members, VERSION);
  }

  static void write(Path file, Json.Obj members, int version) {
    Bytes line = encode(members, version);
    Disk.privateDirectory(RealPaths.parent(file));
    if (line.size() > ONE_PAGE) {
      Disk.replace(file, line);
      return;
    }
    try (var out = new RandomAccessFile(file.toFile(), "rw")) {
      out.write(line.array());
    } catch (IOException e) {
      throw Problem.cannot("write", file, e);
    }
  }

  /** Stores a file's content beside the records. */
  public static void writeContent(Path file, Bytes content) {
    Disk.privateDirectory(RealPaths.parent(file));
    try (OutputStream out = new FileOutputStream(file.toFile())) {
      out.write(content.array());
    } catch (IOException e) {
      Disk.deleteTree(file);
      throw Problem.cannot("write", file, e);
    }
  }

  /** The files in a directory whose names start so. */
  public static List<Path> list(Path directory, String prefix) {
    return names(directory, prefix).stream().map(directory::resolve).toList();
  }

  static List<String> names(Path directory, String prefix) {
    return Disk.names(directory).stream()
        .filter(name -> name.startsWith(prefix) && !name.startsWith("."))
        .sorted()
        .toList();
  }

  /**
   * Removes a directory of records. Deleting thousands of files takes seconds, so a large one is
   * moved aside and goes in the background. What an ending process leaves goes with the next.
   */
  static void discard(Path directory) {
    Path aside = directory.resolveSibling("discarded-" + Disk.randomName());
    if (list(directory, "").size() <= FEW || !directory.toFile().renameTo(aside.toFile())) {
      Disk.deleteTree(directory);
      return;
    }
    Thread.ofVirtual()
        .start(
            () -> {
              try {
                list(RealPaths.parent(aside), "discarded-").forEach(Disk::deleteTree);
              } catch (Problem stuck) {
                // The next attempt takes what is left.
              }
            });
  }

  /** Removes what has not been written for so long. */
  public static void prune(Path directory, Duration age) {
    long limit = System.currentTimeMillis() - age.toMillis();
    list(directory, "").stream()
        .filter(entry -> entry.toFile().lastModified() < limit)
        .forEach(Disk::deleteTree);
  }
}
