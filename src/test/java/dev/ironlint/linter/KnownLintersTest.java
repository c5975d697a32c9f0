package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.policy.Event;
import dev.ironlint.testing.RealTools;
import dev.ironlint.verdict.Outcome;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The cases that every known linter must get right, with the real program. */
@Tag("real")
class KnownLintersTest extends LinterCase {
  /**
   * @param configs they make the linter pass over the directory "gen"
   * @param faulty content with one finding, on its first line
   */
  record Case(
      String linter,
      String extension,
      Map<String, String> configs,
      String clean,
      String faulty,
      String finding,
      String harmless,
      String invalid) {
    @Override
    public String toString() {
      return linter;
    }
  }

  static List<Case> cases() {
    String tidyJs = "export const a = 1;\n";
    String invalidJs = "export const a = (;\n";
    String note = "// note\n";
    Map<String, String> ruff = Map.of("ruff.toml", "exclude = ['gen']\nfix = true\n");
    return List.of(
        new Case(
            "oxlint",
            "ts",
            Map.of(
                ".oxlintrc.json", "{\"rules\":{\"no-debugger\":2},\"ignorePatterns\":[\"gen\"]}"),
            tidyJs,
            "debugger;\n",
            ":1 eslint/no-debugger",
            note,
            invalidJs),
        new Case(
            "eslint",
            "js",
            Map.of(
                "eslint.config.mjs",
                "export default [{ignores:['gen']},{rules:{'no-debugger':2}}]"),
            tidyJs,
            "debugger;\n",
            ":1 no-debugger",
            note,
            invalidJs),
        new Case(
            "biome",
            "ts",
            Map.of("biome.json", "{\"files\":{\"includes\":[\"**\",\"!gen\"]}}"),
            tidyJs,
            "debugger;\n",
            ":1 lint/suspicious/noDebugger",
            note,
            invalidJs),
        new Case(
            "prettier",
            "ts",
            Map.of(".prettierrc", "{}", ".prettierignore", "gen\n"),
            tidyJs,
            "let  b\n",
            ":1 format",
            note,
            invalidJs),
        new Case(
            "tsc",
            "ts",
            Map.of(
                "tsconfig.json",
                "{\"exclude\":[\"gen\"],\"compilerOptions\":{\"incremental\":true}}"),
            tidyJs,
            "export const a: number = '';\n",
            ":1 TS2322",
            note,
            invalidJs),
        new Case("ruff", "py", ruff, "a = 1\n", "import os\n", ":1 F401", "# note\n", "a = (\n"),
        new Case("ruff-format", "py", ruff, "a = 1\n", "a=1\n", ":1 format", "# note\n", "a = (\n"),
        new Case(
            "mypy",
            "py",
            Map.of("pyproject.toml", "[tool.mypy]\nexclude = ['gen']\n"),
            "a = 1\n",
            "a: int = ''\n",
            ":1 assignment",
            "# note\n",
            "a = (\n"),
        new Case(
            "shellcheck",
            "bash",
            Map.of(".shellcheckrc", "", "gen/.shellcheckrc", "disable=SC2086\n"),
            "echo a\n",
            "echo $1\n",
            ":1 SC2086",
            "# note\n",
            "if a\n"),
        new Case(
            "gofmt",
            "go",
            Map.of("go.mod", "module a\n"),
            "package a\n",
            "package  a\n",
            ":1 format",
            note,
            "a := 1\n"),
        new Case(
            "rustfmt",
            "rs",
            Map.of(
                "Cargo.toml",
                "[package]\nedition = \"2021\"\n",
                "gen/rustfmt.toml",
                "disable_all_formatting = true\n"),
            "async fn a() {}\n",
            "fn  a() {}\n",
            ":1 format",
            note,
            "fn a( {\n"));
  }

  @Test
  void everyKnownLinterHasACase() {
    assertThat(cases()).map(Case::linter).hasSameElementsAs(Linters.presets().keySet());
  }

  @ParameterizedTest
  @MethodSource("cases")
  void judgesProposedContentAndLeavesTheProjectAlone(Case it) {
    equip(it);
    String linter = it.linter();
    String name = "src/a." + it.extension();
    String inNewDirectory = "src/new/b." + it.extension();
    ChangedFile old = edit(name, it.faulty(), it.harmless() + it.faulty());
    String before = tree();

    assertThat(found(linter, old)).as("old finding").isEmpty();
    assertThat(tree()).isEqualTo(before);
    assertThat(found(linter, edit(name, it.faulty(), it.clean()))).as("clean").isEmpty();
    assertThat(found(linter, edit(name, it.clean(), it.faulty())))
        .containsExactly(name + it.finding());
    assertThat(found(linter, proposed(inNewDirectory, it.faulty())))
        .containsExactly(inNewDirectory + it.finding());
    assertThat(found(linter, edit(name, it.faulty(), it.invalid())))
        .anyMatch(finding -> finding.matches(".* (syntax|TS1109)"));
    assertThat(box.project.resolve("src/new")).doesNotExist();
  }

  /** gofmt has no way to ignore a path. */
  @ParameterizedTest
  @MethodSource("ignoring")
  void passesOverAnIgnoredPath(Case it) {
    equip(it);

    assertThat(found(it.linter(), proposed("gen/a." + it.extension(), it.faulty()))).isEmpty();
    assertThat(found(it.linter(), stored("gen/b." + it.extension(), it.faulty()))).isEmpty();
  }

  static Stream<Case> ignoring() {
    return cases().stream().filter(it -> !it.linter().equals("gofmt"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void judgesManyFilesWithOddNamesAtACommit(Case it) {
    equip(it);
    event = Event.PRE_COMMIT;
    String dot = "." + it.extension();
    ChangedFile[] subjects = {
      landed("-a" + dot, it.clean(), it.faulty()),
      landed("src/b c" + dot, "", it.faulty()),
      landed("src/[d]" + dot, it.faulty(), it.harmless() + it.faulty()),
      landed("src/é" + dot, it.faulty(), it.harmless() + it.faulty()),
      landed("src/f" + dot, it.faulty(), it.clean()),
      landed("src/g" + dot, it.faulty(), it.harmless() + it.faulty()),
      ChangedFile.whole(box.project.resolve("src/deleted" + dot))
    };
    String before = tree();

    assertThat(found(it.linter(), subjects))
        .containsExactly("-a" + dot + it.finding(), "src/b c" + dot + it.finding());
    assertThat(tree()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "oxlint, a.ts, .oxlintrc.json, {\"rules\":{\"nope\":2}}",
    "oxlint, a.ts, oxlint.config.ts, export default {",
    "eslint, a.js, eslint.config.mjs, export default [",
    "biome, a.ts, biome.json, {\"linter\":",
    "prettier, a.ts, .prettierrc, {",
    "prettier, a.ts, prettier.config.mjs, export default {",
    "tsc, a.ts, tsconfig.json, {\"compilerOptions\":{\"nope\":1}}",
    "ruff, a.py, ruff.toml, nope = 1",
    "ruff-format, a.py, ruff.toml, nope = ",
    "mypy, a.py, mypy.ini, [[",
    "shellcheck, a.sh, .shellcheckrc, disable",
    "rustfmt, a.rs, rustfmt.toml, max_width = "
  })
  void aBrokenConfigIsNeitherAPassNorAFinding(
      String linter, String file, String config, String content) {
    RealTools.equip(box);
    box.write(config, content + "\n");

    Outcome.Broken broken = broken(linter, proposed(file, "a\n"));

    assertThat(broken.reason()).isEqualTo("linter_failed");
    assertThat(broken.detail()).contains(config);
  }

  private void equip(Case it) {
    RealTools.equip(box);
    it.configs().forEach(box::write);
  }
}
