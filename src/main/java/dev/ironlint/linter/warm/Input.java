package dev.ironlint.linter.warm;

import dev.ironlint.json.Json;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Something on disk that a tool has looked at, and that its answers may depend on.
 *
 * @param real whether the tool reads it past the overlays, as it does its own modules. Only a new
 *     process takes in a change to such an input.
 */
record Input(Aspect aspect, Path path, boolean real) {
  enum Aspect {
    /** Whether the path is a file, a directory or a link. */
    ENTRY,
    CONTENT,
    /** The names in a directory. */
    LISTING
  }

  static Input of(Json input) {
    return new Input(
        Aspect.valueOf(input.string("aspect").toUpperCase(Locale.ROOT)),
        Path.of(input.string("path")),
        input.get("real").isTrue());
  }

  Json toJson() {
    return Json.object("aspect", aspect.name().toLowerCase(Locale.ROOT), "path", path);
  }
}
