package dev.ironlint.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A scratch project with the installed program and its server, and a stopwatch on it. */
final class Bench implements AutoCloseable {
  static final String GREP = "! grep -n debugger";
  static final String GREP_POLICY = "checks: {no-debugger: {files: '*.ts', run: '" + GREP + "'}}";
  static final String FORBID_POLICY =
      "checks: {no-keys: {files: '**', forbid: 'AKIA[0-9A-Z]{16}'}}";

  /** Commands take turns in rounds, so that a slow spell of the machine hits them alike. */
  private static final int ROUNDS = 3;

  final Installed box;
  final Claude claude;

  Bench() {
    try {
      box = Installed.withServer(Files.createTempDirectory("ironlint-bench"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    RealTools.equip(box);
    box.write(".gitignore", "node_modules\n");
    box.write("src/a.ts", source(300));
    box.commit();
    claude = new Claude(box);
  }

  static String source(int lines) {
    return IntStream.range(0, lines)
        .mapToObj(i -> "export const value" + i + " = Math.max(" + i + ", 7);\n")
        .collect(Collectors.joining());
  }

  /** The bare check on a 300-line file, which ratios are taken against. */
  static Run floor() {
    return Run.of("sh -c '" + GREP + "'").fed(source(300));
  }

  Run hook(String event, String tool, Json input) {
    return Run.of(box.program() + " hook claude-code").fed(claude.payload(event, tool, input));
  }

  Run edit(String event, String replacement) {
    return hook(
        event,
        "Edit",
        Json.object(
            "file_path",
            box.project.resolve("src/a.ts"),
            "old_string",
            "(150, 7);",
            "new_string",
            replacement));
  }

  Run edit() {
    return edit("PreToolUse", "(150, NONCE);");
  }

  /** A shell command that sends another run's input to it. */
  String asStep(Run run) {
    String name = "../step-" + Disk.randomName();
    box.write(name, run.stdin());
    return "sed s/NONCE/$$/ " + name + " | " + run.command();
  }

  /** Fills the project with committed files of 40 lines, 100 to a directory. */
  void populate(int files) {
    byte[] content = source(40).getBytes(UTF_8);
    try {
      for (int i = 0; i < files; i++) {
        Path directory = Disk.privateDirectory(box.project.resolve("lib/d" + i / 100));
        Files.write(directory.resolve("f" + i + ".ts"), content);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    box.commit();
    // Git re-reads each file that is as new as its index.
    box.sh("sleep 1.1; git status > /dev/null");
  }

  List<Timing> time(int runs, Run... commands) {
    List<Timing> timings =
        Stream.generate(() -> new Timing(new ArrayList<>())).limit(commands.length).toList();
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < commands.length; i++) {
        timings
            .get(i)
            .millis()
            .addAll(
                hyperfine(
                    commands[i],
                    Math.ceilDiv(runs, ROUNDS),
                    round == 0 ? Math.ceilDiv(runs, 2) : 0));
      }
    }
    return timings;
  }

  /** The server's resident memory in MB, once it has been idle for a moment. */
  long idleMegabytes() {
    box.sh("sleep 3");
    return serverMegabytes("VmRSS");
  }

  long serverMegabytes(String field) {
    String pid = box.run("server", "status").out().replaceAll("(?s).*?pid (\\d+).*", "$1");
    return Long.parseLong(
            box.sh("awk '/^" + field + "/ {print $2}' /proc/" + pid + "/status").strip())
        * 1024
        / 1_000_000;
  }

  private List<Double> hyperfine(Run run, int runs, int warmUps) {
    box.write("../template", run.stdin());
    box.write("../input", run.stdin());
    box.write(
        "../prepare",
        run.before()
            + "\n"
            + (run.stdin().contains("NONCE")
                ? "sed s/NONCE/$((10000000 + $$))/ ../template 1<> ../input\n"
                : ""));
    Result done =
        box.exec(
            Bytes.EMPTY,
            List.of(
                "hyperfine",
                "-N",
                "-i",
                "--style=none",
                "--runs=" + runs,
                "--warmup=" + warmUps,
                "--prepare=sh ../prepare",
                "--input=../input",
                "--output=../output",
                "--export-json=../times",
                run.command()));
    assertThat(done.status()).as(done.all()).isZero();
    Json result = new Result(0, box.read("../times"), "").json().get("results").items().getFirst();
    assertThat(result.get("exit_codes").items())
        .as(run.command() + ": " + box.read("../output"))
        .containsOnly(Json.of(run.status()));
    assertThat(box.read("../output")).doesNotContain("could not");
    return result.get("times").items().stream()
        .map(each -> 1000 * Double.parseDouble(((Json.Num) each).spelling()))
        .toList();
  }

  @Override
  public void close() {
    box.close();
    Disk.deleteTree(box.top);
  }
}
