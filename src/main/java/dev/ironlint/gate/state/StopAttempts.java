package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How often an agent has been sent back at the stop.
 *
 * @param seen fingerprints of the sets of failures that it was sent back with
 * @param fruitless returns since the failures last changed
 * @param total returns since it was last let go
 * @param leftAs the fingerprint of the failing files when it was let go, or "" if it was not
 * @param owed the failures of checks that ran on a whole set, by the root of their policy
 */
public record StopAttempts(
    List<String> seen, int fruitless, int total, String leftAs, Map<String, List<Debt>> owed) {
  public static final StopAttempts NONE = new StopAttempts(List.of(), 0, 0, "", Map.of());

  private static final int MAX_FRUITLESS = 3;

  /** Ends a turn in which each attempt fails in a new way. Some agents give up at the ninth. */
  private static final int MAX_TOTAL = 8;

  public boolean letsGo(String failures) {
    return total >= MAX_TOTAL || (fruitless >= MAX_FRUITLESS && seen.contains(failures));
  }

  /** The same failures in the same files will not hold the agent in a later turn either. */
  public static StopAttempts letGo(String failures, String work, Map<String, List<Debt>> owed) {
    return new StopAttempts(List.of(failures), MAX_FRUITLESS, 0, work, owed);
  }

  public boolean wasLetGo() {
    return !leftAs.isEmpty();
  }

  /** An agent that was let go starts afresh once the failing files have changed. */
  public StopAttempts unlessReworked(String work) {
    return !wasLetGo() || leftAs.equals(work) ? this : NONE;
  }

  public StopAttempts sentBack(String failures, Map<String, List<Debt>> nowOwed) {
    return seen.contains(failures)
        ? new StopAttempts(seen, fruitless + 1, total + 1, "", nowOwed)
        : new StopAttempts(
            Stream.concat(seen.stream(), Stream.of(failures)).toList(), 1, total + 1, "", nowOwed);
  }

  Json.Obj toJson() {
    Map<String, List<Json.Obj>> debts = new TreeMap<>();
    owed.forEach((root, each) -> debts.put(root, Debt.toJson(each)));
    return Json.object(
        "seen", seen, "fruitless", fruitless, "total", total, "left_as", leftAs, "owed", debts);
  }

  static StopAttempts fromJson(Json json) {
    Map<String, List<Debt>> owed = new TreeMap<>();
    json.get("owed").members().forEach((root, debts) -> owed.put(root, Debt.listFrom(debts)));
    return new StopAttempts(
        json.get("seen").strings(),
        (int) json.get("fruitless").whole(0),
        (int) json.get("total").whole(0),
        json.string("left_as"),
        owed);
  }
}
