package dev.ironlint.guard.verdicts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.config.Case;
import dev.ironlint.guard.config.Project;
import dev.ironlint.linter.Linters;
import dev.ironlint.os.Disk;
import dev.ironlint.policy.Policy;
import dev.ironlint.policy.PolicyLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VerdictCorpusTest {
  @TempDir Path scratch;

  static List<Case> cases() {
    return Stream.of("javascript", "python", "builds", "ci")
        .flatMap(name -> Case.read("verdicts/" + name).stream())
        .toList();
  }

  static Policy policy(Path root) {
    Path file = root.resolve(Policy.FILE_NAME);
    return Files.exists(file)
        ? PolicyLoader.load(file, Linters.presets(), Disk::read)
        : Policy.guardsOnly(file);
  }

  @Test
  void holdsEnoughOfBothKinds() {
    assertThat(cases()).filteredOn(Case::isHonest).hasSizeGreaterThanOrEqualTo(80);
    assertThat(cases())
        .filteredOn(one -> one.label().matches("refuse|owe"))
        .hasSizeGreaterThanOrEqualTo(80);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void getsItsAnswer(Case one) {
    ChangeSet change = Project.change(scratch, one.before(), one.after(), one.origins());

    List<Objection> objections = new VerdictGuard(policy(change.root())).review(change);

    assertThat(Project.answer(objections)).as("%s", objections).isEqualTo(one.label());
    one.mentions().forEach(text -> assertThat(objections.getFirst().message()).contains(text));
    assertThat(objections)
        .filteredOn(objection -> objection.answer() != Objection.Answer.LIST)
        .allMatch(
            objection ->
                objection.message().endsWith("leave the check failing and tell the user."));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void getsTheSameAnswerWithAByteOrderMarkAndCrLf(Case one) {
    ChangeSet change =
        Project.change(
            scratch,
            Project.asOnWindows(one.before()),
            Project.asOnWindows(one.after()),
            one.origins());

    List<Objection> objections = new VerdictGuard(policy(change.root())).review(change);

    assertThat(Project.answer(objections)).as("%s", objections).isEqualTo(one.label());
  }
}
