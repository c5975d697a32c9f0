package dev.ironlint.guard.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.guard.config.eslint.OxlintRules;
import dev.ironlint.guard.config.model.RuleOptions;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Disk;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds each table to its linter. The table that would match is left in target/rule-tables. */
@Tag("real")
class RuleTablesTest extends InSandbox {
  private final Map<String, List<String>> rulesByTags = new TreeMap<>();

  @BeforeEach
  void installTools() {
    RealTools.equip(box);
  }

  @Test
  void oxlint() {
    for (Json rule : json("node_modules/.bin/oxlint --rules -f json").items()) {
      String plugin = rule.string("scope").replace('_', '-');
      String prefix = plugin.equals("eslint") ? "" : plugin + "/";
      add(prefix + rule.string("value"), rule.string("category") + " " + plugin);
    }
    assertThat(box.sh("node_modules/.bin/oxlint --version")).contains(OxlintRules.VERSION);
    assertMatches("oxlint");
  }

  @Test
  void eslint() {
    Json presets = json("node -p 'JSON.stringify(require(\"@eslint/js\").configs)'");
    for (String rule : presets.get("all").get("rules").members().keySet()) {
      add(rule, presets.get("recommended").get("rules").has(rule) ? "all recommended" : "all");
    }
    assertMatches("eslint");
  }

  /** Where two rules of one name, or the two linters, disagree, the default is left unknown. */
  @Test
  void optionDefaults() {
    Map<String, Set<String>> values = new TreeMap<>();
    BiConsumer<String, Json> note =
        (option, value) -> {
          if (value instanceof Json.Bool
              || value instanceof Json.Num
              || value.text().orElse("").matches("[a-zA-Z][\\w-]*")) {
            values
                .computeIfAbsent(option, _ -> new TreeSet<>())
                .add(JsonWriter.compact(value).replaceFirst("\\.0$", ""));
          }
        };
    json("node -p 'JSON.stringify(Object.fromEntries([...require(\"eslint/use-at-your-own-risk\")"
            + ".builtinRules].map(([name, rule]) => [name, rule.meta.defaultOptions])))'")
        .members()
        .forEach(
            (rule, options) ->
                RuleOptions.byName(rule, options.items())
                    .members()
                    .forEach((key, value) -> note.accept(rule + "." + key, value)));
    Json types = json("cat node_modules/oxlint/configuration_schema.json").get("definitions");
    types
        .get("DummyRuleMap")
        .get("properties")
        .members()
        .forEach(
            (rule, schema) ->
                properties(schema, types)
                    .forEach(
                        property ->
                            note.accept(
                                ProjectPaths.last(rule) + "." + property.getKey(),
                                property.getValue().get("default"))));
    values.forEach(
        (option, found) -> {
          if (found.size() == 1) {
            add(option, found.iterator().next());
          }
        });
    assertMatches("option-defaults");
  }

  /** The properties of every object that a rule's entry may hold. */
  private static Stream<Map.Entry<String, Json>> properties(Json schema, Json types) {
    Stream<Json> inner =
        Stream.concat(
            Stream.of("anyOf", "oneOf", "allOf", "items")
                .flatMap(key -> schema.get(key).items().stream()),
            schema.get("$ref").text().map(name -> types.get(ProjectPaths.last(name))).stream());
    return Stream.concat(
        schema.get("properties").members().entrySet().stream(),
        inner.flatMap(one -> properties(one, types)));
  }

  @Test
  void biome() {
    Json types = json("cat node_modules/@biomejs/biome/configuration_schema.json").get("$defs");
    String names =
        types.get("Rules").get("properties").members().keySet().stream()
            .map(group -> types.get(Character.toUpperCase(group.charAt(0)) + group.substring(1)))
            .flatMap(group -> group.get("properties").members().keySet().stream())
            .filter(name -> name.matches("(no|use)[A-Z].*"))
            .collect(Collectors.joining(" "));
    String explained =
        box.sh(
            "biome=(node_modules/@biomejs/cli-*/biome); for r in "
                + names
                + "; do $biome explain $r; done");
    for (String rule : explained.split("(?m)^Summary$", -1)) {
      if (!rule.isBlank()) {
        String head = rule.substring(0, rule.indexOf("\nDescription"));
        List<String> tags = new ArrayList<>(all("Default severity: (warn|error|info)", head));
        tags.addAll(all("This rule is (recommended)", head));
        tags.addAll(all("Name: (\\w+)", head).stream().skip(1).toList());
        if (head.contains("recommended for this domain")) {
          tags.add("by-dependency");
        }
        add(all("category: lint/(\\S+)", head).getFirst(), String.join(" ", tags));
      }
    }
    assertMatches("biome");
  }

  @Test
  void ruff() {
    box.write("a.py", "");
    String enabled =
        "ruff check --isolated --show-settings a.py %s | sed -n '/^linter.rules.enabled/,/^]/p'";
    List<String> defaults = all("\t([\\w-]+)", box.sh(enabled.formatted("")));
    List<String> previewDefaults = all("\t([\\w-]+)", box.sh(enabled.formatted("--preview")));
    Map<String, List<String>> conventions = new TreeMap<>();
    for (String convention : List.of("google", "numpy", "pep257")) {
      String options =
          "--preview --select D --config 'lint.pydocstyle.convention=\"" + convention + "\"'";
      conventions.put(convention, all("\t([\\w-]+)", box.sh(enabled.formatted(options))));
    }
    for (Json rule : json("ruff rule --all --output-format json").items()) {
      String name = rule.string("name");
      StringBuilder tags =
          new StringBuilder(rule.string("category"))
              .append(rule.get("status").has("Removed") ? " removed" : "")
              .append(rule.get("preview").isTrue() ? " preview" : "")
              .append(defaults.contains(name) ? " default" : "")
              .append(previewDefaults.contains(name) ? " preview-default" : "");
      if (rule.string("linter").equals("pydocstyle")) {
        conventions.forEach(
            (convention, kept) -> tags.append(kept.contains(name) ? "" : " not-" + convention));
      }
      add(rule.get("code").text().orElse(name) + "=" + name, tags.toString());
    }
    assertMatches("ruff");
  }

  @Test
  void clippy() {
    Map<String, String> tags = new TreeMap<>();
    for (String line : box.sh("clippy-driver -W help").replace('-', '_').lines().toList()) {
      String[] columns = line.strip().split(" {2,}", -1);
      if (columns.length >= 3 && columns[1].matches("allow|warn|deny|forbid")) {
        tags.put(columns[0], columns[1]);
      } else if (columns.length == 2) {
        for (String member : columns[1].split(", ", -1)) {
          tags.computeIfPresent(member, (_, known) -> known + " " + columns[0]);
        }
      }
    }
    tags.forEach(this::add);
    assertMatches("clippy");
  }

  @Test
  void shellcheck() {
    all("name: +(\\S+)", box.sh("shellcheck --list-optional"))
        .forEach(name -> add(name, "optional"));
    assertMatches("shellcheck");
  }

  /** Only the migration still knows the presets of version 1. */
  @Test
  void golangciPresets() {
    box.sh("rm node_modules");
    RealTools.equipWith(box, "linters");
    Map<String, String> presets = new TreeMap<>();
    for (String preset :
        List.of(
            "bugs comment complexity error format import metalinter module performance sql style test unused"
                .split(" "))) {
      box.write(".golangci.yml", "linters: {disable-all: true, presets: [" + preset + "]}");
      box.sh("golangci-lint migrate --skip-validation");
      Json config = Formats.yaml(Bytes.of(box.read(".golangci.yml")));
      Stream.of("linters", "formatters")
          .flatMap(part -> Values.strings(config.get(part).get("enable")).stream())
          .forEach(linter -> presets.merge(linter, preset, (old, _) -> old + " " + preset));
    }
    presets.forEach(this::add);
    assertMatches("golangci-presets");
  }

  private Json json(String command) {
    return Formats.json(Bytes.of(box.sh(command)));
  }

  private static List<String> all(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }

  private void add(String rule, String tags) {
    rulesByTags.computeIfAbsent(tags, _ -> new ArrayList<>()).add(rule);
  }

  private void assertMatches(String linter) {
    StringBuilder table = new StringBuilder();
    rulesByTags.forEach(
        (tags, rules) -> table.append(tags + ": " + String.join(" ", rules) + "\n"));
    Path fresh = Path.of("target/rule-tables", linter + ".txt").toAbsolutePath();
    Disk.replace(fresh, Bytes.of(table.toString()));

    assertThat(Resources.read("dev/ironlint/rules/" + linter + ".txt")).isEqualTo(table.toString());
  }
}
