package dev.ironlint.log;

import static dev.ironlint.log.Entries.AGENT;
import static dev.ironlint.log.Entries.block;
import static dev.ironlint.log.Entries.run;
import static dev.ironlint.log.Entries.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogTest extends InSandbox {
  private static final String LOG = ".ironlint/log.jsonl";

  @Test
  void aCheckLineStartsAsIronlint012WroteIt() {
    append(block("a.ts", "no-console", "1:console.log"));

    assertThat(box.read(LOG))
        .isEqualTo(
            """
            {"type":"check","ts":"2026-03-01T12:00:00.000000Z","file":"a.ts","event":"write",\
            "status":"block","elapsed_ms":3,"checks":[{"check":"no-console","status":"block",\
            "elapsed_ms":2,"elapsed_us":2000,"excerpt":"1:console.log"}],"elapsed_us":3000,\
            "actor":{"agent":"claude-code","session":"s1"},"v":1}
            """);
  }

  @Test
  void everyKindOfEntryReadsBackAsItWasWritten() {
    Instant time = Instant.parse("2031-12-31T23:59:59.000120Z");
    Duration brief = Duration.ofNanos(42_000);
    var run = new LogEntry.Run("c", "step", LogEntry.ERROR, brief, "timeout", "x\n\"é\"", 7);
    LogEntry[] entries = {
      new LogEntry.Checked(time, null, "pre-commit", null, 12, brief, List.of(run)),
      new LogEntry.GuardRefusal(time, AGENT, "trust", null, "no"),
      new LogEntry.ExceptionGranted(time, "ab12", "ruff.toml"),
      new LogEntry.SuppressionAccepted(time, AGENT, "a\nb.py", 4, "# noqa: E1 why")
    };

    append(entries);

    assertThat(all()).containsExactly(entries);
  }

  @ParameterizedTest
  @CsvSource({
    "pass, pass, pass",
    "pass, skipped, pass",
    "skipped, skipped, skipped",
    "pass, deferred, deferred",
    "deferred, internal_error, internal_error",
    "internal_error, block, block"
  })
  void aLineHasTheWorstStatusOfItsChecks(String one, String other, String status) {
    assertThat(write("a", run("x", one), run("y", other)).status()).isEqualTo(status);
  }

  @Test
  void aLongExcerptIsCutBetweenCharacters() {
    append(block("a", "c", "x" + "😀".repeat(1000)));

    assertThat(box.read(LOG)).contains("x" + "😀".repeat(199) + "…\"");
  }

  @Test
  void onlyTheOwnerCanReadItEvenIfItCameWithAClone() throws IOException {
    append(write("a"));
    assertThat(mode()).isEqualTo("rw-------");

    box.sh("chmod 644 " + LOG);
    append(write("a"));
    assertThat(mode()).isEqualTo("rw-------");
  }

  @Test
  void gitSeesTheScriptsAndNotTheLog() {
    box.write(".ironlint/scripts/a.sh", "true");
    box.write(LOG + ".1", "");
    append(write("a"));

    assertThat(box.sh("git init -q && git status --porcelain -uall"))
        .isEqualTo("?? .ironlint/scripts/a.sh\n");
  }

  @Test
  void aProjectsOwnIgnoreFileKeepsItsLines() {
    box.write(".ironlint/.gitignore", "cache");
    append(write("a"));

    assertThat(box.read(".ironlint/.gitignore")).isEqualTo("cache\n/log.jsonl*\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ln -s ../other .ironlint",
        "mkdir .ironlint; ln -s ../../other/file .ironlint/log.jsonl",
        "mkdir .ironlint; ln -s ../../other/new .ironlint/log.jsonl",
        "mkdir .ironlint; mkfifo .ironlint/log.jsonl"
      })
  void nothingIsWrittenThroughAPlantedPath(String planting) {
    box.write("../other/file", "mine");
    box.sh(planting);

    assertThatThrownBy(() -> append(write("a")))
        .isInstanceOf(Problem.class)
        .hasMessageStartingWith("the log is not written");
    assertThat(box.sh("ls -A ../other; cat ../other/file")).isEqualTo("file\nmine");
  }

  @Test
  void aLinkedIgnoreFileOrOlderLogIsNotWrittenThrough() {
    box.write("../file", "mine");
    fill();
    box.sh("ln -s ../../file .ironlint/.gitignore; ln -s ../../file " + LOG + ".1");

    append(write("a"));

    assertThat(box.read("../file")).isEqualTo("mine");
    assertThat(all()).containsExactly(write("a"));
  }

  @Test
  void aTornLineDoesNotSpoilTheNext() {
    box.write(LOG, "{\"type\":\"check\",\"ts\":\"20");
    append(write("a"));

    try (var reader = new LogReader(box.project)) {
      assertThat(next(reader)).containsExactly(write("a"));
      assertThat(reader.unreadable()).isEqualTo(1);
    }
  }

  @Test
  void threadsAndProcessesLoseNoLineAcrossARotation() throws Exception {
    box.write(LOG, " ".repeat((int) Log.MAX_BYTES - 20_000) + "\n");
    try (var pool = Executors.newCachedThreadPool()) {
      Callable<Result> process = () -> runWriter("unlimited");
      for (Future<Result> done : pool.invokeAll(Collections.nCopies(3, process))) {
        assertThat(done.get().all()).isEmpty();
      }
    }

    assertThat(all()).hasSize(3 * Writer.LINES);
    assertThat(box.read(LOG).lines()).isNotEmpty().allMatch(line -> line.endsWith("\"v\":1}"));
    assertThat(box.project.resolve(LOG + ".1").toFile().length()).isGreaterThan(Log.MAX_BYTES);
  }

  @Test
  @Tag("real")
  void aWriteThatRunsOutOfRoomIsAProblemAndTheLogRecovers() {
    assertThat(runWriter("4").err()).contains("Problem: cannot write " + box.project.resolve(LOG));
    assertThat(box.read(LOG)).hasSize(4096).doesNotEndWith("\n");

    append(write("later"));

    assertThat(all()).hasSize(4).endsWith(write("later"));
  }

  /** In a process of its own, with a limit on the size of its files. */
  private Result runWriter(String kibibytes) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> new File(entry).getAbsolutePath())
            .collect(Collectors.joining(File.pathSeparator));
    var command =
        List.of(
            "bash",
            "-c",
            "ulimit -f " + kibibytes + "; exec \"$@\"",
            "bash",
            java,
            "-XX:-UsePerfData",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            classPath,
            Writer.class.getName(),
            box.project.toString());
    return box.exec(Bytes.EMPTY, command);
  }

  static final class Writer {
    static final int LINES = 400;

    public static void main(String[] arguments) {
      try (var threads = Executors.newFixedThreadPool(4)) {
        for (int i = 0; i < LINES; i++) {
          threads.execute(() -> Log.append(Path.of(arguments[0]), List.of(write("a".repeat(900)))));
        }
      }
    }

    private Writer() {}
  }

  @Test
  void aReaderFollowsCreationRotationAndEmptying() {
    try (var reader = new LogReader(box.project)) {
      assertThat(next(reader)).isEmpty();
      append(write("first"));
      assertThat(next(reader)).containsExactly(write("first"));

      append(write("before"));
      box.sh("mv " + LOG + " " + LOG + ".1");
      append(write("after"), write("after"));
      assertThat(next(reader)).containsExactly(write("before"), write("after"), write("after"));

      box.sh(": > " + LOG);
      append(write("anew"));
      assertThat(next(reader)).containsExactly(write("anew"));
    }
  }

  @Test
  void aReaderWaitsForTheRestOfALine() throws IOException {
    String line = new String(LogLines.write(List.of(write("a"))), UTF_8);
    Path log = box.write(LOG, line.substring(0, 30));
    try (var reader = new LogReader(box.project)) {
      assertThat(next(reader)).isEmpty();
      Files.writeString(log, line.substring(30), APPEND);
      assertThat(next(reader)).containsExactly(write("a"));
    }
  }

  private void fill() {
    box.write(LOG, "\n".repeat((int) Log.MAX_BYTES + 1));
  }

  private String mode() throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(box.project.resolve(LOG)));
  }

  private void append(LogEntry... entries) {
    Log.append(box.project, List.of(entries));
  }

  private List<LogEntry> all() {
    try (var reader = new LogReader(box.project)) {
      return next(reader);
    }
  }

  private static List<LogEntry> next(LogReader reader) {
    List<LogEntry> entries = new ArrayList<>();
    reader.read(entries::add);
    return entries;
  }
}
