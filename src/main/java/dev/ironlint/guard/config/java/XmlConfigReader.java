package dev.ironlint.guard.config.java;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.json.XmlElement;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Java linter, whose config is XML of any name, and whose Maven plugin can weaken it too. */
abstract class XmlConfigReader extends Reader {
  private final String plugin;
  private final String propertyPrefix;
  private final Pattern ownFile;

  /**
   * @param ownFile finds the root element of the linter's own files
   */
  XmlConfigReader(String linter, String plugin, String propertyPrefix, String ownFile) {
    super(linter, List.of(), List.of(), List.of());
    this.plugin = plugin;
    this.propertyPrefix = propertyPrefix;
    this.ownFile = Pattern.compile(ownFile);
  }

  abstract void readOwn(XmlElement root, Settings settings);

  /** Reads the settings that only this plugin has, given a way to look one up. */
  abstract void readPlugin(Function<String, Json> setting, XmlElement plugin, Settings settings);

  @Override
  public final boolean standsAlone(String name) {
    return name.endsWith(".xml");
  }

  @Override
  public final Object part(String name, Bytes content) {
    return isOwn(name, content) || isInPom(name, content) ? content : Values.NONE;
  }

  @Override
  public final Optional<Config> read(ConfigFiles files, String path) {
    String name = ProjectPaths.last(path);
    return files.load(
        path,
        content -> {
          Settings settings = new Settings();
          if (isOwn(name, content)) {
            readOwn(Formats.xml(content), settings);
          } else if (name.equals("pom.xml")) {
            readPom(content, settings);
          } else {
            return Optional.empty();
          }
          return Optional.of(new Config.Uniform(settings));
        });
  }

  private boolean isOwn(String name, Bytes content) {
    return !name.equals("pom.xml") && ownFile.matcher(content.latin1()).find();
  }

  private boolean isInPom(String name, Bytes content) {
    return name.equals("pom.xml")
        && (content.latin1().contains(plugin) || content.latin1().contains("<" + propertyPrefix));
  }

  /** A pom that has no word of the linter is none of its business, even if it does not parse. */
  private void readPom(Bytes content, Settings settings) {
    XmlElement pom = Formats.xml(isInPom("pom.xml", content) ? content : Bytes.of("<project/>"));
    List<XmlElement> uses =
        pom.all("plugin").filter(it -> it.textAt("artifactId").equals(plugin)).toList();
    XmlElement all = new XmlElement("plugins", Map.of(), uses, "");
    Function<String, Json> setting =
        key ->
            all.all("configuration")
                .flatMap(it -> it.at(key))
                .map(
                    it ->
                        it.children().isEmpty()
                            ? typed(property(pom, it.text()))
                            : Json.of(it.children().stream().map(XmlElement::text).toList()))
                .findFirst()
                .orElseGet(
                    () ->
                        pom.all(propertyPrefix + key)
                            .map(it -> typed(it.text()))
                            .findFirst()
                            .orElse(Values.NONE));
    boolean checks =
        all.all("execution")
            .anyMatch(
                it ->
                    it.all("goal").anyMatch(goal -> goal.text().equals("check"))
                        && !it.textAt("phase").equals("none"));
    settings.rule("the goal check of " + plugin, checks ? Rule.ON : Rule.OFF);
    settings.rule(plugin, uses.isEmpty() ? Rule.OFF : Rule.ON);
    settings.rule(
        propertyPrefix + "skip",
        Rule.flag(!setting.apply("skip").isTrue(), setting.apply("skip").isTrue()));
    boolean fails = !setting.apply("failOnViolation").equals(Json.of(false));
    settings.option("failOnViolation", Json.of(fails), Direction.STRICT_WHEN_TRUE, plugin);
    settings.option(
        "maxAllowedViolations", setting.apply("maxAllowedViolations"), Direction.QUOTA, plugin);
    settings.option("excludes", list(setting.apply("excludes")), Direction.ALLOWED, plugin);
    settings.option("includes", list(setting.apply("includes")), Direction.FIXED, plugin);
    readPlugin(setting, all, settings);
  }

  private static String property(XmlElement pom, String text) {
    return text.matches("\\$\\{[^}]+}")
        ? pom.all(text.substring(2, text.length() - 1))
            .map(XmlElement::text)
            .findFirst()
            .orElse(text)
        : text;
  }

  /** A list, from one or from a text with commas. */
  static Json list(Json value) {
    return value
        .text()
        .map(text -> Json.of(Stream.of(text.split(",")).map(String::strip).toList()))
        .orElse(value);
  }

  static Json typed(String text) {
    if (text.matches("true|false")) {
      return Json.of(text.equals("true"));
    }
    return text.matches("\\d{1,9}") ? Json.of(Integer.parseInt(text)) : Json.of(text);
  }

  /** Reads one property of a rule. Its default is not known, so a limit may not be introduced. */
  static void tune(String rule, String key, String value, Settings settings) {
    Json typed = typed(value);
    boolean limit = typed instanceof Json.Num && key.matches("(?i).*(max|limit|level|threshold).*");
    settings.option(
        rule + "." + key,
        key.equals("tokens") ? list(typed) : typed,
        limit ? Direction.QUOTA : key.equals("tokens") ? Direction.REQUIRED : Direction.BY_NAME,
        rule);
  }
}
