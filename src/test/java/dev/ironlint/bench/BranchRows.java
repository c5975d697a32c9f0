package dev.ironlint.bench;

import java.util.List;

/** `ci` with guards alone. It runs in a JVM of its own, as on a runner. */
final class BranchRows {
  private BranchRows() {}

  static void guards(Bench bench) {
    bench.box.policy("checks: {}");
    bench.box.write(".oxlintrc.json", "{\"rules\": {\"eqeqeq\": \"error\"}}\n");
    bench.populate(2000);
    bench.box.env.put("IRONLINT_SERVER", "off");
    bench.box.sh("git branch target");
    // The least that the program can do: start, and pass the command `true`.
    Run start = Run.of(bench.box.program() + " gate-bash").fed("true");
    Run ci = Run.of(bench.box.program() + " ci --base target");

    change(bench, 20);
    List<Timing> small = bench.time(15, ci, start);
    Table.added(
        "`ci`, guards alone, 20 files", small.getFirst(), "its JVM's start", small.getLast(), 100);
    change(bench, 200);
    Timing middle = bench.time(6, ci).getFirst();
    change(bench, 2000);
    Table.ratio("The same, 2,000 files", bench.time(6, ci).getFirst(), "200 files", middle, 10);
  }

  private static void change(Bench bench, int files) {
    for (int i = 0; i < files; i++) {
      bench.box.write(
          "lib/d" + i / 100 + "/f" + i + ".ts",
          Bench.source(41) + "export const file" + i + " = 1;\n");
    }
    bench.box.sh("sleep 1.1; git commit -qam work");
  }
}
