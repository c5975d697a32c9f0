package dev.ironlint.bench;

import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the test guard adds to an edit. */
final class TestGuardRows {
  private static final int ROUNDS = 5;

  private TestGuardRows() {}

  static void edits(Bench bench) {
    String tests =
        IntStream.range(0, 60)
            .mapToObj(
                i ->
                    "it(\"adds %d\", () => {\n  const sum = total([%1$d, 1]);\n  expect(sum).toBe(%d);\n});\n\n"
                        .formatted(i, i + 1))
            .collect(Collectors.joining());
    bench.box.write("src/a.test.ts", tests);
    bench.box.write("src/broken.test.ts", tests + "it((");
    bench.box.write("src/huge.test.ts", tests + Bench.source(20_000));
    bench.box.commit();
    compare(bench, "a 300-line test file", edit(bench, "a"), 3);
    compare(bench, "another file", bench.edit(), 1);
    compare(bench, "a file that does not parse", edit(bench, "broken"), 50);
    compare(bench, "a 1 MB test file", edit(bench, "huge"), 50);
  }

  /** The two policies take turns, since the machine's speed drifts by more than the guard costs. */
  private static void compare(Bench bench, String what, Run edit, int target) {
    var without = new ArrayList<Double>();
    var with = new ArrayList<Double>();
    for (int round = 0; round < ROUNDS; round++) {
      bench.box.policy("checks: {}\nguards: {tests: allow}");
      without.addAll(bench.time(30, edit).getFirst().millis());
      bench.box.policy("checks: {}");
      with.addAll(bench.time(30, edit).getFirst().millis());
    }
    Table.added("Test guard, " + what, new Timing(with), "guard off", new Timing(without), target);
  }

  private static Run edit(Bench bench, String name) {
    return bench.hook(
        "PreToolUse",
        "Edit",
        Json.object(
            "file_path", bench.box.project.resolve("src/" + name + ".test.ts"),
            "old_string", "toBe(30);",
            "new_string", "toBe(30);\n  expect(sum).toBeLessThan(NONCE);"));
  }
}
