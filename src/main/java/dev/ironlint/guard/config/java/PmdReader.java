package dev.ironlint.guard.config.java;

import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.json.XmlElement;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads PMD's rule sets, and maven-pmd-plugin's settings. */
public final class PmdReader extends XmlConfigReader {
  private static final String PLUGIN = "maven-pmd-plugin";
  private static final int LOWEST_PRIORITY = 5;

  public PmdReader() {
    super("PMD", PLUGIN, "pmd.", "<ruleset\\s[^>]*pmd");
  }

  @Override
  void readOwn(XmlElement root, Settings settings) {
    root.at("exclude-pattern").forEach(it -> settings.allow("exclude-pattern", Json.of(it.text())));
    settings.option(
        "include-pattern",
        Json.of(root.at("include-pattern").map(XmlElement::text).toList()),
        Direction.REQUIRED);
    Set<String> names = root.at("rule").map(PmdReader::name).collect(Collectors.toSet());
    for (XmlElement rule : root.at("rule").toList()) {
      String name = name(rule);
      settings.rule(name, Rule.ON);
      // A rule is often left out of its category only to be named again, with properties.
      List<String> excluded =
          rule.at("exclude")
              .map(it -> it.attribute("name"))
              .filter(it -> !names.contains(name + "/" + it))
              .toList();
      settings.option("rules excluded from " + name, Json.of(excluded), Direction.ALLOWED, name);
      String category = name.replaceFirst("(?<=\\.xml)/.*", "");
      rule.at("priority")
          .forEach(
              it -> settings.option(name + ".priority", typed(it.text()), Direction.LIMIT, name));
      for (XmlElement property : rule.at("properties", "property").toList()) {
        String key = property.attribute("name");
        String value = property.attributes().getOrDefault("value", property.textAt("value"));
        if (key.startsWith("violationSuppress")) {
          settings.option(name + "." + key, Json.of(value), Direction.ALLOWED, name, category);
        } else {
          tune(name, key, value, settings);
        }
      }
    }
  }

  @Override
  void readPlugin(Function<String, Json> setting, XmlElement plugin, Settings settings) {
    settings.option("rulesets", setting.apply("rulesets"), Direction.REQUIRED, PLUGIN);
    settings.option(
        "includeTests", setting.apply("includeTests"), Direction.STRICT_WHEN_TRUE, PLUGIN);
    for (String key : words("excludeRoots excludeFromFailureFile")) {
      settings.option(key, setting.apply(key), Direction.ALLOWED, PLUGIN);
    }
    for (String key : words("failurePriority minimumPriority")) {
      settings.option(key, Values.or(setting.apply(key), LOWEST_PRIORITY), Direction.FLOOR, PLUGIN);
    }
  }

  private static String name(XmlElement rule) {
    return rule.attributes().getOrDefault("ref", rule.attribute("name")).replaceFirst("^/", "");
  }
}
