package dev.ironlint.report.completion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest extends InSandbox {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          re                       | review
          review --s               | --since
          review --format j        | json
          review --format = ''     | human,json
          review --format =        | human,json
          review --since ''        |
          review --since 7d --d    | --dir
          watch --dir my           | my dir
          validate --config my     | my dir,my file
          check --diff my          | my dir,my file
          check --format s         | sarif
          completion ''            | bash,fish,zsh
          completion --h           | --help
          server st                | start,status,stop
          init --harness co        | codex,copilot
          nonsense ''              |
          """)
  void bashOffersWhatFits(String typed, String offered) {
    box.write("my dir/x", "");
    box.write("my file", "");
    box.write("../completion", box.run("completion", "bash").out());

    String replies =
        box.sh(
            "set +e; . ../completion; COMP_WORDS=(ironlint "
                + typed
                + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _ironlint;"
                + " printf '%s\\n' \"${COMPREPLY[@]}\" | sort");

    assertThat(replies.strip().replace('\n', ','))
        .isEqualTo(Objects.requireNonNullElse(offered, ""));
  }

  @ParameterizedTest
  @CsvSource({"zsh, :value:(human json)", "fish, -l format -r -f -a 'human json'"})
  void theOtherShellsGetCommandsAndValues(String shell, String formats) {
    assertThat(box.run("completion", shell).out()).contains("show-resolved-config", formats);
  }
}
