package dev.ironlint.report.review;

import static dev.ironlint.log.Entries.AGENT;
import static dev.ironlint.log.Entries.NOON;
import static dev.ironlint.log.Entries.block;
import static dev.ironlint.log.Entries.run;
import static dev.ironlint.log.Entries.write;
import static dev.ironlint.log.LogEntry.BLOCK;
import static dev.ironlint.log.LogEntry.ERROR;
import static dev.ironlint.log.LogEntry.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.log.Log;
import dev.ironlint.log.LogEntry;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReviewTest extends InSandbox {
  @Test
  void countsAndTimesEachCheckOverBothFiles() {
    IntStream.rangeClosed(1, 50)
        .forEach(millis -> log(1, write("a", run("c", PASS, millis, null))));
    box.sh("mv .ironlint/log.jsonl .ironlint/log.jsonl.1");
    IntStream.rangeClosed(51, 100).forEach(ms -> log(1, write("a", run("c", ERROR, ms, null))));
    log(3, write("a", run("c", LogEntry.SKIPPED)));

    assertThat(JsonWriter.compact(firstCheck()))
        .isEqualTo(
            """
            {"check":"c","runs":100,"passes":50,"blocks":0,"errors":50,"deferred":0,"skipped":3,\
            "median_ms":50.0,"p95_ms":95.0,"next_tries":0,"next_tries_passed":0,"removed":false}\
            """);
  }

  @Test
  void callsNoCheckDeadBeforeAnyHasRun() {
    box.write("a.ts", "");
    box.write(".ironlint.yml", "checks: {idle: {files: '*.ts', run: x}}");
    log(1, new LogEntry.GuardRefusal(NOON, null, "tests", "a.ts", "skips a test"));

    assertThat(box.run("review").out()).contains("skips a test").doesNotContain("Never ran");
  }

  @Test
  void aSweepsSumCountsAsItsRunsAtTheirMean() {
    log(1, write("a", new LogEntry.Run("c", null, PASS, Duration.ofSeconds(1), null, null, 2000)));

    assertThat(JsonWriter.compact(firstCheck())).contains("\"runs\":2000", "\"median_ms\":0.5");
  }

  @Test
  void theNextTryIsTheSameSessionsOnTheSameFile() {
    var otherSession = new LogEntry.Actor("codex", "s2");
    List<LogEntry.Run> pass = List.of(run("c", PASS));
    log(1, write("a", run("c", BLOCK)));
    log(1, write("b", run("c", PASS)));
    log(1, new LogEntry.Checked(NOON, otherSession, "write", "a", 0, Duration.ZERO, pass));
    log(1, new LogEntry.Checked(NOON, null, "write", "a", 0, Duration.ZERO, pass));
    log(1, write("a", run("c", BLOCK)));
    log(2, write("a", run("c", PASS)));

    assertThat(JsonWriter.compact(firstCheck()))
        .contains("\"next_tries\":2,\"next_tries_passed\":1");
  }

  @Test
  void namesBrokenNoisySlowAndDeadChecks() {
    box.write("a.ts", "");
    box.write(
        ".ironlint.yml",
        """
        checks:
          broken: {files: "*.ts", run: x}
          cold-start: {files: "*.ts", run: x}
          healthy: {files: "*.ts", run: x}
          idle: {files: "*.ts", run: x}
          noisy: {files: "*.ts", run: x}
          proven: {files: "*.ts", run: x, examples: {block: [y]}}
          silent: {files: "*.ts", run: x}
          slow: {files: "*.ts", run: x}
          typo: {files: "*.tss", run: x}
        """);
    log(1, write("a.ts", run("broken", ERROR), run("gone", ERROR), run("healthy", BLOCK)));
    log(1, write("a.ts", run("cold-start", PASS, 4000, null)));
    log(3, write("a.ts", run("cold-start", PASS)));
    log(8, write("a.ts", run("noisy", BLOCK), run("slow", PASS, 1500, null)));
    log(60, write("a.ts", run("healthy", PASS), run("silent", PASS), run("proven", PASS)));

    List<Json> concerns = review().get("concerns").items();

    assertThat(concerns)
        .map(each -> each.string("kind") + " " + each.string("check"))
        .containsExactly(
            "broken broken", "noisy noisy", "slow slow", "dead idle", "dead silent", "dead typo");
    assertThat(concerns.getFirst().string("remedy")).contains("timeout_secs");
    assertThat(concerns.getLast().string("evidence")).contains("matches no file");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
 uses: tsc                                         | Narrow its `files`, or run it only `on: [pre-commit]`.
 uses: tsc, on: [pre-commit]                       | Narrow its `files`.
 files: "*.ts", on: [stop], run: x                 | Have it look only at the files in "$@", or turn on its tool's cache.
 files: "*.ts", on: [stop], run: 'x "$@"'          | Turn on its tool's cache, or narrow its `files`.
 """)
  void neverAdvisesWhatThePolicyAlreadyDoes(String check, String remedy) {
    box.write(".ironlint.yml", "checks: {c: {" + check + "}}");
    log(
        1,
        new LogEntry.Checked(
            NOON, AGENT, "stop", null, 2, Duration.ZERO, List.of(run("c", PASS, 90_000, null))));

    assertThat(review().get("concerns").items())
        .map(each -> each.string("remedy"))
        .containsExactly(remedy);
  }

  @ParameterizedTest
  @ValueSource(ints = {80, 160})
  void theTextListsWhatTheGuardsDidAndFitsTheWidth(int width) {
    box.env.put("COLUMNS", String.valueOf(width));
    log(1, block("a.ts", "a-check-with-a-very-long-name-that-has-to-give-way", "no"));
    log(12, new LogEntry.GuardRefusal(NOON, AGENT, "lint-config", "ruff.toml", "F1 \u001b[2Joff"));
    log(1, new LogEntry.ExceptionGranted(NOON, "ab12", "ruff.toml"));
    log(1, new LogEntry.SuppressionAccepted(NOON, AGENT, "a.py", 4, "# noqa " + "why ".repeat(90)));

    String text = box.run("review").out();

    assertThat(text)
        .contains("100% ━━━━━━", "Guard refusals (12)", "and 2 earlier", "allow ab12", "a.py:4")
        .doesNotContain("\u001b");
    assertThat(text.lines().mapToInt(String::length).max()).hasValue(width);
  }

  @Test
  void sparklinesShowWhenThingsHappened() {
    List<LogEntry.Run> pass = List.of(run("c", PASS));
    log(2, block("a", "c", "no"));
    log(8, new LogEntry.Checked(NOON.plusSeconds(540), null, "write", "a", 0, Duration.ZERO, pass));

    assertThat(box.run("review").out())
        .contains("verdicts  ▂········█\n", "blocked   █·········\n");
  }

  @Test
  void worksFromBelowWithABrokenPolicyAndATornLine() {
    box.write(".ironlint.yml", "checks: [");
    log(1, write("a", run("c", PASS)));
    box.sh("mkdir src; printf '{\"type' >> .ironlint/log.jsonl");

    Json review = review("--dir", "src");

    assertThat(review.get("checks").items()).hasSize(1);
    assertThat(review.get("caveats").toString()).contains("Left out 1 line", "does not load");
  }

  @Test
  void leavesOutWhatCameBeforeSince() {
    log(1, write("a", run("c", PASS)));

    assertThat(review("--since", "2026-03-01T12:00Z").get("checks").items()).hasSize(1);
    assertThat(review("--since", "2026-03-01T12:01Z").get("checks").items()).isEmpty();
    assertThat(box.run("review", "--since", "2026-04-01").out()).startsWith("Nothing is logged");
  }

  @ParameterizedTest
  @CsvSource({
    "30m, 2026-03-01T11:30:00Z",
    "1h30m, 2026-03-01T10:30:00Z",
    "2 weeks ago, 2026-02-15T12:00:00Z",
    "2026-02-01, 2026-01-31T23:00:00Z",
    "2026-02-01 09:30, 2026-02-01T08:30:00Z",
    "2026-02-01T09:30:00-05:00, 2026-02-01T14:30:00Z"
  })
  void sinceTakesADurationOrADate(String text, Instant start) {
    assertThat(Since.parse(text, NOON, ZoneId.of("Europe/Paris"))).isEqualTo(start);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "7", "3M", "soon", "2026-02-30", "99999999999d", "7d!"})
  void anyOtherSinceIsExplained(String text) {
    Result result = box.run("review", "--since", text);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).startsWith("error: --since cannot read").contains("7d");
  }

  private void log(int times, LogEntry entry) {
    Log.append(box.project, Collections.nCopies(times, entry));
  }

  private Json firstCheck() {
    return review().get("checks").items().getFirst();
  }

  private Json review(String... options) {
    var arguments = Stream.concat(Stream.of("review", "--format", "json"), Stream.of(options));
    Result result = box.run(arguments.toArray(String[]::new));
    assertThat(result.status()).as(result.all()).isZero();
    return result.json();
  }
}
