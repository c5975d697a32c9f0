package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.git.ProjectCopy;
import dev.ironlint.linter.maven.MavenPlugin;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.spec.Specs;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MavenPluginTest extends LinterCase {
  @Test
  void aCopyOfTheProjectSharesMavensAnswers() {
    Path pom = box.write("pom.xml", "<project/>");
    Path maven =
        box.script(
            "mvnw",
            """
        #!/bin/sh
        echo >>"$HOME/runs"
        for last; do :; done
        echo "<project><name>$PWD</name></project>" >"${last#*=}"
        """);

    try (ProjectCopy copy = ProjectCopy.empty(box.project, invocation())) {
      copy.take(pom);
      for (Path top : List.of(box.project, copy.counterpart(box.project))) {
        LinterRun run =
            LinterRun.start(
                job("pmd"), Specs.named("pmd"), top, maven, Optional.of(top.resolve("pom.xml")));

        assertThat(MavenPlugin.of(run).project().textAt("name")).isEqualTo(top.toString());
        assertThat(box.read("../runs")).hasSize(2);
      }
    }
  }
}
