package dev.ironlint.report.watch;

import static dev.ironlint.log.Entries.AGENT;
import static dev.ironlint.log.Entries.NOON;
import static dev.ironlint.log.Entries.block;
import static dev.ironlint.log.Entries.run;
import static dev.ironlint.log.Entries.write;
import static dev.ironlint.log.LogEntry.ERROR;
import static dev.ironlint.log.LogEntry.PASS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.Activity;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.log.LogEntry;
import dev.ironlint.report.history.LogSummary;
import dev.ironlint.report.layout.Palette;
import dev.ironlint.verdict.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScreenTest {
  private final LogSummary history = new LogSummary();
  private final List<LogEntry> entries = new ArrayList<>();
  private final List<String> trouble = new ArrayList<>();
  private View view = View.START;

  ScreenTest() {
    add(new LogEntry.GuardRefusal(NOON, AGENT, "self-protection", null, "Only a person trusts."));
    add(block("src/注文.ts", "no-console", "2:console.log(1)\nUse the logger."));
    add(write("b.ts", run("no-console", PASS), run("types", ERROR)));
  }

  @Test
  void theStreamShowsTheNewestFirstWithTheLatestRefusalAndWhatIsOwed() {
    assertThat(screen(64, 19))
        .isEqualTo(
            """
             ironlint shop                               Stream   Explorer
             2 verdicts · 0% passed · 1 blocked · 1 could not run · 1 owed
             ── Verdicts ──────────────────────────────────────────────────
             12:00:00 ⚠ b.ts                            3.0 ms  write
                        └ types (timeout)
             12:00:00 ✗ src/注文.ts                     3.0 ms  write
                        └ no-console  2:console.log(1)
             12:00:00 ✗ a tool call                             guard
                        └ self-protection  Only a person trusts.


             ── Latest refusal ────────────────────────────────────────────
             src/注文.ts  2026-03-01 12:00 · claude-code · write
             ✗ no-console
               2:console.log(1)
               Use the logger.
             ── Owed before the agent may stop (1) ────────────────────────
             … ruff  a.py  F401 unused import
             tab explorer   ↑↓ select   q quit
            """);
  }

  @Test
  void enterInTheExplorerNarrowsTheStreamAndEnterThereWidensIt() {
    press(Key.SWITCH);
    assertThat(screen(80, 24)).containsPattern("no-console +write +2 +1 +50% ━━━─── +0 +2.0 ms");

    press(Key.DOWN, Key.ENTER);
    assertThat(screen(80, 24)).contains("Verdicts of types", "b.ts").doesNotContain("注文");

    press(Key.ENTER);
    assertThat(screen(80, 24)).contains("注文");
  }

  @Test
  void theSelectionStaysOnItsEntryAndInSightAsOthersArrive() {
    press(Key.DOWN, Key.DOWN, Key.DOWN, Key.DOWN);
    IntStream.range(0, 50).forEach(i -> add(write("new.ts")));

    assertThat(screen(160, 20)).contains("12:00:00 ✗ a tool call", "a tool call  2026-03-01");

    press(Key.FIRST);
    assertThat(screen(160, 20)).contains("Latest refusal").doesNotContain("a tool call");
  }

  @Property(seed = "5", tries = 200)
  void fillsAnySizeExactlyAfterAnyKeys(
      @ForAll @IntRange(min = 1, max = 200) int width,
      @ForAll @IntRange(min = 1, max = 50) int height,
      @ForAll @Size(max = 8) List<Key> keys,
      @ForAll boolean empty) {
    trouble.clear();
    trouble.add("the policy \u001b[2J does not load");
    WatchData snapshot =
        empty
            ? new WatchData(
                Path.of("/"), List.of(), new LogSummary(), Optional.empty(), List.of(), trouble)
            : snapshot();
    View after = View.START;
    for (Key key : keys) {
      after = after.after(key, snapshot);
    }

    assertThat(new Screen(snapshot, after, ZoneOffset.UTC).lines(width, height))
        .hasSize(height)
        .allMatch(line -> line.width() == width && !line.paint(Palette.NONE).contains("\u001b"));
  }

  @ParameterizedTest
  @CsvSource({
    "q,QUIT",
    "^,QUIT",
    "^[A,UP",
    "^OB,DOWN",
    "^[C,SWITCH",
    "^[1;5D,SWITCH",
    "^[6~,PAGE_DOWN",
    "^[15~,OTHER",
    "^q,OTHER",
    "^[,OTHER"
  })
  void readsAWholeKey(String typed, Key key) throws IOException {
    var in = new ByteArrayInputStream(typed.replace('^', '\u001b').getBytes(UTF_8));

    assertThat(Key.read(in.read(), in::read)).isEqualTo(key);
    assertThat(in.available()).isZero();
  }

  private void add(LogEntry entry) {
    history.add(entry);
    entries.addFirst(entry);
  }

  private void press(Key... keys) {
    for (Key key : keys) {
      view = view.after(key, snapshot());
    }
  }

  private WatchData snapshot() {
    var debt = new Debt("a.py", new Source.Check("ruff"), Debt.Kind.DEFERRED, "F401 unused import");
    var owed = List.of(new Activity.Owed(Agent.CODEX, "s", debt));
    return new WatchData(Path.of("/shop"), entries, history, Optional.empty(), owed, trouble);
  }

  private String screen(int width, int height) {
    return new Screen(snapshot(), view, ZoneOffset.UTC)
        .lines(width, height).stream()
            .map(line -> line.paint(Palette.NONE).stripTrailing() + "\n")
            .collect(Collectors.joining());
  }
}
