package dev.ironlint.bench;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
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
    Table.ratio("Edit, one `! grep` check", times.get(1), "floor", floor, 3);
    Table.ratio("The same, refused", times.get(2), "floor", floor, 3);
    Table.ratio("`check --file --content -`", times.get(3), "floor", floor, 3);
    Table.ratio("Write, no matching check", times.get(4), "floor", floor, 2);
    Table.ratio("Read-only command, before", times.get(5), "floor", floor, 2);
    Table.ratio("Read-only command, after", times.get(6), "floor", floor, 2);

    times =
        bench.time(
            RUNS,
            Run.of("sh -c 'cat src/a.ts | { " + Bench.GREP + "; }'"),
            Run.of("sh -c 'cat src/a.ts | " + check.command() + "'"));
    Table.ratio(
        "`check --file --content -` behind `cat`",
        times.get(1),
        "the check behind `cat`",
        times.getFirst(),
        3);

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

  static void largeWrite(Bench bench) {
    bench.box.policy(Bench.GREP_POLICY);
    String content = Bench.source(105_000);
    bench.box.write("../large.ts", content);
    List<Timing> times =
        bench.time(60, Run.of("sh -c '" + Bench.GREP + " ../large.ts'"), write(bench, content));
    Table.ratio("A 5 MB Write", times.get(1), "`grep` on that file", times.getFirst(), 8);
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
    Table.ratio("First Edit, which starts the server", times.get(1), "floor", times.getFirst(), 60);
    bench.box.run("server", "stop");
    bench.box.env.put("IRONLINT_SERVER", "off");
    times = bench.time(60, Bench.floor(), bench.edit());
    Table.ratio("Edit, `IRONLINT_SERVER=off`", times.get(1), "floor", times.getFirst(), 60);
  }

  static void adapters(Bench bench) {
    bench.box.policy(Bench.GREP_POLICY);
    Path project = bench.box.project;
    String old = "(150, 7);";
    String next = "(150, NONCE);";
    String patch =
        "*** Begin Patch\n*** Update File: src/a.ts\n@@\n-export const value150 = Math.max"
            + old
            + "\n+export const value150 = Math.max"
            + next
            + "\n*** End Patch";
    Map<Agent, String> payloads = new EnumMap<>(Agent.class);
    payloads.put(
        Agent.CODEX,
        bench.claude.payload("PreToolUse", "apply_patch", Json.object("command", patch)));
    payloads.put(
        Agent.GEMINI,
        bench.claude.payload(
            "BeforeTool",
            "replace",
            Json.object("file_path", "src/a.ts", "old_string", old, "new_string", next)));
    payloads.put(
        Agent.PI,
        JsonWriter.compact(
            Json.object(
                "session",
                "s",
                "cwd",
                project,
                "tool",
                "write",
                "args",
                Json.object("path", "src/a.ts", "content", Bench.source(300).replace(old, next)))));
    payloads.put(
        Agent.OPENCODE,
        JsonWriter.compact(
            Json.object(
                "session",
                "s",
                "cwd",
                project,
                "tool",
                "edit",
                "args",
                Json.object("filePath", "src/a.ts", "oldString", old, "newString", next))));
    payloads.put(
        Agent.COPILOT,
        JsonWriter.compact(
            Json.object(
                "sessionId",
                "s",
                "cwd",
                project,
                "toolName",
                "edit",
                "toolArgs",
                Json.object("path", "src/a.ts", "old_str", old, "new_str", next))));

    // Each edit starts from a new disk, as it does once the one before has landed.
    String landed = "sed -i \"1s/[0-9]*);/$$);/\" src/a.ts";
    List<Run> runs = new ArrayList<>(List.of(bench.edit().after(landed)));
    payloads.forEach(
        (agent, payload) ->
            runs.add(
                Run.of(bench.box.program() + " hook " + agent.id()).fed(payload).after(landed)));
    Iterator<Timing> times = bench.time(RUNS, runs.toArray(Run[]::new)).iterator();
    Timing claude = times.next();
    payloads
        .keySet()
        .forEach(
            agent ->
                Table.ratio(
                    "Edit from " + agent.title(), times.next(), "Claude Code", claude, 1.3));
  }
}
