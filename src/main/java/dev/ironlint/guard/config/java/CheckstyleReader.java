package dev.ironlint.guard.config.java;

import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Level;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.json.Json;
import dev.ironlint.json.XmlElement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads Checkstyle's config, its suppressions file, and maven-checkstyle-plugin's settings. */
public final class CheckstyleReader extends XmlConfigReader {
  private static final String PLUGIN = "maven-checkstyle-plugin";
  private static final Set<String> CONTAINERS =
      Set.of("Checker", "TreeWalker", "SuppressWarningsHolder");

  /** A pattern that matches only below the directories where Maven's generators write. */
  private static final Pattern BUILD_OUTPUT =
      Pattern.compile("[^|(]*generated-(test-)?sources[^|]*");

  public CheckstyleReader() {
    super(
        "Checkstyle",
        PLUGIN,
        "checkstyle.",
        "<module\\s+name\\s*=\\s*[\"']Checker|<suppressions\\s*/?>");
  }

  @Override
  void readOwn(XmlElement root, Settings settings) {
    if (root.name().equals("module")) {
      module(root, "error", settings);
    } else {
      root.children().stream()
          .filter(entry -> !BUILD_OUTPUT.matcher(entry.attribute("files")).matches())
          .forEach(entry -> settings.allow("suppressions", Json.of(entry.attributes())));
    }
  }

  @Override
  void readPlugin(Function<String, Json> setting, XmlElement plugin, Settings settings) {
    for (String key :
        words("configLocation config.location suppressionsLocation suppressions.location")) {
      settings.option(
          key,
          setting.apply(key),
          key.startsWith("config") ? Direction.KEPT : Direction.ALLOWED,
          PLUGIN);
    }
    boolean warnings = setting.apply("violationSeverity").text().orElse("").matches("warning|info");
    settings.option(
        "violationSeverity below error", Json.of(warnings), Direction.STRICT_WHEN_TRUE, PLUGIN);
    settings.option(
        "violationIgnore", list(setting.apply("violationIgnore")), Direction.ALLOWED, PLUGIN);
    settings.option(
        "includeTestSourceDirectory",
        setting.apply("includeTestSourceDirectory"),
        Direction.STRICT_WHEN_TRUE,
        PLUGIN);
    plugin
        .all("checkstyleRules")
        .flatMap(it -> it.at("module"))
        .forEach(it -> module(it, "error", settings, PLUGIN));
  }

  /**
   * A module takes its severity from the one around it.
   *
   * @param plugin what must have been on for a filter to hide anything; none for a config file
   */
  private static void module(
      XmlElement module, String inherited, Settings settings, String... plugin) {
    Map<String, String> properties = new TreeMap<>();
    module
        .at("property")
        .forEach(it -> properties.put(it.attribute("name"), it.attribute("value")));
    String severity = properties.getOrDefault("severity", inherited);
    String kind = module.attribute("name").replaceFirst(".*\\.", "").replaceFirst("Check$", "");
    if (kind.endsWith("Filter")) {
      settings.allow("filters", Json.object(kind, properties), plugin);
    } else if (CONTAINERS.contains(kind)) {
      if (properties.containsKey("fileExtensions")) {
        boolean java = properties.getOrDefault("fileExtensions", "").contains("java");
        settings.option(kind + " leaves out Java files", Json.of(!java), Direction.LAX_WHEN_TRUE);
      }
    } else {
      // One check may be there several times, each with an id or a pattern of its own.
      String which =
          properties.getOrDefault(
              "id", kind.startsWith("Regexp") ? properties.getOrDefault("format", "") : "");
      String name = which.isEmpty() ? kind : kind + "[" + which + "]";
      settings.rule(name, new Rule(level(severity), severity, List.of()));
      properties.forEach((key, value) -> tune(name, key, value, settings));
    }
    module.at("module").forEach(inner -> module(inner, severity, settings, plugin));
  }

  private static Level level(String severity) {
    return switch (severity.toLowerCase(Locale.ROOT)) {
      case "ignore" -> Level.OFF;
      case "info" -> Level.INFO;
      case "warning" -> Level.WARN;
      default -> Level.ERROR;
    };
  }
}
