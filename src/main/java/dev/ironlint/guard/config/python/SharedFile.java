package dev.ironlint.guard.config.python;

import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.text.Bytes;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A file such as pyproject.toml, in which a linter has one part at most. */
final class SharedFile {
  private SharedFile() {}

  /**
   * The table {@code [tool.NAME]}, or null. A file that does not parse is broken for a linter only
   * if it has a header for it.
   */
  static Json toolTable(Bytes content, String tool, Function<Bytes, Json> toml) {
    String text = content.textWithoutBom();
    if (!text.contains(tool)) {
      return Values.NONE;
    }
    try {
      return toml.apply(content).get("tool").get(tool);
    } catch (BrokenConfig broken) {
      if (Pattern.compile("tool[\\s\"']*\\.[\\s\"']*" + tool).matcher(text).find()) {
        throw broken;
      }
      return Values.NONE;
    }
  }
}
