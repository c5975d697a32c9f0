package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.change.FileView;
import dev.ironlint.guard.config.module.Modules;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a runner's config that is a JavaScript or TypeScript module. */
final class ModuleConfigs {
  private static final Pattern OBJECT = Pattern.compile("(?:[=(,]|\\breturn|\\bdefault)\\s*(\\{)");
  private static final int MAX_OBJECTS = 50;

  private ModuleConfigs() {}

  /**
   * Where the module hands its settings to a function that is not known, or returns them from one,
   * its outermost object literals stand for them.
   */
  static Json read(ConfigFiles files, String path) {
    Json config = new Modules(files).config(path, value -> value);
    if (!Opaque.is(config)) {
      return config;
    }
    String text = files.load(path, Bytes::textWithoutBom).replaceAll("(?m)^\\s*//.*", "");
    Json merged = Json.object();
    Matcher object = OBJECT.matcher(text);
    for (int from = 0, tried = 0; tried < MAX_OBJECTS && object.find(from); tried++) {
      String code = text.substring(object.start(1), end(text, object.start(1)));
      Optional<Json> literal = literal(code);
      merged = Values.merge(merged, literal.orElse(merged));
      from = object.start(1) + (literal.isPresent() ? code.length() : 1);
    }
    return merged.members().isEmpty() ? config : merged;
  }

  private static int end(String text, int start) {
    int at = start;
    for (int depth = 0; at < text.length() && (depth > 0 || at == start); at++) {
      depth += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
    }
    return at;
  }

  private static Optional<Json> literal(String code) {
    FileView only =
        file ->
            Optional.of(Bytes.of("export default " + code))
                .filter(_ -> file.endsWith("literal.js"));
    try {
      ConfigFiles files = new ConfigFiles(Path.of("/"), only, only, Set.of(), _ -> Stream.empty());
      return Optional.of(new Modules(files).config("literal.js", value -> value))
          .filter(Json.Obj.class::isInstance);
    } catch (BrokenConfig notALiteral) {
      return Optional.empty();
    }
  }
}
