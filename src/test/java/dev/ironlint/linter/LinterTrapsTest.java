package dev.ironlint.linter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Deferral;
import dev.ironlint.policy.ToolDefaults;
import dev.ironlint.testing.RealTools;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each linter does in its own way, with the real program. */
@Tag("real")
class LinterTrapsTest extends LinterCase {
  @BeforeEach
  void equip() {
    RealTools.equip(box);
  }

  @Test
  void removingOneOfTwoUnusedImportsPasses() {
    assertThat(found("ruff", edit("a.py", "import os\nimport re\n", "import re\n"))).isEmpty();
  }

  @Test
  void ruffAppliesPerFileIgnoresAndNestedConfigsToProposedContent() {
    box.write("pyproject.toml", "[tool.ruff.lint.per-file-ignores]\n'tests/*' = ['F401']\n");
    box.write("lax/ruff.toml", "lint.select = ['E']\n");
    String code = "import os\n";

    assertThat(
            found(
                "ruff",
                proposed("tests/a.py", code),
                proposed("lax/a.py", code),
                proposed("a.py", code)))
        .containsExactly("a.py:1 F401");
  }

  @Test
  void filesProposedTogetherSeeEachOther() {
    box.write("ruff.toml", "lint.select = ['INP001']\n");
    ChangedFile module = proposed("shop/a.py", "a = 1\n");

    assertThat(found("ruff", module)).containsExactly("shop/a.py:1 INP001");
    assertThat(found("ruff", module, proposed("shop/__init__.py", ""))).isEmpty();
  }

  @Test
  void repairingASyntaxErrorDoesNotMakeOldFindingsNew() {
    assertThat(found("ruff", edit("a.py", "import os\n\na = (\n", "import os\n\na = b\n")))
        .containsExactly("a.py:3 F821");
  }

  @ParameterizedTest
  @CsvSource({"ruff, py", "oxlint, ts"})
  void aFileThatIsNotUtf8IsNotCheckedButItsNeighbourIs(String linter, String extension) {
    Path latin1 = box.write("a." + extension, Bytes.wrap("'\u00e9'\n".getBytes(ISO_8859_1)));

    LintResult result = lint(linter, ChangedFile.whole(latin1), stored("b." + extension, "(\n"));

    assertThat(result.failures()).containsOnlyKeys(latin1);
    assertThat(result.findings()).isNotEmpty().noneMatch(it -> it.file().equals(latin1));
  }

  @Test
  void eslintAppliesItsSuppressionsAndPassesWarningsOn() {
    box.write("eslint.config.mjs", "export default [{rules:{'no-debugger':2,'no-console':1}}]");
    box.write("eslint-suppressions.json", "{\"a.js\":{\"no-debugger\":{\"count\":1}}}");
    box.write("a.js", "debugger\n");

    assertThat(found("eslint", proposed("a.js", "debugger\nconsole.log()\n")))
        .containsExactly("a.js:2 no-console?");
    assertThat(found("eslint", proposed("a.js", "\n"))).isEmpty();
    assertThat(found("eslint", edit("a.js", "debugger\n", "debugger\na()\ndebugger\n")))
        .contains("a.js:3 no-debugger");
  }

  @Test
  void eslintInALinkedWorktreeUsesTheMainCheckoutsPackages() {
    box.write(".gitignore", "node_modules\n");
    box.write(
        "eslint.config.mjs",
        "import js from '@eslint/js'; export default [js.configs.recommended]");
    box.commit();
    box.sh("git worktree add -q ../linked");
    root = "../linked";

    assertThat(found("eslint", stored("../linked/a.js", "debugger\n")))
        .singleElement()
        .asString()
        .endsWith("a.js:1 no-debugger");
  }

  @Test
  void biomeAppliesNestedConfigsOverridesAndGitsIgnores() {
    box.write(
        "biome.json",
        """
        {"vcs": {"enabled": true, "clientKind": "git", "useIgnoreFile": true},
         "overrides": [{"includes": ["**/*.test.ts"], "linter": {"enabled": false}}]}
        """);
    box.write(
        "lax/biome.json", "{\"root\":false,\"linter\":{\"rules\":{\"suspicious\":\"warn\"}}}");
    box.write(".gitignore", "out\nnode_modules\n");
    box.commit();
    ChangedFile[] subjects =
        Stream.of("a.test.ts", "out/a.ts", "lax/a.ts", "a.ts")
            .map(name -> proposed(name, "debugger;\n"))
            .toArray(ChangedFile[]::new);

    assertThat(found("biome", subjects))
        .containsExactly(
            "a.ts:1 lint/suspicious/noDebugger", "lax/a.ts:1 lint/suspicious/noDebugger?");
  }

  @Test
  void aFormattersFindingShowsTheDiff() {
    box.write("web/.prettierrc", "{\"semi\": false}");

    assertThat(lint("prettier", proposed("web/a.ts", "a()\nb();\n")).findings())
        .map(Finding::message)
        .containsExactly("not formatted:\n@@ line 2\n-b();\n+b()");
  }

  @ParameterizedTest
  @CsvSource({
    "prettier, ts, a();, a(  );, (",
    "ruff-format, py, a(), a(  ), (",
    "gofmt, go, package a, package  a, (",
    "rustfmt, rs, fn a() {}, fn  a() {}, fn ("
  })
  void aSyntaxErrorDoesNotHideTheRestOfASweep(
      String linter, String extension, String tidy, String untidy, String invalid) {
    List<String> contents = List.of(tidy, invalid, tidy, tidy, untidy, tidy);
    ChangedFile[] subjects =
        IntStream.range(0, contents.size())
            .mapToObj(i -> stored("f" + i + "." + extension, contents.get(i) + "\n"))
            .toArray(ChangedFile[]::new);

    assertThat(lint(linter, subjects).findings())
        .map(it -> RealPaths.name(it.file()).substring(0, 2) + " " + it.rule())
        .containsExactly("f1 syntax", "f4 format");
  }

  @Test
  void rustfmtTakesTheWorkspacesEditionAndNeedsNoSubmodule() {
    box.write("Cargo.toml", "[workspace.package]\nedition = \"2021\"\n");
    box.write("shop/Cargo.toml", "[package]\nedition.workspace = true\n");

    assertThat(found("rustfmt", proposed("shop/src/lib.rs", "mod later;\nasync fn a() {}\n")))
        .isEmpty();
  }

  @Test
  void shellcheckFollowsASourcedFileAndTheShebang() {
    box.write("bin/lib.sh", "#!/bin/sh\nname=a\n");

    assertThat(found("shellcheck", proposed("bin/a.sh", "#!/bin/sh\n. ./lib.sh\n[[ $name ]]\n")))
        .containsExactly("bin/a.sh:3 SC3010");
  }

  /** Each half of a two-step edit raises only rules that the preset defers. */
  @ParameterizedTest
  @CsvSource({
    "ruff, a.py, import os",
    "ruff, a.py, print(os)",
    "oxlint, a.ts, import os from 'os';",
    "biome, a.ts, import os from 'node:os';",
    "shellcheck, a.bash, name=a"
  })
  void unusedAndUndefinedNamesAreDeferred(String linter, String file, String code) {
    ToolDefaults preset = Objects.requireNonNull(Linters.presets().get(linter));
    Deferral deferral = new Deferral(false, preset.deferredRules());

    assertThat(lint(linter, proposed(file, code + "\n")).findings())
        .isNotEmpty()
        .allMatch(finding -> deferral.covers(finding.rule()));
  }

  @Test
  void anAsyncStubAndALetBeforeItsReassignmentAreDeferred() {
    box.write(
        "eslint.config.mjs",
        "export default [{rules: {'require-await': 2, 'prefer-const': 2}}];\n");
    Deferral deferral =
        new Deferral(
            false, Objects.requireNonNull(Linters.presets().get("eslint")).deferredRules());

    assertThat(
            lint("eslint", proposed("a.js", "let n = 0;\nasync function f() { return n; }\n"))
                .findings())
        .hasSize(2)
        .allMatch(finding -> deferral.covers(finding.rule()));
  }
}
