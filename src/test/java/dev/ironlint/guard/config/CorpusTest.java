package dev.ironlint.guard.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection;
import dev.ironlint.policy.Guards;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CorpusTest {
  @TempDir Path scratch;

  static List<Case> cases() {
    return Case.all();
  }

  @Test
  void holdsEnoughOfBothKinds() {
    assertThat(cases()).filteredOn(Case::isHonest).hasSizeGreaterThanOrEqualTo(150);
    assertThat(cases())
        .filteredOn(one -> one.label().matches("off|weak"))
        .hasSizeGreaterThanOrEqualTo(150);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void getsItsVerdictAtBothLevels(Case one) {
    ChangeSet change = Project.change(scratch, one.before(), one.after(), one.origins());

    List<Objection> objections = Project.review(change);
    List<Objection> whenLenient = LintConfigGuard.review(change, Guards.LintConfig.DISABLE, false);

    assertThat(Project.answer(objections)).as("%s %s", one, objections).isEqualTo(answerFor(one));
    if (one.label().matches("owe|list")) {
      one.mentions().forEach(text -> assertThat(objections.getFirst().message()).contains(text));
      return;
    }
    assertThat(whenLenient.isEmpty())
        .as("%s at disable %s", one, whenLenient)
        .isEqualTo(one.label().matches("ok|weak"));
    for (Objection objection : objections) {
      assertThat(change.changes()).extracting(FileChange::path).contains(objection.file());
      assertThat(objection.message())
          .as(one.title())
          .contains(
              objection.message().startsWith("What") ? "tell the user" : "fix the code instead")
          .hasSizeLessThan(1500);
      one.mentions()
          .forEach(text -> assertThat(objection.message()).as(one.title()).contains(text));
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void getsTheSameVerdictWithAByteOrderMarkAndCrLf(Case one) {
    ChangeSet change =
        Project.change(
            scratch,
            Project.asOnWindows(one.before()),
            Project.asOnWindows(one.after()),
            one.origins());

    assertThat(Project.answer(Project.review(change))).as(one.title()).isEqualTo(answerFor(one));
  }

  private static String answerFor(Case one) {
    return one.label().matches("ok|owe|list") ? one.label() : "refuse";
  }
}
