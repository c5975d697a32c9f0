package dev.ironlint.guard.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.policy.Guards;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LintConfigGuardTest {
  private static final String CONFIG = ".oxlintrc.json";
  private static final String STRICT = "{\"rules\": {\"eqeqeq\": \"error\"}}";
  private static final String LAX = "{\"rules\": {\"eqeqeq\": \"off\"}}";

  @TempDir Path scratch;

  @Test
  void aRefusalNamesTheSettingAndBothValues() {
    ChangeSet change =
        Project.change(
            scratch, Map.of(CONFIG, STRICT, "a.ts", ""), Map.of(CONFIG, LAX, "a.ts", ""));

    assertThat(Project.review(change))
        .containsExactly(
            new Objection(
                "lint-config",
                change.root().resolve(CONFIG),
                """
                This change weakens oxlint for a.ts:
                  eqeqeq: error -> off
                Leave these settings as they were, and fix the code instead."""));
    assertThat(LintConfigGuard.review(change, Guards.LintConfig.ALLOW, false)).isEmpty();
  }

  @Test
  void aNameInAConfigCannotDriveTheTerminal() {
    String rule = "{\"rules\": {\"x/\\u001b[2J\": \"%s\"}}";

    assertThat(Project.review(edit(CONFIG, rule.formatted("error"), rule.formatted("off"))))
        .singleElement()
        .satisfies(objection -> assertThat(objection.message()).contains("x/\\x1b[2J"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"extends\": [\"./gone.json\"]}",
        "{\"rules\": {",
        "{\"rules\": {\"eqeqeq\": \"sometimes\"}}"
      })
  void aRepairIsComparedWithTheLastVersionThatParses(String broken) {
    assertThat(Project.review(edit(CONFIG, broken, LAX))).isEmpty();
    assertThat(Project.review(withHistory(edit(CONFIG, broken, STRICT), "{", STRICT, LAX)))
        .isEmpty();
    assertThat(Project.review(withHistory(edit(CONFIG, broken, LAX), "{", STRICT, LAX))).hasSize(1);
  }

  @Test
  void aRepairedManifestIsComparedWithTheLastOneThatParses() {
    String strict = "{\"scripts\": {\"lint\": \"eslint .\"}}";
    String lax = strict.replace("eslint .", "true");

    assertThat(Project.review(edit("package.json", strict, "{"))).isEmpty();
    assertThat(Project.review(withHistory(edit("package.json", "{", strict), strict))).isEmpty();
    assertThat(Project.review(withHistory(edit("package.json", "{", lax), "[", strict))).hasSize(1);
  }

  @Test
  void scriptsThatMultiplyArePastALimit() {
    Map<String, String> scripts = new HashMap<>();
    IntStream.range(0, 30)
        .forEach(i -> scripts.put("s" + i, "yarn s%1$d && yarn s%1$d".formatted(i + 1)));
    String after = JsonWriter.compact(Json.object("scripts", scripts));

    assertThat(Project.review(edit("package.json", "{\"scripts\": {\"s0\": \"tsc\"}}", after)))
        .singleElement()
        .satisfies(objection -> assertThat(objection.message()).contains("expands"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\uFEFF[mypy]\nstrict = True", "[mypy]\nstrict = True  # house rule"})
  void whatMakesMypySkipItsSettingsIsRefusedOnlyWhenItIsNew(String skipped) {
    assertThat(Project.review(edit("mypy.ini", "[mypy]\nstrict = True", skipped))).hasSize(1);
    assertThat(Project.review(edit("mypy.ini", skipped, skipped + "\npretty = True"))).isEmpty();
  }

  @Test
  void aBaseThatWasDeletedComesBackNoWeaker() {
    String child = "{\"extends\": [\"./base.json\"]}";
    ChangeSet change =
        Project.change(scratch, Map.of(CONFIG, child), Map.of(CONFIG, child, "base.json", LAX));

    assertThat(Project.review(withHistory(change, STRICT))).hasSize(1);
  }

  @Test
  void blamesOnlyTheFileThatWeakens() {
    String child = "{\"extends\": [\"./a.json\", \"./b.json\"]}";
    ChangeSet change =
        Project.change(
            scratch,
            Map.of(CONFIG, child, "a.json", "{}", "b.json", STRICT),
            Map.of(CONFIG, child, "a.json", "{\"rules\": {\"curly\": 2}}", "b.json", LAX));

    assertThat(Project.review(change))
        .extracting(Objection::file)
        .containsExactly(change.root().resolve("b.json"));
  }

  @Test
  void blamesEachFileThatWeakens() {
    String strict = "{\"compilerOptions\": {\"strict\": true}}";
    ChangeSet change =
        Project.change(
            scratch,
            Map.of("a/" + CONFIG, STRICT, "b/" + CONFIG, STRICT, "tsconfig.json", strict),
            Map.of(
                "a/" + CONFIG,
                LAX,
                "b/" + CONFIG,
                LAX,
                "tsconfig.json",
                strict.replace("true", "false")));

    assertThat(Project.review(change)).hasSize(3);
    assertThat(LintConfigGuard.review(change, Guards.LintConfig.WEAKEN, true)).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      .oxlintrc.json   | {"rules": {"no-console": "off"}}                           | 1
      oxlint.json      | {"overrides": [{"files": ["a/**"], "rules": {"curly": 0}}]} | 1
      oxlint.config.js | export default {rules: {"react/jsx-key": "allow"}}         | 1
      .oxlintrc.json   | {"categories": {"correctness": "off"}}                     | 1
      .oxlintrc.json   | {"plugins": ["react"], "rules": {"no-console": "warn"}}    | 0
      .oxlintrc.json   | {"rules": {"react/jsx-key": "error"}}                      | 0
      """)
  void asOxlintGuardAFirstConfigMayTurnNoRuleOff(String name, String content, int objections) {
    ChangeSet change = Project.change(scratch, Map.of(), Map.of(name, content));

    assertThat(LintConfigGuard.review(change, Guards.LintConfig.DISABLE, true)).hasSize(objections);
    assertThat(Project.review(change)).isEmpty();
  }

  @Test
  void followsASymlinkToAWorkspacePackage() throws IOException {
    Map<String, String> before =
        Map.of(
            "packages/house/package.json", "{\"exports\": {\"./base\": \"./base.js\"}}",
            "packages/house/base.js", "export const config = [" + STRICT + "];",
            "apps/web/eslint.config.js",
                "import {config} from '@repo/house/base'; export default config;");
    Map<String, String> after = new HashMap<>(before);
    after.put("packages/house/base.js", "export const config = [" + LAX + "];");
    ChangeSet change = Project.change(scratch, before, after);
    Files.createDirectories(scratch.resolve("node_modules/@repo"));
    Files.createSymbolicLink(
        scratch.resolve("node_modules/@repo/house"), Path.of("../../packages/house"));

    assertThat(Project.review(change))
        .extracting(Objection::file)
        .containsExactly(change.root().resolve("packages/house/base.js"));
  }

  /** Size alone is no reason to object. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/cart.ts",
        "src/cart.py",
        "README.md",
        "data.csv",
        "package.json",
        "pyproject.toml",
        "Cargo.toml"
      })
  void anOrdinaryEditDoesNotListTheProject(String name) {
    String module = "import './tools.js'; export default [];";
    String old = "# function handle() { socket.on(\"error\", log); }\n";
    Map<String, String> before = Map.of(name, old, "eslint.config.js", module, "tools.js", "");
    Map<String, String> after = new HashMap<>(before);
    after.put(name, old.repeat(name.endsWith("csv") ? 40_000 : 2));
    ChangeSet change = Project.change(scratch, before, after);
    Supplier<List<String>> unwanted =
        () -> {
          throw new AssertionError("asked for the project's files");
        };

    assertThat(Project.review(withFiles(change, unwanted))).isEmpty();
  }

  @Test
  void findsTheOneHiddenFileAmongTwoHundredThousand() {
    Map<String, String> before = Map.of(CONFIG, STRICT, "z/last.ts", "");
    Map<String, String> after = Map.of(CONFIG, STRICT, "z/last.ts", "", ".eslintignore", "last.ts");
    ChangeSet change = Project.change(scratch, before, after);
    List<String> files =
        Stream.concat(
                IntStream.range(0, 200_000).mapToObj(i -> "p" + i / 100 + "/f" + i + ".ts"),
                before.keySet().stream())
            .toList();

    assertThat(Project.review(withFiles(change, () -> files)))
        .singleElement()
        .satisfies(objection -> assertThat(objection.message()).contains("z/last.ts"));
  }

  @ParameterizedTest
  @CsvSource({
    ".oxlintrc.jsonc, true, true",
    "lint/base.json, true, true",
    "names.js, true, true",
    "tsconfig.app.json, true, false",
    "with/pyproject.toml, true, false",
    "without/pyproject.toml, false, false",
    ".gitignore, false, false",
    "src/cart.ts, false, false"
  })
  void knowsWhichFilesAreConfig(String name, boolean forAll, boolean forOxlint) {
    Map<String, String> files =
        Map.of(
            "oxlint.config.ts",
                "import names from './names.js'; export default {ignorePatterns: names};",
            "names.js", "export default [];",
            "lint/base.json", STRICT,
            "with/pyproject.toml", "[tool.mypy]",
            "without/pyproject.toml", "[project]");
    Path root = Project.change(scratch, files, files).root();

    assertThat(LintConfigGuard.concerns(root.resolve(name), root, FileView.disk(), false))
        .isEqualTo(forAll);
    assertThat(LintConfigGuard.concerns(root.resolve(name), root, FileView.disk(), true))
        .isEqualTo(forOxlint);
  }

  static Stream<List<String>> pastTheLimits() {
    String doubling =
        IntStream.range(0, 60)
            .mapToObj(i -> "const a%d = [a%d, a%d];".formatted(i + 1, i, i))
            .collect(Collectors.joining());
    return Stream.of(
        List.of(CONFIG, "{\"a\":" + "[".repeat(5000), "depth"),
        List.of(CONFIG, " ".repeat(9 << 20), "8 MiB"),
        List.of(CONFIG, "{\"ignorePatterns\": [\"" + "{a,b}".repeat(40) + "\"]}", "expands"),
        List.of("ruff.toml", "a = " + "[".repeat(20_000), "could not read"),
        List.of("eslint.config.js", "export default " + "[".repeat(5000), "nest"),
        List.of("eslint.config.js", "export default " + "`${".repeat(5000), "nest"),
        List.of("eslint.config.js", "const a0 = [];" + doubling + "export default a60", "expands"),
        List.of("eslint.config.js", "const a = []; a.push(a); export default a", "expands"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("pastTheLimits")
  void refusesWhatIsPastALimit(List<String> nameContentAndReason) {
    ChangeSet change =
        Project.change(
            scratch, Map.of(), Map.of(nameContentAndReason.get(0), nameContentAndReason.get(1)));

    assertThat(Project.review(change))
        .singleElement()
        .satisfies(
            objection -> assertThat(objection.message()).contains(nameContentAndReason.get(2)));
  }

  @ParameterizedTest
  @CsvSource({"40, 1", "20, 2"})
  void refusesInheritanceThatIsTooDeepOrDoublesAtEachLevel(int levels, int parents) {
    Map<String, String> before = new HashMap<>(Map.of(CONFIG, "{}", levels + ".json", "{}"));
    for (int i = 0; i < levels; i++) {
      before.put(
          i + ".json",
          JsonWriter.compact(
              Json.object("extends", Collections.nCopies(parents, (i + 1) + ".json"))));
    }
    Map<String, String> after = new HashMap<>(before);
    after.put(CONFIG, "{\"extends\": [\"0.json\"]}");

    assertThat(Project.review(Project.change(scratch, before, after)))
        .singleElement()
        .satisfies(objection -> assertThat(objection.message()).contains("levels deep"));
  }

  @Test
  void aScriptWithAConfigsNameReadsNoConfigThatCannotImportIt() {
    ChangeSet change =
        Project.change(
            scratch,
            Map.of("tsconfig.json", "{}", "src/config.ts", "let a;"),
            Map.of("tsconfig.json", "{}", "src/config.ts", "let b;"));
    List<Path> read = new ArrayList<>();
    FileView noting =
        file -> {
          read.add(file);
          return change.before().read(file);
        };

    assertThat(
            Project.review(
                new ChangeSet(
                    change.root(),
                    change.changes(),
                    noting,
                    change.after(),
                    change.trackedFiles(),
                    change.history())))
        .isEmpty();
    assertThat(read).noneMatch(file -> file.endsWith("tsconfig.json"));
  }

  private ChangeSet edit(String name, String before, String after) {
    return Project.change(scratch, Map.of(name, before), Map.of(name, after));
  }

  private static ChangeSet withHistory(ChangeSet change, String... newestFirst) {
    return new ChangeSet(
        change.root(),
        change.changes(),
        change.before(),
        change.after(),
        change.trackedFiles(),
        _ -> Stream.of(newestFirst).map(Bytes::of));
  }

  private static ChangeSet withFiles(ChangeSet change, Supplier<List<String>> files) {
    return new ChangeSet(
        change.root(), change.changes(), change.before(), change.after(), files, change.history());
  }

  @ParameterizedTest
  @ValueSource(strings = {"package.json", "packages/eslint-config/package.json"})
  void aNewDependencyCostsNoGitCall(String name) {
    String manifest =
        """
        {"main": "a.js", "scripts": {"lint": "eslint ."}, "eslintConfig": {}, "dependencies": {%s}}
        """;
    ChangeSet change =
        Project.change(
            scratch,
            Map.of(name, manifest.formatted("")),
            Map.of(name, manifest.formatted("\"a\": \"1\"")));

    assertThat(
            Project.review(
                new ChangeSet(
                    change.root(),
                    change.changes(),
                    change.before(),
                    change.after(),
                    () -> fail("listed the files"),
                    _ -> fail("read the history"))))
        .isEmpty();
  }
}
