package dev.ironlint.bench;

import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the test guard adds to an edit. */
final class TestGuardRows {
  private static final int ROUNDS = 10;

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
    Run[] runs = {edit(bench, "a"), bench.edit(), edit(bench, "broken"), edit(bench, "huge")};
    List<Timing> without = empty(runs.length);
    List<Timing> with = empty(runs.length);
    // The two policies take turns, since the machine's speed drifts by more than the guard costs.
    for (int round = 0; round < ROUNDS; round++) {
      bench.box.policy("checks: {}\nguards: {tests: allow}");
      gather(without, bench.time(18, runs));
      bench.box.policy("checks: {}");
      gather(with, bench.time(18, runs));
    }
    Table.added("Test guard, a 300-line test file", with.get(0), "guard off", without.get(0), 3);
    Table.added("Test guard, another file", with.get(1), "guard off", without.get(1), 1);
    Table.added(
        "Test guard, a file that does not parse", with.get(2), "guard off", without.get(2), 50);
    Table.added("Test guard, a 1 MB test file", with.get(3), "guard off", without.get(3), 50);
  }

  private static List<Timing> empty(int count) {
    return Stream.generate(() -> new Timing(new ArrayList<>())).limit(count).toList();
  }

  private static void gather(List<Timing> all, List<Timing> round) {
    for (int i = 0; i < all.size(); i++) {
      all.get(i).millis().addAll(round.get(i).millis());
    }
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
