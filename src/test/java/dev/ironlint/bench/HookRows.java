package dev.ironlint.bench;

import dev.ironlint.json.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One hook call against the bare check. */
final class HookRows {
  private static final int RUNS = 600;

  private HookRows() {}

  static void edits(Bench bench) {
    bench.box.policy(Bench.GREP_POLICY);
    Json reading = Json.object("command", "git log --oneline | head -n 5");
    Run check =
        Run.of(bench.box.program() + " check --file src/a.ts --content -").fed(Bench.source(300));
    Run uncovered =
        bench.hook(
            "PreToolUse",
            "Write",
            Json.object("file_path", bench.box.project.resolve("notes.md"), "content", "NONCE"));
    List<Timing> times =
        bench.time(
            RUNS,
            Bench.floor(),
            bench.edit(),
            bench.edit("PreToolUse", "(150, NONCE); debugger;").exiting(2),
            check,
            uncovered,
            bench.hook("PreToolUse", "Bash", reading),
            bench.hook("PostToolUse", "Bash", reading));
    Timing floor = times.getFirst();
    Table.ratio("Edit, one `! grep` check", times.get(1), "floor", floor, 3.3);
    Table.ratio("The same, refused", times.get(2), "floor", floor, 3.3);
    Table.ratio("`check --file --content -`", times.get(3), "floor", floor, 3.3);
    Table.ratio("Write, no matching check", times.get(4), "floor", floor, 2);
    Table.ratio("Read-only command, before", times.get(5), "floor", floor, 2);
    Table.ratio("Read-only command, after", times.get(6), "floor", floor, 2);

    bench.box.policy(Bench.FORBID_POLICY);
    times = bench.time(RUNS, Bench.floor(), bench.edit());
    Table.ratio("Edit, one `forbid` check", times.get(1), "floor", times.getFirst(), 2);
  }

  static void sleepers(Bench bench) {
    bench.box.policy(
        Stream.of("a", "b", "c", "d")
            .map(id -> id + ": {files: '*', run: sleep 0.2}")
            .collect(Collectors.joining(", ", "checks: {", "}")));
    List<Timing> times = bench.time(15, Run.of("sh -c 'sleep 0.2'"), bench.edit());
    Table.ratio("Four checks that sleep 0.2 s", times.get(1), "one of them", times.getFirst(), 1.2);
  }

  static Run write(Bench bench, String content) {
    return bench.hook(
        "PreToolUse",
        "Write",
        Json.object("file_path", bench.box.project.resolve("src/large.ts"), "content", content));
  }

  static void withoutServer(Bench bench) {
    bench.box.policy(Bench.GREP_POLICY);
    List<Timing> times =
        bench.time(30, Bench.floor(), bench.edit().after(bench.box.program() + " server stop"));
    Table.added(
        "First Edit, which starts the server", times.get(1), "floor", times.getFirst(), 200);
    bench.box.run("server", "stop");
    bench.box.env.put("IRONLINT_SERVER", "off");
    times = bench.time(60, Bench.floor(), bench.edit());
    Table.added("Edit, `IRONLINT_SERVER=off`", times.get(1), "floor", times.getFirst(), 200);
  }
}
