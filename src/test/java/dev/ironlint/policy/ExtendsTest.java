package dev.ironlint.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.testing.InSandbox;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExtendsTest extends InSandbox {
  private Policy load(String yaml) {
    return PolicyLoader.load(box.write(".ironlint.yml", yaml), Map.of(), Disk::read);
  }

  private static String checks(String... ids) {
    return Stream.of(ids)
        .map(id -> id + ": {files: a, run: x}")
        .collect(Collectors.joining(", ", "checks: {", "}\n"));
  }

  @Test
  void theFirstToDefineSomethingWinsDepthFirst() {
    box.write(
        "p/deep.yml", checks("b", "c") + "execution: {jobs: 3}\nguards: {suppressions: refuse}");
    box.write("p/left.yml", "extends: [deep.yml]\n" + checks("a", "b"));
    box.write(
        "right.yml",
        "extends: [p/deep.yml]\n"
            + checks("c", "d")
            + "execution: {timeout_secs: 9}\nguards: {lint-config: allow}");

    Policy policy = load("extends: [p/left.yml, right.yml]\n" + checks("a"));

    assertThat(policy.checks())
        .map(check -> RealPaths.name(check.origin()))
        .containsExactly(".ironlint.yml", "left.yml", "deep.yml", "right.yml");
    assertThat(policy.jobs()).isEqualTo(3);
    assertThat(policy.timeout()).isEqualTo(Policy.DEFAULT_TIMEOUT);
    assertThat(policy.guards())
        .isEqualTo(new Guards(Guards.LintConfig.ALLOW, Guards.Suppressions.REFUSE));
  }

  @Test
  void guardsAreMergedKeyByKey() {
    box.write(
        "base.yml", "guards: {tests: allow, protect: [a, b], exclude: vendor/**}\nchecks: {}");

    Guards guards =
        load("extends: [base.yml]\nguards: {suppressions: named, exclude: []}\nchecks: {}")
            .guards();

    assertThat(guards.suppressions()).isEqualTo(Guards.Suppressions.NAMED);
    assertThat(guards.tests()).isEqualTo(Guards.Tests.ALLOW);
    assertThat(guards.protects("x/b")).isTrue();
    assertThat(guards.excludes("vendor/a.js")).isFalse();
  }

  @Test
  void anEntryIsRelativeToTheRealFile() {
    Path base = box.write("shared/base.yml", checks("a"));
    box.write("shared/real.yml", "extends: [base.yml]\nchecks: {}");
    box.sh("ln -s shared/real.yml link.yml");

    assertThat(load("extends: [link.yml]\nchecks: {}").checks())
        .map(Check::origin)
        .containsExactly(base);
  }

  @Test
  void aCycleOrAMissingFileIsReportedWhereItIsNamed() {
    Path base = box.write("base.yml", "checks: {}\nextends: [./.ironlint.yml]");

    assertThatThrownBy(() -> load("extends: [base.yml]\nchecks: {}"))
        .hasMessageStartingWith(base + ":2:11: `extends` forms a cycle");
    assertThatThrownBy(() -> load("extends: [gone.yml]\nchecks: {}"))
        .hasMessageContainingAll(".ironlint.yml:1:11", "gone.yml, where there is no file");
  }

  @Test
  void oneFileNamedWithoutEndIsRefused() {
    box.write("b.yml", "checks: {}");

    assertThatThrownBy(() -> load("checks: {}\nextends: [" + "b.yml,".repeat(100_000) + "]"))
        .hasMessageContaining("more than 1024 entries");
  }
}
