package dev.ironlint.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("real")
class WorkflowsTest extends InSandbox {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "actionlint .github/workflows/*.yml",
        "shellcheck install.sh packaging/*.sh packaging/npm/*.sh"
      })
  void whatBuildsAndShipsTheProgramPassesItsLinter(String command) {
    RealTools.equip(box);
    box.directory = Path.of("").toAbsolutePath();

    assertThat(box.sh(command)).isEmpty();
  }
}
