package dev.ironlint.trust;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeaningTest extends InProject {
  private static final String APPROVED = "checks: {c: {files: '*', run: 'a b', defer: true}}\n";

  @BeforeEach
  void approve() {
    box.policy(APPROVED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# why\n" + APPROVED,
        "\uFEFFchecks:\r\n  c:\r\n    defer: true\r\n    run: \"a b\" # why\r\n    files: ['*']\r\n",
        "---\nchecks: {c: {files: &all '*', defer: true, run: a b}}"
      })
  void anotherSpellingNeedsNoApproval(String same) {
    box.write(".ironlint.yml", same);

    assertThat(kind()).isEqualTo("Trusted");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "checks: {c: {files: '*', run: 'a  b', defer: true}}",
        "checks: {c: {files: '*', run: 'a #b', defer: true}}",
        "checks: {c: {files: '*', run: 'a b'}}",
        "checks: {d: {files: '*', run: 'a b', defer: true}}",
        "checks: {}\n# " + APPROVED
      })
  void anotherMeaningDoes(String other) {
    box.write(".ironlint.yml", other);

    assertThat(kind()).isEqualTo("Untrusted");
  }

  @Test
  void aCommentCountsInAScriptButNotInAnExtendedFile() {
    box.write("../base.yml", POLICY);
    box.write(".ironlint/scripts/data.yml", POLICY);
    box.policy("extends: [../base.yml]\n");

    box.write("../base.yml", "# why\n" + POLICY);
    assertThat(kind()).isEqualTo("Trusted");

    box.write(".ironlint/scripts/data.yml", "# why\n" + POLICY);
    assertThat(unusable().reason()).contains("data.yml changed").doesNotContain("base.yml");
  }

  @Test
  void anEarlierVersionAtHeadMayGainACommentToo() {
    box.commit();
    box.policy(OTHER);
    box.write(".ironlint.yml", "# why\n" + APPROVED);
    assertThat(kind()).isEqualTo("Untrusted");

    box.commit();
    assertThat(kind()).isEqualTo("Trusted");
  }

  @Test
  void anApprovalWithoutMeaningsGetsThemFromItsTexts() {
    String stored = box.read(approvalFile().toString());
    box.write(approvalFile().toString(), stored.replace("\"meaning\"", "\"unknown\""));

    box.write(".ironlint.yml", "# why\n" + APPROVED);
    assertThat(kind()).isEqualTo("Trusted");

    box.write(".ironlint.yml", OTHER);
    assertThat(kind()).isEqualTo("Untrusted");
  }
}
