package dev.ironlint.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.RealTools;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Known linters and the guards. */
final class LinterRows {
  private static final String CONFIG =
      "{\"categories\": {\"correctness\": \"error\"}, \"rules\": {\"eqeqeq\": \"warn\"}}\n";
  private static final String OXLINT = "node_modules/.bin/oxlint";

  private LinterRows() {}

  static void beforeTheWrite(Bench bench) {
    bench.box.write(".oxlintrc.json", CONFIG);
    bench.box.policy("checks: {lint: {uses: oxlint}}");
    Timing alone = bench.time(30, Run.of(OXLINT + " src/a.ts")).getFirst();
    List<Timing> times =
        bench.time(
            300, bench.edit(), bench.edit("PreToolUse", "(150, NONCE); debugger;").exiting(2));
    Table.ratio("Edit, `uses: oxlint`", times.get(0), "one oxlint run", alone, 0.125);
    Table.ratio("The same, refused", times.get(1), "one oxlint run", alone, 0.125);
  }

  static void oxlintGuard(Bench bench) {
    bench.box.write(".oxlintrc.json", CONFIG);
    bench.box.write("tsconfig.json", "{\"include\": [\"src\"]}");
    Function<String, Run> hook =
        event -> {
          Run run = bench.edit(event, "(150, 8);");
          return Run.of(run.command() + " --policy oxlint-guard").fed(run.stdin());
        };
    String restore = "git checkout -q src/a.ts";
    String land =
        restore
            + "; "
            + bench.asStep(hook.apply("PreToolUse"))
            + "; sed -i \"s/(150, 7)/(150, $$)/\" src/a.ts";
    List<Timing> times =
        bench.time(
            45,
            Run.of(OXLINT + " --type-aware --type-check -c .oxlintrc.json -- src/a.ts"),
            hook.apply("PreToolUse").after(restore),
            hook.apply("PostToolUse").after(land));
    Table.added(
        "`--policy oxlint-guard`, both hooks",
        times.get(1).plus(times.get(2)),
        "oxlint with types",
        times.getFirst(),
        20);
  }

  static void guards(Bench bench) {
    bench.populate(300);
    Path config = bench.box.write(".oxlintrc.json", CONFIG);
    Run tighten =
        bench.hook(
            "PreToolUse",
            "Edit",
            Json.object(
                "file_path",
                config,
                "old_string",
                "\"warn\"",
                "new_string",
                "\"error\" /* NONCE */"));
    bench.box.policy("checks: {}\nguards: {lint-config: allow, suppressions: allow}");
    bench.time(300, bench.edit());
    List<Timing> without = bench.time(300, bench.edit(), tighten);
    bench.box.policy("checks: {}");
    List<Timing> with = bench.time(300, bench.edit(), tighten);
    Table.added("Guards on a 300-line edit", with.get(0), "guards off", without.get(0), 1);
    Table.added("Guards on a config edit", with.get(1), "guards off", without.get(1), 10);
  }

  /** On ESLint's rules and mypy's modules, as the test tools ship them. */
  static void sweep(Bench bench) {
    bench.box.sh(
        "rm src/a.ts; find node_modules/eslint/lib/rules -maxdepth 1 -name '*.js' | sort | sed -n 1,150p | xargs cp -t src; "
            + "cd $(ls -d "
            + RealTools.bin()
            + "/../lib/python3.*/site-packages | tail -n 1); "
            + "find mypy -name '*.py' | sort | sed -n 1,150p | xargs cp --parents -t "
            + bench.box.project);
    bench.box.write(".oxlintrc.json", CONFIG);
    bench.box.write("ruff.toml", "[lint]\nselect = ['E4', 'E7', 'E9', 'F']\n");
    bench.box.policy("checks: {js: {uses: oxlint}, py: {uses: ruff}}");
    bench.box.commit();
    assertThat(bench.box.sh("git ls-files '*.js' '*.py'").lines()).hasSize(300);
    Run sweep = Run.of(bench.box.program() + " check").exiting(bench.box.run("check").status());
    List<Timing> times =
        bench.time(
            30, Run.of("sh -c '" + OXLINT + " src; ruff check --no-cache mypy; true'"), sweep);
    Table.ratio(
        "Sweep of 300 real files, oxlint and Ruff",
        times.get(1),
        "the linters alone",
        times.getFirst(),
        1.5);
  }
}
