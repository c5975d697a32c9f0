package dev.ironlint.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Plays a page's `console` blocks in order, in a fresh repository that the page calls
 * /home/you/shop. A line that starts with "$ " is a command, and "> " continues it. The lines below
 * are its stdout and stderr, where "..." stands for any text. A `yaml` block on the way becomes
 * .ironlint.yml, untrusted.
 */
class ExamplesIT extends InSandbox {
  private static final Pattern EXCHANGE =
      Pattern.compile("(?m)^\\$ (.*(?:\\n> .*)*)\\n((?:(?!\\$ ).*\\n)*)");

  @Override
  protected Sandbox newSandbox(Path scratch) {
    return new Installed(scratch);
  }

  static Stream<Page> pagesWithSessions() throws IOException {
    return Page.all().stream().filter(page -> !page.blocks("console").isEmpty());
  }

  @ParameterizedTest
  @MethodSource("pagesWithSessions")
  void aSessionGoesAsItsPageShows(Page page) {
    box.commit();
    for (Page.Block block : page.blocks()) {
      if (block.language().equals("yaml")) {
        box.write(".ironlint.yml", block.text());
      } else if (block.language().equals("console")) {
        play(block.text());
      }
    }
  }

  @Test
  void theTrialShowsBothVerdictsAndLeavesNothingBehind() throws IOException {
    List<Path> before = files();

    Result trial = trial(box.program());

    assertThat(trial.status()).as(trial.all()).isZero();
    assertThat(trial.out()).containsSubsequence("Refused", "Remove the debugger", "Accepted");
    assertThat(files()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"exit 0", "echo no-debugger >&2; exit 2"})
  void theTrialFailsOnAWrongVerdict(String answer) {
    Result trial = trial(box.script("fake", "#!/bin/sh\n[ $1 = hook ] || exit 0\n" + answer));

    assertThat(trial.status()).isEqualTo(1);
    assertThat(trial.err()).contains("wrong verdict");
    assertThat(box.top.resolve("tmp")).isEmptyDirectory();
  }

  private void play(String session) {
    assertThat(session).startsWith("$ ");
    int status = 0;
    for (var exchange : EXCHANGE.matcher(session).results().toList()) {
      String command = exchange.group(1).replace("\n> ", "\n");
      String script = "exec 2>&1; (exit " + status + "); " + command;
      Result result = box.exec(Bytes.EMPTY, List.of("bash", "-c", script));
      status = result.status();
      String expected = Pattern.quote(exchange.group(2)).replace("...", "\\E(?s:.*)\\Q");
      assertThat(result.out().replace(box.project.toString(), "/home/you/shop"))
          .as(command)
          .matches(expected);
    }
  }

  private Result trial(Path program) {
    String script = Path.of("examples/try.sh").toAbsolutePath().toString();
    return box.exec(Bytes.EMPTY, List.of(script, program.toString()));
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(box.top)) {
      return files.sorted().toList();
    }
  }
}
