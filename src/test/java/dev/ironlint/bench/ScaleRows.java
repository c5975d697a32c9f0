package dev.ironlint.bench;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Result;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Ten times the usual size, and memory. */
final class ScaleRows {
  private ScaleRows() {}

  static void checks(Bench bench) {
    tenfold(
        bench,
        "500 checks",
        "50",
        size -> {
          bench.box.policy(
              IntStream.range(0, 50 * size)
                  .mapToObj(i -> "c" + i + ": {files: '*.ts', run: '! grep -n bad" + i + "'}")
                  .collect(Collectors.joining(", ", "checks: {", "}")));
          return bench.edit();
        });
  }

  static void content(Bench bench) {
    bench.box.policy(Bench.GREP_POLICY);
    tenfold(
        bench,
        "A 50 MB Write",
        "5 MB",
        size -> HookRows.write(bench, Bench.source(105_000).repeat(size)));
    Table.megabytes("Server idle after that", bench.idleMegabytes(), 100);
  }

  static void patch(Bench bench) {
    bench.box.policy(Bench.GREP_POLICY);
    tenfold(
        bench,
        "A 500-file patch",
        "50 files",
        size -> {
          String body =
              Bench.source(40).lines().map(line -> "+" + line + "\n").collect(Collectors.joining());
          String patch =
              IntStream.range(0, 50 * size)
                  .mapToObj(i -> "*** Add File: src/p" + i + ".ts\n" + body)
                  .collect(Collectors.joining("", "*** Begin Patch\n", "*** End Patch"));
          return Run.of(bench.box.program() + " hook codex")
              .fed(
                  bench.claude.payload("PreToolUse", "apply_patch", Json.object("command", patch)));
        });
  }

  static void files(Bench bench) {
    bench.box.policy(Bench.FORBID_POLICY);
    tenfold(
        bench,
        "Sweep of 200,000 files",
        "20,000",
        size -> {
          bench.populate(20_000 * size);
          return Run.of(bench.box.program() + " check");
        });
  }

  static void review(Bench bench) {
    bench.box.policy(Bench.GREP_POLICY);
    bench.claude.propose("src/a.ts", "debugger;");
    bench.claude.propose("src/a.ts", "let a;");
    String lines = bench.box.read(".ironlint/log.jsonl");
    String full = lines.repeat((10 << 20) / lines.length());
    bench.box.write(".ironlint/log.jsonl", full);
    bench.box.write(".ironlint/log.jsonl.1", full);
    Timing time = bench.time(9, Run.of(bench.box.program() + " review")).getFirst();
    Table.row(
        "`review` on 20 MB of log",
        time,
        "",
        Math.round(time.median()) + " ms",
        time.median() < 1500,
        "1500 ms");
    Json result =
        new Result(0, bench.box.read("../times"), "").json().get("results").items().getFirst();
    Table.megabytes(
        "Its peak memory",
        result.get("memory_usage_byte").items().stream()
                .mapToLong(each -> each.whole(0))
                .max()
                .orElseThrow()
            / 1_000_000,
        200);
  }

  static void memory(Bench bench) {
    bench.box.policy(Bench.GREP_POLICY);
    bench.claude.edit("src/a.ts", "(1, 7)", "(1, 8)");
    Table.megabytes("Server idle after one edit", bench.idleMegabytes(), 100);
    bench.box.write("../payload", bench.edit().stdin());
    for (int batch = 0; batch < 10; batch++) {
      bench.box.sh(
          "seq 10000 | xargs -P 2 -n 5000 sh -c 'for n; do "
              + bench.box.program()
              + " hook claude-code < ../payload || exit 255; done' sh");
    }
    Table.megabytes("Server idle after 100,000 edits", bench.idleMegabytes(), 100);
  }

  private static void tenfold(Bench bench, String large, String usual, IntFunction<Run> ofSize) {
    Timing small = bench.time(30, ofSize.apply(1)).getFirst();

    Table.ratio(large, bench.time(9, ofSize.apply(10)).getFirst(), usual, small, 10);
  }
}
