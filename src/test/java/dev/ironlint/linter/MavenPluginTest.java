package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.linter.maven.MavenPlugin;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.spec.Specs;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MavenPluginTest extends LinterCase {
  /** Maven only repeats the pom, and the formatter takes no option that version 1.7 lacks. */
  private void anOldFormatter() {
    box.write(
        "pom.xml",
        """
        <project><build><sourceDirectory>main</sourceDirectory>
        <testSourceDirectory>test</testSourceDirectory><plugins><plugin><groupId>old.group</groupId>
        <artifactId>fmt-maven-plugin</artifactId><version>1</version><configuration>
        <additionalSourceDirectories><a>more</a></additionalSourceDirectories></configuration>
        </plugin></plugins></build></project>""");
    box.write("../google-java-format-1.7.jar", "");
    box.script(
        "mvnw",
        """
        #!/bin/sh
        for last; do :; done
        case $3 in
          -f) grep -q old.group "$4" && echo "$HOME/google-java-format-1.7.jar";;
          *) cat pom.xml;;
        esac >"${last#*=}"
        """);
    box.script(
        "../jdk/bin/java",
        """
        #!/bin/sh
        case $* in *reflow*) exit 2;; *) tr -s ' ';; esac
        """);
    box.env.put("JAVA_HOME", box.home.resolve("jdk").toString());
  }

  @Test
  void theFormatterIsThePomsOwnPluginWhateverItsGroup() {
    anOldFormatter();
    ChangedFile file = stored("main/A.java", "class  A {}\n");

    assertThat(found("google-java-format", file)).containsExactly("main/A.java:1 format");
    assertThat(linters.fixCommands(job("google-java-format", file)).getFirst().text())
        .contains(" old.group:fmt-maven-plugin:format ");
  }

  @ParameterizedTest
  @CsvSource({"test, 1", "more, 1", "data, 0"})
  void theFormatterTakesOnlyThePluginsDirectories(String directory, int count) {
    anOldFormatter();

    assertThat(found("google-java-format", stored(directory + "/A.java", "class  A {}\n")))
        .hasSize(count);
  }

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
