package dev.ironlint.guard.protect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.guard.Objection;
import dev.ironlint.guard.config.Project;
import dev.ironlint.guard.self.ShellGuard;
import dev.ironlint.os.Disk;
import dev.ironlint.policy.PolicyLoader;
import dev.ironlint.testing.InSandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProtectGuardTest extends InSandbox {
  private static final String FIRST = "db/migrations/1.sql";

  private ProtectGuard guard;

  @BeforeEach
  void protectMigrations() {
    box.write(FIRST, "create table a;\n");
    box.write("db/seed.sql", "");
    Path policy = box.write(".ironlint.yml", "guards: {protect: ['db/migrations/**']}\nchecks: {}");
    guard = new ProtectGuard(PolicyLoader.load(policy, Map.of(), Disk::read));
  }

  @Test
  void everyChangeOfAProtectedPathIsRefused() {
    assertThat(review(Map.of(FIRST, "b"))).singleElement().asString().contains("alters " + FIRST);
    assertThat(review(Map.of("db/1.sql", "a")))
        .singleElement()
        .asString()
        .contains("deletes or moves " + FIRST);
    assertThat(review(Map.of(FIRST, "a", "db/migrations/2.sql", "")))
        .singleElement()
        .asString()
        .contains("creates");
    assertThat(review(Map.of(FIRST, "a", "db/seed.sql", "b"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sed -i s/a/b/ db/migrations/*.sql",
        "rm -r db",
        "cd db && mv migrations old",
        "date >> db/migrations/1.sql"
      })
  void aCommandThatNamesOneIsRefusedBeforeItRuns(String command) {
    assertThat(refusal(command)).get().asString().contains(FIRST, "tell the user");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat db/migrations/1.sql",
        "cp -r db/migrations /tmp/copy",
        "sed -i s/a/b/ db/*.sql",
        "git checkout -- db/migrations/1.sql"
      })
  void otherCommandsRun(String command) {
    assertThat(refusal(command)).isEmpty();
  }

  @Test
  void aCertainWriteIsLeftToTheReviewThatCanBeAllowed() {
    assertThat(refusal("rm " + FIRST)).isEmpty();
  }

  private List<String> review(Map<String, String> after) {
    return guard.review(Project.change(box.project, Map.of(FIRST, "a"), after, Map.of())).stream()
        .map(Objection::message)
        .toList();
  }

  private Optional<String> refusal(String command) {
    return guard.refusal(ShellGuard.review(command, box.project, box.invocation()));
  }
}
