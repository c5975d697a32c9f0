package dev.ironlint;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.os.Disk;
import dev.ironlint.testing.Sandbox;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** The files that a release left in a home directory. Their names hold hashes of paths. */
final class FrozenFiles {
  final Json frozen;
  private final Sandbox box;
  private final Map<String, String> moved = new LinkedHashMap<>();

  FrozenFiles(String release, Sandbox box, String... paths) throws JsonSyntaxException {
    this.box = box;
    frozen =
        JsonReader.parse(
            Disk.read(Path.of("src/test/resources/stored", release + ".json")).orElseThrow());
    move(home -> home);
    for (String name : paths) {
      move(home -> Bytes.of(home + "/" + name).sha256());
      move(home -> key(Bytes.of(home + "/" + name)));
    }
  }

  /** Notes one more text that depends on where the home directory is. */
  void move(UnaryOperator<String> fromHome) {
    moved.put(fromHome.apply(frozen.string("home")), fromHome.apply(box.home.toString()));
  }

  /** Writes the files into the sandbox's home directory. */
  void thaw() {
    Json files = frozen.get("files");
    files
        .members()
        .keySet()
        .forEach(name -> box.write("../" + here(name), here(files.string(name))));
  }

  String here(String text) {
    String result = text;
    for (var change : moved.entrySet()) {
      result = result.replace(change.getKey(), change.getValue());
    }
    return result;
  }

  /** The naming rules are part of the format, so they are spelled out here and not called. */
  private static String key(Bytes name) {
    StringBuilder key = new StringBuilder();
    for (Checksum sum : List.of(new CRC32(), new CRC32C())) {
      sum.update(name.array());
      key.append(HexFormat.of().toHexDigits((int) sum.getValue()));
    }
    return key.append(name.size()).toString();
  }
}
