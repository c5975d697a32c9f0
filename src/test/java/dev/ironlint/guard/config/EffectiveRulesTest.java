package dev.ironlint.guard.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.FileView;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import dev.ironlint.text.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On seeded random configs, a reader finds the very rules that its linter says are on. */
@Tag("real")
class EffectiveRulesTest extends InSandbox {
  private static final List<String> SELECTORS =
      List.of(
          "ALL", "E", "E4", "E501", "W", "F", "F4", "F401", "C", "C4", "C90", "C408", "T", "T20",
          "PL", "PLR", "PLR09", "PLR0913", "S", "S101", "SIM", "D", "D2", "D401", "TCH", "RUF",
          "RUF0", "A", "ANN", "PLC", "PLC04");

  @BeforeEach
  void installTools() {
    RealTools.equip(box);
  }

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void ruff(int seed) {
    Random random = new Random(seed * 7919L);
    box.write("a.py", "");
    box.write("base.toml", ruffSelection(random));
    box.write(
        "ruff.toml",
        "extend = 'base.toml'\npreview = " + random.nextBoolean() + "\n" + ruffSelection(random));

    String enabled =
        box.sh("ruff check --show-settings a.py | sed -n '/^linter.rules.enabled/,/^]/p'");

    assertThat(rulesOn(new RuffReader(), "ruff.toml", "a.py"))
        .filteredOn(rule -> rule.matches("[A-Z]+[0-9]+"))
        .as(box.read("base.toml") + box.read("ruff.toml"))
        .containsExactlyInAnyOrderElementsOf(
            Pattern.compile("\\((\\w+)\\)")
                .matcher(enabled)
                .results()
                .map(code -> code.group(1))
                .toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
  void oxlint(int seed) {
    Random random = new Random(seed * 7919L);
    box.write("base.json", JsonWriter.compact(oxlintLayer(random)));
    box.write(
        ".oxlintrc.json",
        JsonWriter.compact(
            Values.merge(oxlintLayer(random), Json.object("extends", List.of("base.json")))));

    Json printed =
        Values.parse(Bytes.of(box.sh("node_modules/.bin/oxlint --print-config"))).get("rules");

    assertThat(rulesOn(new OxlintReader(OxlintReader.OWN_NAMES, false), ".oxlintrc.json", "a.ts"))
        .as(box.read("base.json") + box.read(".oxlintrc.json"))
        .containsExactlyInAnyOrderElementsOf(
            printed.members().keySet().stream()
                .filter(rule -> Rule.parse(rule, printed.get(rule)).mayBeOn())
                .map(rule -> rule.replace('_', '-'))
                .toList());
  }

  private static String ruffSelection(Random random) {
    return some(random, List.of("select", "extend-select", "ignore", "extend-ignore"), 2).stream()
        .map(
            key ->
                "lint."
                    + key
                    + " = "
                    + JsonWriter.compact(Json.of(some(random, SELECTORS, 6)))
                    + "\n")
        .collect(Collectors.joining());
  }

  private static Json oxlintLayer(Random random) {
    List<String> rules =
        List.of(
            "eqeqeq",
            "eslint/no-debugger",
            "@typescript-eslint/no-unused-vars",
            "no-explicit-any",
            "react-hooks/rules-of-hooks",
            "@next/next/no-img-element",
            "jsx_a11y/alt-text",
            "import-x/no-cycle",
            "jest/no-focused-tests",
            "vitest/valid-expect",
            "unicorn/no-null");
    List<String> plugins =
        List.of("react", "typescript", "nextjs", "jsx-a11y", "import", "jest", "vitest", "unicorn");
    return Json.object(
        "plugins", random.nextInt(4) == 0 ? null : some(random, plugins, 2),
        "categories", levels(random, List.of("correctness", "suspicious", "pedantic", "style")),
        "rules", levels(random, rules));
  }

  private static Map<String, Integer> levels(Random random, List<String> names) {
    Map<String, Integer> levels = new LinkedHashMap<>();
    some(random, names, 2).forEach(name -> levels.put(name, random.nextInt(3)));
    return levels;
  }

  private static List<String> some(Random random, List<String> all, int oneIn) {
    return all.stream().filter(_ -> random.nextInt(oneIn) == 0).toList();
  }

  private List<String> rulesOn(Reader reader, String config, String file) {
    ConfigFiles files =
        new ConfigFiles(box.project, FileView.DISK, FileView.DISK, Set.of(), _ -> Stream.empty());
    Settings settings = reader.read(files, config).orElseThrow().settings(file);
    return settings.rules.keySet().stream().filter(settings::mayBeOn).toList();
  }
}
