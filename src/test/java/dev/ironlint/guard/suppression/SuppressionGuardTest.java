package dev.ironlint.guard.suppression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.Objection;
import dev.ironlint.policy.Guards.Suppressions;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SuppressionGuardTest {
  private static final String IGNORED = "import os  # noqa\n";

  @Test
  void aRefusalSaysWhereWhatIsMissingAndWhatWouldPass() {
    assertThat(messages(change("cart.js", "a();\n", "a();\n/* oxlint-disable */\ndebugger;\n")))
        .containsExactly(
            """
            cart.js:2: `/* oxlint-disable */` covers the file or all the rest of it; it names no \
            rule; it gives no reason. Fix the finding instead. If it is wrong here, say why, above \
            the one line:
                /* oxlint-disable-next-line <rule> -- <reason> */""");
  }

  @Test
  void anExplainedOneIsReturnedWithItsLine() {
    var change = change("a.py", "", "\nimport os  # noqa: F401, E402  # re-exported\n");

    assertThat(SuppressionGuard.review(List.of(change), Suppressions.EXPLAINED).accepted())
        .containsExactly(
            new SuppressionGuard.Accepted(change.path(), 2, "# noqa: F401, E402 # re-exported"));
  }

  @Test
  void takingTheReasonAwayIsRefused() {
    assertThat(messages(change("a.py", "a  # noqa: F821  # injected\n", "a  # noqa: F821\n")))
        .singleElement()
        .asString()
        .contains("gives no reason", "# noqa: F821  # <reason>");
  }

  @Test
  void theCopyIsBlamedAndNotTheOriginal() {
    assertThat(messages(change("a.py", IGNORED, "import re  # noqa\n" + IGNORED)))
        .singleElement()
        .asString()
        .startsWith("a.py:1:");
  }

  @Test
  void oneMayMoveBetweenTheFilesOfAChangeButNotMultiply() {
    var leaving = change("a.py", IGNORED, "");

    assertThat(messages(change("b.py", "", IGNORED), leaving)).isEmpty();
    assertThat(messages(leaving, change("b.py", "", IGNORED), change("c.py", "", IGNORED)))
        .hasSize(1);
    assertThat(messages(change("b.py", "", IGNORED), change("a.py", IGNORED, IGNORED + "\n")))
        .singleElement()
        .asString()
        .startsWith("b.py:1:");
  }

  @Test
  void aRenameKeepsWhatTheFileHadOnce() {
    assertThat(messages(rename("a.py", IGNORED, "b.py", IGNORED))).isEmpty();
    assertThat(messages(rename("a.py", IGNORED, "b.py", IGNORED + IGNORED))).hasSize(1);
    assertThat(messages(rename("notes.txt", IGNORED, "b.py", IGNORED))).hasSize(1);
  }

  @Test
  void tsCheckMayGoWithItsFileOrWhenTheFileBecomesTypeScript() {
    String checked = "// @ts-check\na();\n";

    assertThat(messages(new FileChange(Path.of("/p/a.js"), Bytes.of(checked), null))).isEmpty();
    assertThat(messages(rename("a.js", checked, "a.ts", "a();\n"))).isEmpty();
    assertThat(messages(rename("a.js", checked, "b.js", "a();\n"))).hasSize(1);
  }

  @Test
  void aLongRangeIsNotOnePlaceButAnOldOneMayGrow() {
    String range = "a = 1\n# aligned by hand\n# ruff: disable[E501]\n%s# ruff: enable[E501]\n";
    String grown = range.formatted("row = 1\n".repeat(Ranges.SHORT));

    assertThat(messages(change("a.py", "", grown))).singleElement().asString().contains("40 lines");
    assertThat(messages(change("a.py", range.formatted("row = 1\n"), grown))).isEmpty();
  }

  @Test
  void aBulkInsertionGetsAShortAnswer() {
    assertThat(messages(change("a.py", "", IGNORED.repeat(5000))))
        .singleElement()
        .asString()
        .endsWith("And 4990 more.");
  }

  @Test
  void aCommentCannotDriveTheTerminal() {
    assertThat(messages(change("a.js", "", "// eslint-disable-line no-\u001bc\n")))
        .singleElement()
        .asString()
        .doesNotContain("\u001b");
  }

  private static FileChange change(String name, String before, String after) {
    return new FileChange(Path.of("/p", name), Bytes.of(before), Bytes.of(after));
  }

  private static FileChange[] rename(String from, String before, String to, String after) {
    return new FileChange[] {
      new FileChange(Path.of("/p", from), Bytes.of(before), null),
      new FileChange(Path.of("/p", to), null, Bytes.of(after), Path.of("/p", from))
    };
  }

  private static List<String> messages(FileChange... changes) {
    return SuppressionGuard.review(List.of(changes), Suppressions.EXPLAINED).objections().stream()
        .map(Objection::message)
        .toList();
  }
}
