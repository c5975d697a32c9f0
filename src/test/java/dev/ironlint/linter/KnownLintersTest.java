package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.policy.Event;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the examples of each spec against the real program. $TOOLS, a pattern, picks some. */
@Tag("real")
class KnownLintersTest extends LinterCase {
  static Stream<SpecExample> examples() {
    return SpecExample.all();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void aToolDoesWhatItsExamplesSay(SpecExample it) {
    it.install(box);
    it.files("project").forEach(box::write);

    assertThat(
            new ToolsInUse(box.project, List.copyOf(it.files("project").keySet())).homes().keySet())
        .contains(it.linter());
    if (it.example().get("named_file").isTrue()) {
      judgesOneFileAtTheStop(it);
      if (it.text("finding").endsWith(" format")) {
        repairsLayout(it);
      }
      return;
    }
    judgesProposedContentAndLeavesTheProjectAlone(it);
    if (it.example().has("ignored")) {
      passesOverAnIgnoredPath(it);
    }
    judgesManyFilesWithOddNamesAtACommit(it);
    if (it.text("finding").endsWith(" format")) {
      repairsLayout(it);
    }
    it.files("broken").forEach((config, content) -> aBrokenConfigIsNoVerdict(it, config, content));
  }

  private void judgesProposedContentAndLeavesTheProjectAlone(SpecExample it) {
    String linter = it.linter();
    String name = it.text("file");
    String faulty = it.text("faulty");
    String clean = it.text("clean");
    String inNewDirectory = "src/new/b" + it.extension();
    ChangedFile old = edit(name, faulty, it.text("comment") + faulty);
    String before = tree();

    assertThat(found(linter, old)).as("old finding").isEmpty();
    assertThat(tree()).isEqualTo(before);
    assertThat(found(linter, edit(name, faulty, clean))).as("clean").isEmpty();
    assertThat(found(linter, edit(name, clean, faulty)))
        .containsExactly(name + ":" + it.text("finding"));
    assertThat(found(linter, proposed(inNewDirectory, faulty)))
        .containsExactly(inNewDirectory + ":" + it.text("finding"));
    if (it.example().has("invalid")) {
      String rule = it.example().get("invalid_rule").text().orElse("syntax");
      assertThat(found(linter, edit(name, faulty, it.text("invalid"))))
          .anyMatch(finding -> finding.endsWith(" " + rule));
    }
    assertThat(box.project.resolve("src/new")).doesNotExist();
    box.write(name, clean);
  }

  /** For a file that the project knows by its name, such as a Java class or a test. */
  private void judgesOneFileAtTheStop(SpecExample it) {
    event = Event.STOP;
    String name = it.text("file");
    String faulty = it.text("faulty");
    box.write(
        ".gitignore",
        "node_modules\ntarget\n" + it.files("project").getOrDefault(".gitignore", ""));
    box.write(name, faulty);
    box.commit();

    assertThat(found(it.linter(), landed(name, faulty, it.text("comment") + faulty)))
        .as("old finding")
        .isEmpty();
    assertThat(found(it.linter(), landed(name, it.text("clean"), faulty)))
        .singleElement()
        .asString()
        .endsWith(it.text("finding"));
    if (it.example().has("invalid")) {
      assertThat(lint(it.linter(), landed(name, faulty, it.text("invalid"))).findings())
          .anyMatch(Finding::fails);
    }
    assertThat(found(it.linter(), landed(name, faulty, it.text("clean")))).as("clean").isEmpty();
    assertThat(box.sh("git status --porcelain").strip()).isEqualTo("M " + name);
  }

  private void passesOverAnIgnoredPath(SpecExample it) {
    String start = it.text("ignored") + "/";

    assertThat(found(it.linter(), proposed(start + "a" + it.extension(), it.text("faulty"))))
        .isEmpty();
    assertThat(found(it.linter(), stored(start + "b" + it.extension(), it.text("faulty"))))
        .isEmpty();
  }

  private void judgesManyFilesWithOddNamesAtACommit(SpecExample it) {
    event = Event.PRE_COMMIT;
    String dot = it.extension();
    String faulty = it.text("faulty");
    String commented = it.text("comment") + faulty;
    ChangedFile[] subjects = {
      landed("-a" + dot, it.text("clean"), faulty),
      landed("src/b c" + dot, "", faulty),
      landed("src/[d]" + dot, faulty, commented),
      landed("src/é" + dot, faulty, commented),
      landed("src/f" + dot, faulty, it.text("clean")),
      landed("src/g" + dot, faulty, commented),
      ChangedFile.whole(box.project.resolve("src/deleted" + dot))
    };
    String before = tree();

    assertThat(found(it.linter(), subjects))
        .containsExactly(
            "-a" + dot + ":" + it.text("finding"), "src/b c" + dot + ":" + it.text("finding"));
    assertThat(tree()).isEqualTo(before);
    event = Event.WRITE;
  }

  private void repairsLayout(SpecExample it) {
    ChangedFile file = stored(it.text("file"), it.text("faulty"));

    linters.fixCommands(job(it.linter(), file)).forEach(command -> box.sh(command.text()));

    assertThat(found(it.linter(), ChangedFile.whole(file.path()))).isEmpty();
    String repaired = box.read(it.text("file"));

    // `fix: true` may take another way than the command that a person is given.
    box.write(it.text("file"), it.text("faulty"));
    linters.fixCommands(job(it.linter(), file)).forEach(FixCommand::execute);

    assertThat(box.read(it.text("file"))).isEqualTo(repaired);
  }

  private void aBrokenConfigIsNoVerdict(SpecExample it, String config, String content) {
    box.sh("find . -mindepth 1 -maxdepth 1 ! -name node_modules ! -name .git -exec rm -r {} +");
    box.write(config, content + "\n");

    Outcome.Broken broken = broken(it.linter(), proposed(it.text("file"), it.text("clean")));

    assertThat(broken.reason()).isEqualTo("linter_failed");
    assertThat(broken.detail()).contains(config);
  }
}
