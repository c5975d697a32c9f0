package dev.ironlint.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.setup.agents.Handlers;
import dev.ironlint.setup.settings.JsonText;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarketplaceTest extends InSetup {
  private static Json hooks(String file) {
    return JsonText.of(Path.of(file), Bytes.of(Resources.read("plugins/" + file))).at("hooks");
  }

  private List<Result> runAll(String file) {
    return hooks(file).members().values().stream()
        .flatMap(groups -> groups.items().stream())
        .map(group -> Handlers.of(group).getFirst().string("command"))
        .map(command -> box.exec(Bytes.EMPTY, List.of("sh", "-c", command)))
        .toList();
  }

  private static String lessCommands(Json hooks) {
    return JsonWriter.pretty(hooks).replaceAll("\"command(Windows)?\": \".*", "");
  }

  @ParameterizedTest
  @CsvSource({
    "claude-code, hooks.json, .claude/settings.local.json",
    "codex, codex.json, .codex/hooks.json"
  })
  void thePluginRegistersWhatInitDoes(String agent, String file, String initsFile) {
    wire(agent);

    assertThat(lessCommands(hooks("ironlint/hooks/" + file)))
        .isEqualTo(lessCommands(settings(initsFile).get("hooks")));
  }

  @ParameterizedTest
  @CsvSource({
    "ironlint/hooks/hooks.json, hook claude-code",
    "ironlint/hooks/codex.json, hook codex",
    "oxlint-guard/hooks/hooks.json, hook claude-code --policy oxlint-guard"
  })
  void eachHookCallsTheProgramAndPassesItsAnswerOn(String file, String call) {
    launcher("echo \"$*\" >&2; exit 2");

    assertThat(runAll(file)).containsOnly(new Result(2, "", call + "\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"hooks.json", "codex.json"})
  void withoutTheProgramThePersonIsToldAndNothingBlocks(String file) {
    assertThat(runAll("ironlint/hooks/" + file))
        .isNotEmpty()
        .allSatisfy(
            result -> {
              assertThat(result.status()).isZero();
              assertThat(result.json().string("systemMessage")).contains("./install.sh");
            });
  }

  @Test
  void withoutTheProgramOxlintGuardExitsOne() {
    assertThat(runAll("oxlint-guard/hooks/hooks.json"))
        .hasSize(2)
        .allMatch(
            result ->
                result.status() == 1
                    && result.out().isEmpty()
                    && result.err().contains("./install.sh"));
  }
}
