package dev.ironlint.linter.spec;

import dev.ironlint.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** What an oxlint config loads, for both the linter's runner and the config guard. */
public final class OxlintLinks {
  private OxlintLinks() {}

  /**
   * What `extends` holds, in the order in which oxlint applies it: paths, or in a module configs.
   */
  public static List<Json> bases(Json config) {
    return listed(config.get("extends"));
  }

  /** The specifiers of the JavaScript plugins, those of the overrides too. */
  public static List<String> plugins(Json config) {
    return Stream.concat(Stream.of(config), config.get("overrides").items().stream())
        .flatMap(section -> listed(section.get("jsPlugins")).stream())
        .map(plugin -> plugin.text().orElse(plugin.string("specifier")))
        .toList();
  }

  private static List<Json> listed(Json value) {
    return value instanceof Json.Arr || value instanceof Json.Null ? value.items() : List.of(value);
  }
}
