package dev.ironlint.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptsTest extends InProject {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo x >> a.sh",
        "rm a.sh",
        "mv a.sh b.sh",
        "touch .hidden",
        "mkdir d; touch d/new",
        "ln -s a.sh link"
      })
  void anyChangeInTheScriptsDirectoryNeedsApproval(String change) {
    box.write(".ironlint/scripts/a.sh", "one");
    box.policy(POLICY);
    assertThat(kind()).isEqualTo("Trusted");
    box.sh("cd .ironlint/scripts; " + change);

    assertThat(kind()).isEqualTo("Untrusted");
  }

  @Test
  void anExtendedFileAndItsScriptsAreCovered() {
    box.write("../shared/base.yml", POLICY);
    box.policy("extends: [../shared/base.yml]\nchecks: {}");
    assertThat(kind()).isEqualTo("Trusted");
    Path script = box.write("../shared/.ironlint/scripts/a.sh", "one");
    assertThat(unusable().sources()).contains(script);
    trust(".");
    box.write("../shared/base.yml", OTHER);

    assertThat(unusable().reason()).contains("shared/base.yml changed");
  }

  @Test
  void whatRunningACheckLeavesBehindRevokesNothing() {
    box.write(".gitignore", "*.out\n");
    box.write(".ironlint/scripts/m.py", "import helper");
    box.policy(running("python3 .ironlint/scripts/m.py"));
    box.commit();
    TrustedPolicy before = trusted();
    box.write(".ironlint/scripts/__pycache__/helper.cpython-311.pyc", "");
    box.write(".ironlint/scripts/.mypy_cache/m.json", "");
    box.write(".ironlint/scripts/m.log", "");
    box.write(".ironlint/scripts/out/last run.out", "");
    assertThat(trusted()).isSameAs(before);

    box.write(".gitignore", "");
    assertThat(kind()).isEqualTo("Untrusted");
  }

  @Test
  void aSymlinkIsCoveredByWhatItLeadsTo() {
    box.write("lib/a.sh", "one");
    box.sh(
        "mkdir -p .ironlint/scripts; cd .ironlint/scripts; ln -s ../../lib; ln -s . loop; ln -s ../../later");
    box.policy(POLICY);
    box.commit();
    assertThat(trusted().scripts()).containsOnlyKeys(box.project.resolve("lib/a.sh"));
    box.write("lib/a.sh", "two");
    assertThat(kind()).isEqualTo("Untrusted");
    trust(".");
    assertThat(kind()).isEqualTo("Trusted");
    box.write("later", "three");

    assertThat(kind()).isEqualTo("Untrusted");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          tools/x.sh                          ; tools/x.sh
          cat | ./x.sh --strict               ; x.sh
          python3 x.py "$IRONLINT_FILE"       ; x.py
          sh "$IRONLINT_ROOT/tools/x.sh"      ; tools/x.sh
          ${IRONLINT_ROOT}/tools/x.sh         ; tools/x.sh
          """)
  void aScriptThatACheckRunsDirectlyIsCovered(String command, String script) {
    box.policy(running(command));
    assertThat(kind()).isEqualTo("Trusted");
    Path file = box.write(script, "exit 1");
    assertThat(kind()).isEqualTo("Untrusted");
    trust(".");
    assertThat(trusted().scripts()).containsExactly(Map.entry(file, Bytes.of("exit 1")));
    box.write(script, "exit 0");

    assertThat(unusable().sources()).contains(file);
  }

  @Test
  void aScriptThatTheApprovalLacksIsNotSaidToHaveChanged() {
    box.policy(running("pnpm exec tsx tools/x.ts"));
    box.write("tools/x.ts", "");

    assertThat(unusable().reason())
        .contains("does not cover tools/x.ts", "ironlint trust --config")
        .doesNotContain("changed");
  }

  @Test
  void anApprovalOfMoreFilesHoldsWhileTheyAreUnchanged() {
    Path list = box.write("list.txt", "a");
    box.policy(running("xargs -a list.txt grep x"));
    String entry = "\"sha256\": {\"" + list + "\": \"" + Bytes.of("a").sha256() + "\",";
    String approval = Disk.read(approvalFile()).orElseThrow().text();
    Disk.replace(approvalFile(), Bytes.of(approval.replace("\"sha256\": {", entry)));
    assertThat(kind()).isEqualTo("Trusted");
    box.write("list.txt", "b");

    assertThat(unusable().reason()).contains("list.txt changed");
  }

  @Test
  void ignoredInstalledAndMerelyMentionedFilesAreNotCovered() {
    box.write(".gitignore", "build/\n");
    List.of("build/tool", "node_modules/.bin/lint", "words.txt", "grep", "../outside.sh")
        .forEach(name -> box.write(name, ""));
    box.sh("git init -q");
    box.policy(running("build/tool; node_modules/.bin/lint; grep -f words.txt; ../outside.sh"));

    assertThat(trusted().scripts()).isEmpty();
  }

  @Test
  void ignoringAnApprovedScriptDoesNotFreeIt() {
    box.sh("git init -q");
    box.write("x.sh", "exit 1");
    box.policy(running("./x.sh"));
    box.write(".gitignore", "x.sh\n");
    assertThat(kind()).isEqualTo("Trusted");
    box.write("x.sh", "exit 0");

    assertThat(kind()).isEqualTo("Untrusted");
  }

  @ParameterizedTest
  @ValueSource(strings = {".ironlint/", ".ironlint/*", "*"})
  void scriptsAreCoveredWhenGitIgnoresTheirWholeDirectory(String rule) {
    box.sh("git init -q");
    box.write(".gitignore", rule);
    Path script = box.write(".ironlint/scripts/a.sh", "one");
    box.policy(POLICY);

    assertThat(trusted().scripts()).containsOnlyKeys(script);
  }
}
