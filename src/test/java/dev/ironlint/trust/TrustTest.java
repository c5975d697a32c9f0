package dev.ironlint.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrustTest extends InProject {
  @Test
  void aPolicyWhoseProjectWouldHoldTheHomeOrTheStateCannotBeTrusted() {
    box.write("../.ironlint.yml", POLICY);
    assertThat(box.run("trust").err()).contains("cannot be trusted", "the whole home directory");
    assertThat(unusable().reason()).contains("the whole home directory");

    box.policy(POLICY);
    box.env.put("XDG_STATE_HOME", box.project.resolve("state").toString());
    assertThat(box.run("trust").err()).contains("IronLint's own files in", "state/ironlint");
    assertThat(new Policies(Map.of()).governing(box.project, box.invocation()))
        .containsInstanceOf(PolicyStatus.Untrusted.class);
  }

  @Test
  void aPolicyCountsOnlyBetweenTrustAndUntrust() {
    assertThat(kind()).isEqualTo("None");
    Path file = box.write(".ironlint.yml", POLICY);
    assertThat(unusable().reason()).contains("not trusted", "ironlint trust --config " + file);
    trust(".");
    assertThat(kind("not/yet/there")).isEqualTo("Trusted");
    assertThat(box.run("untrust").out()).isEqualTo("untrusted: " + file + "\n");
    assertThat(kind()).isEqualTo("Untrusted");
    assertThat(policies.everApproved(file, box.invocation())).isTrue();
    assertThat(box.run("untrust").out()).startsWith("was not trusted: ");
  }

  @Test
  void aChangeOfEqualSizeAndTimeCountsAtOnce() throws IOException {
    box.policy(POLICY);
    Path file = box.project.resolve(".ironlint.yml");
    FileTime written = Files.getLastModifiedTime(file);
    for (int i = 0; i < 20; i++) {
      Files.setLastModifiedTime(Files.writeString(file, i % 2 == 0 ? OTHER : POLICY), written);
      assertThat(kind()).isEqualTo(i % 2 == 0 ? "Untrusted" : "Trusted");
    }
  }

  @Test
  void aChangeToAFileThatHadSettledCountsAtOnce() throws IOException, InterruptedException {
    Path script = box.write(".ironlint/scripts/a.sh", "exit 1");
    FileTime written = Files.getLastModifiedTime(script);
    box.policy(POLICY);
    TrustedPolicy first = trusted();
    Thread.sleep(2_200);
    assertThat(trusted()).isSameAs(first);
    assertThat(trusted()).isSameAs(first);

    Files.setLastModifiedTime(Files.writeString(script, "exit 0"), written);

    assertThat(unusable().reason()).contains(".ironlint/scripts/a.sh changed");
  }

  @Test
  void aWarmCallStartsNoProcessAndKeepsTheInstance() {
    box.sh("git init -q");
    box.write(".gitignore", "*.out\n");
    box.write(".ironlint/scripts/a.out", "");
    box.policy(POLICY);
    box.commit();
    box.policy(OTHER);
    box.sh("git checkout -q .");
    TrustedPolicy first = trusted();
    box.write(".ironlint/scripts/b.out", "");
    assertThat(trusted()).isSameAs(first);

    box.env.put("PATH", "/nowhere");

    assertThat(policies.governing(box.project, box.invocation()))
        .contains(new PolicyStatus.Trusted(first));
  }

  @Test
  void anEarlierVersionCountsOnlyWhileHeadHoldsIt() {
    box.write(".ironlint/scripts/a.sh", "one");
    box.policy(POLICY);
    box.commit();
    box.sh("git checkout -qb next");
    box.write(".ironlint/scripts/b.sh", "two");
    box.policy(OTHER);
    box.commit();

    box.sh("git checkout -q main");
    assertThat(kind()).isEqualTo("Trusted");
    box.sh("git reset -q --soft next");
    assertThat(kind()).isEqualTo("Untrusted");
    box.sh("git reset -q --hard");
    assertThat(kind()).isEqualTo("Trusted");
  }

  @Test
  void anEarlierVersionCountsWithConvertedLineEndings() {
    box.write(".gitattributes", "*.yml text eol=crlf\n");
    box.policy(POLICY.replace("\n", "\r\n"));
    box.commit();
    box.policy(OTHER);
    box.sh("git checkout -q .");

    assertThat(kind()).isEqualTo("Trusted");
  }

  @Test
  void anEarlierVersionDoesNotCountOutsideGitNorDoesAnUnapprovedCommit() {
    box.policy(POLICY);
    box.policy(OTHER);
    box.write(".ironlint.yml", POLICY);
    assertThat(kind()).isEqualTo("Untrusted");

    box.write(".ironlint.yml", "checks: {}");
    box.commit();
    assertThat(kind()).isEqualTo("Untrusted");
  }

  @Test
  void aBrokenPolicyIsInvalidAndItsFilesStayEditable() {
    Path base = box.write("base.yml", POLICY);
    box.policy("extends: [base.yml]\nchecks: {}");
    box.write("base.yml", "checks: [");

    assertThat(unusable()).isInstanceOf(PolicyStatus.Invalid.class);
    assertThat(unusable().reason()).startsWith(base + ":1:");
    assertThat(unusable().sources())
        .containsExactlyInAnyOrder(base, box.project.resolve(".ironlint.yml"));
    box.sh("rm base.yml");
    assertThat(unusable().sources()).contains(base);
    box.write("base.yml", POLICY);
    assertThat(kind()).isEqualTo("Trusted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ln -s nowhere", "mkdir", "mkfifo"})
  void somethingElseInThePolicysPlaceIsInvalid(String make) {
    box.policy(POLICY);
    box.sh("rm .ironlint.yml; " + make + " .ironlint.yml");

    assertThat(kind()).isEqualTo("Invalid");
  }

  @Test
  void aSymlinkedPolicyGovernsWhereTheLinkIsAndInheritsWhereItLeads() {
    for (String directory : List.of("a", "b")) {
      box.write(directory + "/real.yml", "extends: [base.yml]\nchecks: {}");
      box.write(directory + "/base.yml", POLICY + "# " + directory);
    }
    box.sh("ln -s a/real.yml .ironlint.yml");
    trust(".");
    assertThat(trusted().policy().root()).isEqualTo(box.project);
    box.sh("ln -sf b/real.yml .ironlint.yml");

    assertThat(kind()).isEqualTo("Untrusted");
  }

  @Test
  void theNearestPolicyAboveTheDirectoryGoverns() {
    box.policy(POLICY);
    Path nested = box.write("packages/web/.ironlint.yml", OTHER);
    box.sh("ln -s project/packages ../link");

    assertThat(governing("packages/web/src").orElseThrow().file()).isEqualTo(nested);
    assertThat(governing("../link/web").orElseThrow().file()).isEqualTo(nested);
    assertThat(kind("packages")).isEqualTo("Trusted");
    assertThat(kind("../elsewhere")).isEqualTo("None");
  }

  @Test
  void linkedWorktreesShareApprovalsAndKeepTheirOwnLast() {
    box.write(".ironlint/scripts/a.sh", "one");
    box.policy(POLICY);
    box.commit();
    box.sh("git worktree add -q ../side; git worktree add -q inner/tree");
    assertThat(governing("../side").orElseThrow().file())
        .isEqualTo(box.home.resolve("side/.ironlint.yml"));
    assertThat(List.of(kind("../side"), kind("inner/tree"))).containsOnly("Trusted");

    box.policy(OTHER);
    box.write("../side/.ironlint.yml", "checks: {}");
    assertThat(kind("../side")).isEqualTo("Untrusted");
    trust("../side");

    assertThat(List.of(kind(), kind("../side"), kind("inner/tree"))).containsOnly("Trusted");
  }

  @Test
  void aCopyOfAWorktreeIsAnotherProject() {
    box.policy(POLICY);
    box.commit();
    box.sh("git worktree add -q ../side; cp -r ../side ../copy");

    assertThat(kind("../copy")).isEqualTo("Untrusted");
  }

  @Test
  void callersWithOtherHomesDoNotMix() {
    box.policy(POLICY);
    assertThat(kind()).isEqualTo("Trusted");
    box.env.put("XDG_CONFIG_HOME", box.top.resolve("other").toString());
    assertThat(kind()).isEqualTo("Untrusted");

    box.env.keySet().removeAll(Set.of("HOME", "XDG_CONFIG_HOME"));
    assertThat(unusable().reason()).contains("HOME is not set");
    assertThat(kind("..")).isEqualTo("None");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"version\": 1, \"appr",
        "[]",
        "{\"version\": 1}",
        "{\"version\": 1, \"approvals\": [3]}"
      })
  void aCorruptApprovalIsReportedAndBackedUp(String damage) {
    box.write("../other/.ironlint.yml", POLICY);
    trust("../other");
    box.policy(POLICY);
    Disk.replace(approvalFile(), Bytes.of(damage));
    assertThat(unusable().reason()).contains(approvalFile() + " is corrupt");

    String warning = trust(".").err().strip();

    assertThat(Path.of(warning.substring(warning.indexOf('/')))).hasContent(damage);
    assertThat(List.of(kind(), kind("../other"))).containsOnly("Trusted");
  }

  @Test
  void aNewerFormatIsNamedAndLeftAlone() {
    box.policy(POLICY);
    Disk.replace(approvalFile(), Bytes.of("{\"version\": 2}"));

    assertThat(unusable().reason()).contains("format 2", "ironlint update");
    assertThat(box.run("trust").status()).isEqualTo(1);
    assertThat(approvalFile()).hasContent("{\"version\": 2}");
  }

  @Test
  void approvalsAreForTheOwnerOnly() throws IOException {
    box.policy(POLICY);

    assertThat(Files.getPosixFilePermissions(approvalFile()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void concurrentApprovalsLoseNothing() {
    box.policy(POLICY);
    box.commit();
    List<String> trees = IntStream.range(0, 8).mapToObj(i -> "../tree" + i).toList();
    for (String tree : trees) {
      box.sh("git worktree add -q " + tree);
      box.write(tree + "/.ironlint.yml", POLICY + "# " + tree);
    }

    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      trees.forEach(tree -> threads.execute(() -> trust(tree)));
    }

    assertThat(trees).map(this::kind).containsOnly("Trusted");
  }
}
