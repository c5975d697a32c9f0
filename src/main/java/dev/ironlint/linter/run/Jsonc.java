package dev.ironlint.linter.run;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** A linter's config as JSON with comments. Telling what is wrong with it is left to the linter. */
public final class Jsonc {
  private Jsonc() {}

  /** An empty object if the file is missing or does not parse. */
  public static Json read(Path config) {
    return JsonReader.settingsOrEmpty(Disk.read(config));
  }

  /** The file's content with some members of one top-level object replaced. */
  public static Bytes overriding(Path config, String section, Map<String, Json> replacements) {
    Json document = read(config);
    Map<String, Json> inner = new LinkedHashMap<>(document.get(section).members());
    inner.putAll(replacements);
    Map<String, Json> outer = new LinkedHashMap<>(document.members());
    outer.put(section, new Json.Obj(inner));
    return Bytes.of(JsonWriter.compact(new Json.Obj(outer)));
  }
}
