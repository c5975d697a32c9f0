package dev.ironlint.linter.oxlint;

import dev.ironlint.json.Json;
import dev.ironlint.linter.run.Jsonc;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.OxlintLinks;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The `options` of an oxlint config, with those that it inherits. */
record OxlintOptions(Map<String, Json> values) {

  /** A JSON config is read here, which saves a run. Only oxlint can evaluate a module. */
  static OxlintOptions of(LinterRun run, Path config) {
    if (isJson(config)) {
      return new OxlintOptions(inherited(config, new HashSet<>()));
    }
    Output output = run.with(config).execute("--print-config -c", List.of(config));
    if (output.status() != 0) {
      throw output.failure();
    }
    return new OxlintOptions(output.json("{").get("options").members());
  }

  /** Files for a mirror that switch types off in a config: no flag does. */
  static Map<Path, Bytes> withoutTypes(Path config) {
    if (isJson(config)) {
      Json off = Json.object("typeAware", false, "typeCheck", false);
      return Map.of(config, Jsonc.overriding(config, "options", off.members()));
    }
    String original = "typed." + RealPaths.name(config);
    String options = "options: { ...config.options, typeAware: false, typeCheck: false }";
    String wrapper =
        original.endsWith(".cjs")
            ? "const config = require('./%s');\nmodule.exports = { ...config, %s };\n"
            : "import config from './%s';\nexport default { ...config, %s };\n";
    return Map.of(
        config.resolveSibling(original),
        Disk.read(config).orElse(Bytes.EMPTY),
        config,
        Bytes.of(wrapper.formatted(original, options)));
  }

  boolean typed() {
    return get("typeAware").isTrue() || get("typeCheck").isTrue();
  }

  /** Whether a run with this many warnings fails. */
  boolean refuses(long warnings) {
    return get("denyWarnings").isTrue() || warnings > get("maxWarnings").whole(Long.MAX_VALUE);
  }

  boolean concernsDirectives() {
    return values.keySet().stream().anyMatch(name -> name.endsWith("DisableDirectives"));
  }

  private Json get(String name) {
    return values.getOrDefault(name, new Json.Null());
  }

  private static boolean isJson(Path config) {
    return RealPaths.name(config).contains(".json");
  }

  private static Map<String, Json> inherited(Path config, Set<Path> onTheWay) {
    Map<String, Json> values = new HashMap<>();
    if (onTheWay.add(config)) {
      Json document = Jsonc.read(config);
      for (Json base : OxlintLinks.bases(document)) {
        values.putAll(
            inherited(config.resolveSibling(base.text().orElse("")).normalize(), onTheWay));
      }
      values.putAll(document.get("options").members());
      onTheWay.remove(config);
    }
    return values;
  }
}
