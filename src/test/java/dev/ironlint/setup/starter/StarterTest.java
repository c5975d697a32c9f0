package dev.ironlint.setup.starter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Disk;
import dev.ironlint.setup.InSetup;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StarterTest extends InSetup {
  private int verdict(String file, String content) {
    return box.feed(content, "check", "--file", file, "--content", "-").status();
  }

  @Test
  void itRefusesMarkersButNotAHeadingsUnderline() {
    assertThat(init()).contains("scaffolded and trusted: " + box.project.resolve(".ironlint.yml"));

    assertThat(verdict("README.md", "Heading\n=======\n")).isZero();
    assertThat(verdict("src/a.c", "<<<<<<< HEAD\r\na\r\n=======\r\nb\r\n>>>>>>> x\r\n"))
        .isEqualTo(2);
    assertThat(verdict("src/a.c", "// FIXME\n")).isZero();
  }

  @Test
  void itPassesItsExamplesAndAllThatInitWrote() {
    box.commit();
    init("--harness", "all");
    box.sh("git add -A");

    assertThat(List.of(box.run("test"), box.run("check"), box.run("check", "--staged")))
        .allSatisfy(result -> assertThat(result.status()).as(result.all()).isZero());
  }

  @Test
  void itOpensWithTheLicenceHeaderThatMostYamlFilesHave() {
    String header = "# Copyright Acme\n#\n# Under the Acme License.\n";
    box.write(".a.yml", "# Copyright Someone Else\na: 1\n");
    box.write("b.yml", "---\n" + header + "\n# About b.\nb: 1\n");
    box.write("ci/c.yaml", header.replace("\n", "\r\n") + "c: 1\r\n");
    box.write("d.yml", "d: 1\n");

    assertThat(init("--no-hook")).contains("licence header", "scaffolded and trusted");
    assertThat(box.read(".ironlint.yml")).startsWith(header + "\n# What coding agents");
  }

  @Test
  void aHeaderThatFewFilesHaveIsNotCopied() {
    box.write("a.yml", "# Copyright Someone Else\na: 1\n");
    box.write("b.yml", "# About b.\nb: 1\n");

    assertThat(init("--no-hook")).doesNotContain("licence");
    assertThat(box.read(".ironlint.yml")).startsWith("# What coding agents");
  }

  @Test
  void aHeaderStaysAComment() {
    box.write("a.yml", "# Copyright Acme\u0085guards: {tests: allow}\u2028extends: [b.yml]\n");

    assertThat(init("--no-hook")).contains("scaffolded and trusted");
    assertThat(box.read(".ironlint.yml")).startsWith("# Copyright Acme\\x85guards");
  }

  @ParameterizedTest
  @ValueSource(strings = {"vendor/modules.txt", "vendor/a/.cargo-checksum.json"})
  void vendoredPackagesAreNeitherFormattedNorGuarded(String mark) {
    box.script(
        ".venv/bin/gofmt",
        """
        #!/bin/sh
        [ "$1" = -w ] || exec tr -s ' '
        shift
        for f; do echo 'package a' > "$f"; done
        """);
    box.write("go.mod", "module a\n");
    box.write("a.go", "package a\n");
    box.write(mark, "");
    box.write("vendor/a/a.go", "package a\n");
    box.write("shop/vendor/own.go", "package vendor\n");

    assertThat(init("--no-hook")).contains("gofmt added");

    Claude claude = new Claude(box);
    assertThat(claude.write("vendor/a/b.go", "package  a //nolint\n").silent()).isTrue();
    assertThat(claude.propose("shop/vendor/b.go", "package b //nolint\n").all())
        .contains("[suppressions]");
    claude.write("shop/vendor/b.go", "package  a\n");
    assertThat(Claude.forPerson(claude.stop())).isEqualTo("IronLint formatted shop/vendor/b.go.");
  }

  @Test
  void deletingAnApprovedPolicyDoesNotEarnATrustedStarter() {
    box.policy("checks: {strict: {files: '*', forbid: x}}");
    box.sh("rm .ironlint.yml");

    assertThat(init("--no-hook")).contains("scaffolded, not trusted", "ironlint trust");
    assertThat(verdict("a", "x")).isEqualTo(4);
  }

  @Test
  void norDoesShadowingOneFromBelow() {
    box.policy("checks: {strict: {files: '*', forbid: x}}");
    box.directory = Disk.privateDirectory(box.project.resolve("src"));

    assertThat(init("--no-hook")).contains("scaffolded, not trusted", "takes the place of");
    assertThat(verdict("a", "x")).isEqualTo(4);
  }

  @Test
  void aPolicyThatIsThereIsNeitherChangedNorTrusted() {
    box.write(".ironlint.yml", "checks: {}");

    assertThat(init("--no-hook")).contains("already present (skipped)", "ironlint trust");
    assertThat(box.read(".ironlint.yml")).isEqualTo("checks: {}");
    assertThat(verdict("a", "x")).isEqualTo(4);
  }

  @Test
  void withNoTerminalTheTestsAreNotRunAndOtherToolsAreNamed() {
    box.write("pytest.ini", "");
    box.write("test_a.py", "");
    box.write("build.gradle", "");
    box.script(".venv/bin/pytest", "#!/bin/sh\ntouch \"$HOME/ran\"\n");

    assertThat(init("--yes")).contains("pytest commented out", "not known to IronLint: Gradle");
    assertThat(box.read(".ironlint.yml")).contains("  # pytest:\n  #   uses: pytest\n");
    assertThat(box.project.resolveSibling("ran")).doesNotExist();
  }

  @Test
  void toolsNamesWhatTheProjectHasAndWhatCannotRun() {
    box.write("package.json", "{\"devDependencies\": {\"vue-tsc\": \"2\"}}");
    box.write("tsconfig.json", "{}");
    box.write("a.ts", "");
    box.write(".rubocop.yml", "");

    String[] parts = box.run("tools").out().split("Also known:");

    assertThat(parts[0])
        .contains("  vue-tsc ", "Cannot run: vue-tsc is not in")
        .doesNotContain("  tsc ");
    assertThat(parts[1]).contains("  tsc ", "  clippy ", "not known to IronLint: RuboCop");
    assertThat(box.run("tools", "--format", "json").out()).contains("\"unknown\":[\"RuboCop\"]");
  }

  @Test
  void aPackageThatIsAddedLaterIsCovered() {
    box.script("node_modules/.bin/tsc", "#!/bin/sh\n");
    for (String name : List.of("packages/a/", "packages/b/", "apps/typed/")) {
      box.write(name + "tsconfig.json", "{}");
      box.write(name + "a.ts", "");
    }
    box.write("apps/plain/a.js", "");
    box.write("pnpm-lock.yaml", "");

    assertThat(init()).contains("tsc added");
    assertThat(box.run("explain", "packages/later/a.ts").out()).containsPattern("tsc +match");
    assertThat(box.read(".ironlint.yml")).doesNotContain("yarn.lock");
    assertThat(box.run("explain", "pnpm-lock.yaml").out()).containsPattern("tsc +match");
    assertThat(box.run("explain", "apps/plain/a.js").out()).containsPattern("tsc +skip");
  }

  @Test
  void aTimeLimitFitsWhatWasMeasured() {
    assertThat(Starter.limit("pmd", Duration.ofSeconds(1))).contains("timeout_secs: 120");
    assertThat(Starter.limit("eslint", Duration.ofSeconds(2))).isEmpty();
    assertThat(Starter.limit("eslint", Duration.ofSeconds(41))).contains("timeout_secs: 270");
    assertThat(Starter.limit("tsc", Duration.ofSeconds(2))).contains("timeout_secs: 120");
  }

  @Test
  void aLinterThatCannotRunIsCommentedOutWithTheReason() {
    box.write(".oxlintrc.json", "{}");
    box.write("a.ts", "");

    assertThat(init()).contains("oxlint commented out: ");
    assertThat(box.read(".ironlint.yml"))
        .contains("  # Configured, but it could not run: ", "  # oxlint:\n  #   uses: oxlint\n")
        .doesNotContain(box.top.toString());
    assertThat(verdict("a.ts", "debugger;")).isZero();
  }

  @Test
  @Tag("real")
  void configuredLintersAreAddedAndOldFindingsDoNotStopTheFirstEdit() {
    RealTools.equip(box);
    box.write(".gitignore", "node_modules\n");
    box.write(".oxlintrc.json", "{\"rules\": {\"no-debugger\": \"error\"}}");
    box.write("old.js", "debugger;\n");
    box.write("services/[api]/ruff.toml", "");
    box.write("services/[api]/app.py", "import os\n");
    box.write("tools/loose.py", "import os\n");
    box.commit();

    assertThat(init()).contains("oxlint added", "ruff added");
    assertThat(box.run("explain", "services/[api]/app.py").out()).contains("ruff  match");
    assertThat(box.run("explain", "tools/loose.py").out()).contains("ruff  skip");
    assertThat(write("old.js", "debugger;\nexport const a = 1;\n").status()).isZero();
    assertThat(write("old.js", "debugger;\ndebugger;\n").err()).contains("no-debugger");
  }

  @Test
  @Tag("real")
  void whatInitWroteCanBeCommittedWhateverTheProjectsStyle() {
    RealTools.equip(box);
    box.write(".gitignore", "node_modules\n");
    box.write(".prettierrc", "{\"useTabs\": true, \"semi\": false, \"proseWrap\": \"never\"}");
    box.commit();

    assertThat(init("--harness", "all")).contains("prettier added");
    box.sh("git add -A");
    assertThat(box.run("check", "--staged").all()).isEqualTo("pass\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"linters", "linters-previous"})
  @Tag("real")
  void whatBiomeCheckRejectsCannotBeCommitted(String set) {
    if (set.equals("linters")) {
      RealTools.equip(box);
    } else {
      RealTools.equipWith(box, set);
    }
    box.write(".gitignore", "node_modules\n");
    box.write("package.json", "{\"scripts\": {\"lint\": \"biome check\"}}");
    box.write("biome.json", "{}");
    box.write("a.ts", "export const a = 1;\n");
    assertThat(init()).contains("biome added", "biome-format added");
    box.commit();

    box.write(
        "unsorted.ts",
        "import { b } from \"./b\";\nimport { a } from \"./a\";\n\nexport const c = a + b;\n");
    box.write("unformatted.ts", "export const  d = 1\n");
    box.sh("git add -A");

    assertThat(box.run("check", "--staged").err())
        .contains("block: [biome-format] unsorted.ts", "block: [biome-format] unformatted.ts");
  }

  private Result write(String file, String content) {
    Json input = Json.object("file_path", box.project.resolve(file), "content", content);
    Json payload =
        Json.object(
            "hook_event_name",
            "PreToolUse",
            "session_id",
            "s",
            "cwd",
            box.project,
            "tool_name",
            "Write",
            "tool_input",
            input);
    return box.feed(JsonWriter.compact(payload), "hook", "claude-code");
  }
}
