package dev.ironlint.linter.warm;

import dev.ironlint.json.Json;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Something on disk that a tool has looked at, and that its answers may depend on.
 *
 * @param real whether the tool reads it past the overlays, as it does its own modules. Only a new
 *     process takes in a change to such an input.
 * @param installed whether it belongs to a package or to the system, and not to the project
 */
record Input(Aspect aspect, Path path, boolean real, boolean installed) {
  private static final Pattern PACKAGES = Pattern.compile("node_modules|(site|dist)-packages");

  enum Aspect {
    /** Whether the path is a file, a directory or a link. */
    ENTRY,
    CONTENT,
    /** The names in a directory. */
    LISTING
  }

  static Input of(Json input, Path top) {
    Path path = Path.of(input.string("path"));
    return new Input(
        Aspect.valueOf(input.string("aspect").toUpperCase(Locale.ROOT)),
        path,
        input.get("real").isTrue(),
        !path.startsWith(top) || PACKAGES.matcher(path.toString()).find());
  }

  Input content() {
    return new Input(Aspect.CONTENT, path, real, installed);
  }

  Json toJson() {
    return Json.object("aspect", aspect.name().toLowerCase(Locale.ROOT), "path", path);
  }
}
