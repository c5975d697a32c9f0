package dev.ironlint.guard.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.linter.Linters;
import dev.ironlint.os.Disk;
import dev.ironlint.policy.Policy;
import dev.ironlint.policy.PolicyLoader;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes whose text cannot tell, put to the real ESLint. */
@Tag("real")
class EslintResolverTest extends InSandbox {
  private static final String CONFIG = "eslint.config.mjs";
  private static final String OLD =
      "import house from \"house\";\nexport default [...house({})];\n";

  @BeforeEach
  void installAPreset() {
    box.env.put("PATH", RealTools.bin() + ":" + box.env.get("PATH"));
    box.write("node_modules/house/package.json", "{\"type\": \"module\", \"main\": \"index.js\"}");
    box.write(
        "node_modules/house/index.js",
        """
        export default (o) => [
          {rules: {eqeqeq: "error", ...(o.strict && {curly: "error"})}},
          ...(o.spare ? [{files: [o.spare], rules: {eqeqeq: "off"}}] : []),
          ...(o.skip ? [{ignores: [o.skip]}] : []),
        ];
        """);
    box.sh("ln -s " + RealTools.nodeModules().resolve("eslint") + " node_modules/");
    box.write("src/cart.js", "");
    box.write("src/tax.js", "");
    box.write(".ironlint.yml", "checks: {lint: {uses: eslint}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      house({strict: true})                         |
      house({}), {rules: {curly: "warn"}}           |
      house({}), {rules: {eqeqeq: "warn"}}          | eqeqeq: error -> warn
      house({spare: "**/tax.js"})                   | for src/tax.js
      house({skip: "src/tax.js"})                   | src/tax.js: checked -> hidden
      house({}), (await import("absent")).default   | could not resolve the new config
      """)
  void aChangeIsOwedUntilEslintHasResolvedIt(String call, String complaint) {
    ChangeSet change = change(Map.of(CONFIG, OLD), Map.of(CONFIG, OLD.replace("house({})", call)));

    assertThat(review(change)).singleElement().extracting(Objection::answer).isEqualTo(Answer.OWE);
    List<Objection> landed = review(land(change));

    if (complaint == null) {
      assertThat(landed).isEmpty();
    } else {
      assertThat(landed).singleElement().extracting(Objection::answer).isEqualTo(Answer.OWE);
      assertThat(landed.getFirst().message()).contains(complaint);
    }
  }

  @Test
  void theOldPresetMayBeUninstalledOnceBothConfigsHaveLoaded() {
    box.sh("cp -r node_modules/house node_modules/manor");
    ChangeSet change =
        land(change(Map.of(CONFIG, OLD), Map.of(CONFIG, OLD.replace("\"house\"", "\"manor\""))));
    assertThat(review(change)).isEmpty();

    box.sh("rm -r node_modules/house");

    assertThat(review(change)).isEmpty();
    assertThat(
            review(
                land(
                    change(
                        Map.of(CONFIG, OLD + "\n"),
                        Map.of(CONFIG, OLD.replace("\"house\"", "\"manor\""))))))
        .singleElement()
        .asString()
        .contains("could not resolve the old config", "remove one afterwards");
  }

  @ParameterizedTest
  @CsvSource({"'{}', false", "'{spare: \"**\"}', true"})
  void theNewPresetMayBeInstalledInPlaceOfTheOldOneAfterTheChange(String options, boolean weakens) {
    String now = OLD.replace("\"house\"", "\"manor\"").replace("{}", options);
    ChangeSet change = land(change(Map.of(CONFIG, OLD), Map.of(CONFIG, now)));
    assertThat(review(change)).singleElement().asString().contains("could not resolve the new");

    box.sh("mv node_modules/house node_modules/manor");

    assertThat(review(change))
        .hasSize(weakens ? 1 : 0)
        .allMatch(objection -> objection.message().contains("eqeqeq: error -> off"));
  }

  @ParameterizedTest
  @CsvSource({
    "2.0.0, tidy, false",
    "1.0.0, tidy, true",
    "2.0.0, '{rules: {neat: {create: () => ({})}}}', true"
  })
  void aRuleMayGetOtherCodeOnlyFromAnotherRelease(String version, String plugin, boolean weakens) {
    String config =
        """
        import house from "house";
        import tidy from "tidy";
        %s
        export default [...house({%s}), {plugins: {tidy: %s}, rules: {"tidy/neat": "error"}}];
        """;
    installPlugin("1.0.0", "Program");
    ChangeSet change =
        land(
            change(
                Map.of(CONFIG, config.formatted("import \"before\";", "", "tidy")),
                Map.of(CONFIG, config.formatted("import \"after\";", "strict: true", plugin))));
    box.write("node_modules/before/index.js", "");
    assertThat(review(change)).singleElement().asString().contains("could not resolve the new");

    box.sh("mv node_modules/before node_modules/after");
    installPlugin(version, "Identifier");

    assertThat(review(change))
        .hasSize(weakens ? 1 : 0)
        .allMatch(objection -> objection.message().contains("the code of tidy/neat"));
  }

  @ParameterizedTest
  @CsvSource({"tidy, false", "'{rules: {neat: {create: () => ({})}}}', true"})
  void aRuleMayMoveOnlyToAnInstalledPlugin(String plugin, boolean weakens) {
    installPlugin("1.0.0", "Program");
    String config =
        """
        import house from "house";
        import tidy from "tidy";
        export default [...house({%s}), {plugins: {%2$s: %3$s}, rules: {"%2$s/neat": "error"}}];
        """;
    String old = config.formatted("", "tidy", "tidy");
    String now = config.formatted("strict: true", "trim", plugin);

    assertThat(review(land(change(Map.of(CONFIG, old), Map.of(CONFIG, now)))))
        .hasSize(weakens ? 1 : 0)
        .allMatch(objection -> objection.message().contains("the code of tidy/neat"));
  }

  private void installPlugin(String version, String node) {
    box.write("node_modules/tidy/package.json", "{\"version\": \"" + version + "\"}");
    box.write(
        "node_modules/tidy/index.js",
        "module.exports = {rules: {neat: {create: () => ({" + node + "() {}})}}};");
  }

  @ParameterizedTest
  @CsvSource({"error, false", "off, true"})
  void eslint9ResolvesAnEslintrc(String level, boolean weakens) {
    Path eslint9 = RealTools.nodeModules().resolveSibling("typed-9/node_modules/eslint");
    box.sh("ln -sfn " + eslint9 + " node_modules/eslint");
    box.write(
        "node_modules/eslint-config-extra/index.js",
        "module.exports = {rules: {eqeqeq: '" + level + "'}};");
    String old = "{\"extends\": [\"house\"]}";
    box.write("node_modules/eslint-config-house/index.js", "exports.rules = {eqeqeq: 'error'};");
    String now = old.replace("]", ", \"extra\"]");

    assertThat(review(land(change(Map.of(".eslintrc", old), Map.of(".eslintrc", now)))))
        .hasSize(weakens ? 1 : 0)
        .allMatch(objection -> objection.message().contains("eqeqeq: error -> off"));
  }

  @Test
  void theOldConfigDoesNotReachANewPresetThroughAWorkspacesLink() {
    box.write("packages/lint/package.json", "{\"type\": \"module\", \"main\": \"index.js\"}");
    box.sh("ln -s ../packages/lint node_modules/shared");
    String config = "export {default} from \"shared\";\n";
    String preset = "packages/lint/index.js";

    ChangeSet change =
        change(
            Map.of(CONFIG, config, preset, OLD),
            Map.of(CONFIG, config, preset, OLD.replace("{}", "{spare: \"**\"}")));

    assertThat(review(land(change))).singleElement().asString().contains("eqeqeq: error -> off");
  }

  @Test
  void aPresetThatComesBeforeTheRulesAndAnotherPresetIsLeftToEslint() {
    String old =
        """
        import house from "house";
        import extra from "extra";
        export default [{rules: {curly: "off"}}, ...house({})];
        """;
    String now = old.replace("default [", "default [extra.configs.recommended, ");

    assertThat(review(change(Map.of(CONFIG, old), Map.of(CONFIG, now))))
        .singleElement()
        .extracting(Objection::answer)
        .isEqualTo(Answer.OWE);
  }

  @Test
  void withoutACheckThatUsesEslintTheChangeIsRefusedAndThePersonIsTheWayOut() {
    box.write(".ironlint.yml", "checks: {}");

    List<Objection> objections =
        review(change(Map.of(CONFIG, OLD), Map.of(CONFIG, OLD.replace("{}", "{strict: true}"))));

    assertThat(objections).singleElement().extracting(Objection::answer).isEqualTo(Answer.REFUSE);
    assertThat(objections.getFirst().message())
        .contains("tell the user")
        .doesNotContain("fix the code");
  }

  private ChangeSet change(Map<String, String> before, Map<String, String> after) {
    ChangeSet proposed = Project.change(box.project, before, after);
    List<String> tracked = List.of(CONFIG, "src/cart.js", "src/tax.js");
    return new ChangeSet(
        proposed.root(),
        proposed.changes(),
        FileView.disk().before(proposed.changes()),
        proposed.after(),
        () -> tracked,
        proposed.history());
  }

  private static ChangeSet land(ChangeSet change) {
    change.changes().forEach(file -> Disk.replace(file.path(), file.afterOrEmpty()));
    return change;
  }

  private List<Objection> review(ChangeSet change) {
    Policy policy =
        PolicyLoader.load(change.root().resolve(Policy.FILE_NAME), Linters.presets(), Disk::read);
    return new LintConfigGuard(policy, box.invocation()).review(change);
  }
}
