package dev.ironlint.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IgnoredTest extends InSandbox {
  @Test
  void pathsThatGitWouldRefuseDoNotHideTheOthers() {
    box.write("inner/.gitignore", "*.gen\n");
    box.sh("cd inner && git init -q && git add -A && git commit -qm inner");
    box.write(".gitmodules", "[submodule \"inner\"]\n\tpath = inner\n\turl = ./inner\n");
    box.write("kept.log", "");
    box.commit();
    box.write(".gitignore", "*.log\n");

    Ignored answer = ask("../a.log", ".", "inner/a.gen", "inner/a.log", ":!b.log", "kept.log", "c");

    assertThat(answer.complete()).isTrue();
    assertThat(answer.paths())
        .containsExactlyInAnyOrder(
            box.project.resolve("inner/a.gen"), box.project.resolve(":!b.log"));
  }

  @Test
  void saysSoWhenGitFails() {
    box.commit();
    box.write(".git/index", "damaged");

    assertThat(ask("a.log").complete()).isFalse();
  }

  private Ignored ask(String... names) {
    return Ignored.among(
        Stream.of(names).map(name -> box.project.resolve(name).normalize()).toList(),
        Repository.at(box.project).orElseThrow(),
        box.invocation());
  }
}
