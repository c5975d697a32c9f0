package dev.ironlint.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Times the installed program as agents and people call it. See docs/performance.md. */
public final class Benchmark {
  private Benchmark() {}

  /** Takes the groups to run, separated by commas; all, if there are none. */
  public static void main(String[] arguments) {
    Map<String, List<Consumer<Bench>>> groups = new LinkedHashMap<>();
    groups.put("hooks", List.of(HookRows::edits, HookRows::sleepers, HookRows::withoutServer));

    groups.put(
        "linters",
        List.of(
            LinterRows::beforeTheWrite,
            LinterRows::oxlintGuard,
            LinterRows::guards,
            LinterRows::sweep));
    groups.put("tests", List.of(TestGuardRows::edits));
    groups.put(
        "trees",
        List.of(
            bench -> TreeRows.shell(bench, 300),
            bench -> TreeRows.shell(bench, 20_000),
            TreeRows::sweep,
            TreeRows::commit));
    groups.put("untracked", List.of(TreeRows::untrackedData));
    groups.put(
        "scale",
        List.of(ScaleRows::checks, ScaleRows::content, ScaleRows::patch, ScaleRows::files));
    groups.put("ci", List.of(BranchRows::guards));
    groups.put("memory", List.of(ScaleRows::review, ScaleRows::memory));
    List<String> wanted =
        arguments.length == 0 || arguments[0].equals("all")
            ? List.copyOf(groups.keySet())
            : List.of(arguments[0].split(","));
    assertThat(groups.keySet()).containsAll(wanted);
    for (String group : wanted) {
      Table.start(group);
      for (Consumer<Bench> rows : groups.get(group)) {
        try (Bench bench = new Bench()) {
          rows.accept(bench);
        }
      }
    }
  }
}
