package dev.ironlint.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Command;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Journal;
import dev.ironlint.os.Processes;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainSearchTest {
  private static final Environment ENVIRONMENT = new Environment(Map.of("PATH", "/usr/bin:/bin"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "grep a | wc",
        "grep a; true",
        "grep a\ntrue",
        "grep a #b",
        "grep a 2>/dev/null",
        "grep a *.js",
        "grep a ~/b",
        "grep $A",
        "grep \"$A\"",
        "grep \"a\\\\b\"",
        "grep 'a'b",
        "grep 'a",
        "grepper a",
        "!grep a",
        "A=1 grep a"
      })
  void anythingMoreIsLeftToTheShell(String command) {
    assertThat(read(command)).isEmpty();
  }

  @Test
  void aUsualCheckNeedsNoShell() {
    assertThat(read("! grep -nE 'a|b' \"c\\.d\" ''\n"))
        .contains(new PlainSearch(true, List.of("grep", "-nE", "a|b", "c\\.d", "")));
  }

  @Property(seed = "8", tries = 150)
  void theWordsAreThoseThatTheShellWouldPass(@ForAll("searches") String command) {
    String script = "grep() { printf '%s\\0' grep \"$@\"; }; " + command;
    try (Processes processes = new Processes(Journal.NONE)) {
      Completion done =
          processes.run(
              new Command(
                  List.of("sh", "-c", script),
                  Path.of("/"),
                  ENVIRONMENT.variables(),
                  Bytes.EMPTY,
                  Duration.ofSeconds(20),
                  1 << 16));

      assertThat(done.stdout().text())
          .isEqualTo(String.join("\0", read(command).orElseThrow().words()) + "\0");
    }
  }

  @Provide
  Arbitrary<String> searches() {
    Arbitrary<String> text =
        Arbitraries.strings().withChars("ab1=-,.:\\$`!*?{}#~'\" \n\té").ofMaxLength(4);
    return Combinators.combine(Arbitraries.of("", "'", "\""), text)
        .as((quote, inside) -> " " + quote + inside + quote)
        .list()
        .ofMinSize(1)
        .ofMaxSize(2)
        .map(words -> "! grep" + String.join("", words))
        .filter(command -> read(command).isPresent());
  }

  private static Optional<PlainSearch> read(String command) {
    return PlainSearch.of(command, ENVIRONMENT, Path.of("/"));
  }
}
