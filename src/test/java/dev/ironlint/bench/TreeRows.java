package dev.ironlint.bench;

import dev.ironlint.json.Json;
import java.util.List;
import java.util.Locale;

/** What grows with the project: shell commands, sweeps and commits. */
final class TreeRows {
  private static final String GREP_SET = "! grep -n debugger src/a.ts";

  private TreeRows() {}

  static void shell(Bench bench, int files) {
    bench.box.policy(Bench.GREP_POLICY);
    bench.populate(files);
    String command = "sed -i \"1s/[0-9]*);/$$);/\" src/a.ts";
    Run before = bench.hook("PreToolUse", "Bash", Json.object("command", "make"));
    Run after = bench.hook("PostToolUse", "Bash", Json.object("command", "make"));
    List<Timing> times =
        bench.time(
            files > 1000 ? 90 : 450,
            Bench.floor(),
            Run.of("git status --porcelain"),
            before.after(command),
            after.after(bench.asStep(before) + "; " + command));
    Timing budget = times.get(0).times(5).plus(times.get(1).times(2.5));
    Table.ratio(
        String.format(Locale.ROOT, "Writing command, both hooks, %,d files", files),
        times.get(2).plus(times.get(3)),
        "5 x floor + 2.5 x `git status`",
        budget,
        1);
  }

  /** Under the policy that `init` writes. Each timed command has a turn of its own. */
  static void untrackedData(Bench bench) {
    bench.populate(300);
    bench.box.sh(
        "rm -f .ironlint.yml; ironlint init --yes --harness claude-code; git add -A; git commit -qnm init");
    String command = "sed -i \"1s/[0-9]*);/$$);/\" src/a.ts";
    Run before = bench.hook("PreToolUse", "Bash", Json.object("command", "make"));
    Run after = bench.hook("PostToolUse", "Bash", Json.object("command", "make"));
    String stop = bench.asStep(bench.hook("Stop", null, null));
    Run[] hooks = {before.after(stop), after.after(bench.asStep(before) + "; " + command)};
    List<Timing> without = bench.time(150, hooks);
    bench.box.sh(
        "mkdir data; for i in $(seq 100); do head -c 2250000 /dev/urandom | base64 > data/$i.csv; done; echo KEY=hunter2 > .env; sleep 1");
    List<Timing> with = bench.time(150, hooks);
    Table.ratio(
        "Writing command, both hooks, 300 MB of untracked data",
        with.get(0).plus(with.get(1)),
        "the same without",
        without.get(0).plus(without.get(1)),
        2);
    bench.box.sh("! grep -rq hunter2 ../.local/state");
    Table.megabytes(
        "State after that, rounded up",
        Long.parseLong(bench.box.sh("du -sm ../.local/state/ironlint/sessions | cut -f1").strip()),
        5);
  }

  static void sweep(Bench bench) {
    bench.box.policy(Bench.FORBID_POLICY);
    bench.populate(20_000);
    sweep(bench, "Sweep of 20,000 files, `forbid`", "AKIA[0-9A-Z]{16}");
    sweep(bench, "The same, with no fixed text in the pattern", "[0-9a-f]{40}");
  }

  private static void sweep(Bench bench, String row, String pattern) {
    bench.box.policy("checks: {no-keys: {files: '**', forbid: '" + pattern + "'}}");
    List<Timing> times =
        bench.time(
            30,
            Run.of("git grep -E '" + pattern + "' lib").exiting(1),
            Run.of(bench.box.program() + " check"));
    Table.ratio(row, times.get(1), "`git grep`", times.getFirst(), 2);
  }

  /** The peers run as their native binaries, without npm's Node wrappers. */
  static void commit(Bench bench) {
    bench.box.policy("checks: {c: {files: '*.ts', on: [pre-commit], run: '" + GREP_SET + "'}}");
    bench.box.write(
        "lefthook.yml", "pre-commit:\n  jobs:\n    - {glob: '*.ts', run: '" + GREP_SET + "'}\n");
    bench.box.write(
        ".pre-commit-config.yaml",
        "repos:\n  - repo: local\n    hooks:\n      - {id: c, name: c, language: system, files: '\\.ts$', entry: \"sh -c '"
            + GREP_SET
            + "'\"}\n");
    bench.populate(300);
    bench.box.sh("echo '// staged' >> src/a.ts; git add src; sleep 1.1; git status");
    String lefthook = bench.box.sh("ls node_modules/lefthook-*/bin/lefthook").strip();
    String prek =
        bench.box.sh("ls node_modules/@j178/prek-*/prek").lines().findFirst().orElseThrow();
    List<Timing> times =
        bench.time(
            300,
            Run.of(bench.box.program() + " check --staged"),
            Run.of(lefthook + " run pre-commit --no-auto-install"),
            Run.of(prek + " run"));
    Table.ratio("`check --staged`, one file", times.get(0), "lefthook", times.get(1), 0.667);
    Table.ratio("The same", times.get(0), "prek", times.get(2), 0.667);
  }
}
