package dev.ironlint.setup.settings;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.CommonEnds;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Remembers what taking the hooks out of a file would not bring back, such as an empty list that
 * was there before. Only the difference is kept, since settings may hold secrets.
 */
public final class Remnant {
  private static final int VERSION = 1;

  private final Path note;

  public Remnant(Path file, Environment environment) {
    String name = Bytes.of(file.toString()).sha256() + ".json";
    note = environment.stateHome().resolve("ironlint/setup").resolve(name);
  }

  /** Notes how to get the original back from the stripped content, where empty means no file. */
  public void remember(Bytes original, Bytes stripped) {
    String wanted = original.latin1();
    String left = stripped.latin1();
    if (wanted.equals(left) && !left.isEmpty()) {
      forget();
      return;
    }
    CommonEnds ends = CommonEnds.of(wanted, left);
    String middle = wanted.substring(ends.head(), wanted.length() - ends.tail());
    Json difference =
        Json.object(
            "version",
            VERSION,
            "of",
            stripped.sha256(),
            "head",
            ends.head(),
            "middle",
            middle,
            "tail",
            ends.tail());
    Disk.privateDirectory(RealPaths.parent(note));
    Disk.replace(note, Bytes.of(JsonWriter.compact(difference)));
  }

  /** The original content, if one was noted and nothing else in the file has changed since. */
  public Optional<Bytes> restore(Bytes stripped) {
    Json difference;
    try {
      difference = JsonReader.parse(Disk.read(note).orElse(Bytes.EMPTY));
    } catch (JsonSyntaxException noNote) {
      return Optional.empty();
    }
    if (difference.get("version").whole(0) != VERSION
        || !difference.string("of").equals(stripped.sha256())) {
      return Optional.empty();
    }
    String left = stripped.latin1();
    String original =
        left.substring(0, (int) difference.get("head").whole(0))
            + difference.string("middle")
            + left.substring(left.length() - (int) difference.get("tail").whole(0));
    return Optional.of(Bytes.ofLatin1(original));
  }

  public void forget() {
    Disk.deleteTree(note);
  }
}
