package dev.ironlint.gate.state;

import dev.ironlint.gate.Debt;
import dev.ironlint.json.Json;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * A file that an agent has changed or tried to change in this turn.
 *
 * @param root of the policy that governs it
 * @param existed whether it had content before the first touch
 * @param judged the fingerprint of the content that the guards and `write` checks last saw
 * @param followedUp the same for the `after-write` checks
 * @param note for an agent that can only be told once the edit has landed
 */
public record Touch(
    Path file,
    Path root,
    String subagent,
    boolean existed,
    String judged,
    String followedUp,
    List<Debt> debts,
    String note) {

  public Touch judged(String fingerprint, List<Debt> owed, String laterNote) {
    return new Touch(file, root, subagent, existed, fingerprint, followedUp, owed, laterNote);
  }

  public Touch landed(String fingerprint, List<Debt> owed) {
    return new Touch(file, root, subagent, existed, fingerprint, fingerprint, owed, "");
  }

  public Touch by(String actor) {
    return new Touch(file, root, actor, existed, judged, followedUp, debts, note);
  }

  Json.Obj toJson() {
    return Json.object(
        "file",
        file,
        "root",
        root,
        "subagent",
        subagent,
        "existed",
        existed,
        "judged",
        judged,
        "followed_up",
        followedUp,
        "debts",
        debtsToJson(debts),
        "note",
        note);
  }

  static Touch fromJson(Json json) {
    return new Touch(
        Path.of(json.string("file")),
        Path.of(json.string("root")),
        json.string("subagent"),
        json.get("existed").isTrue(),
        json.string("judged"),
        json.string("followed_up"),
        debtsFromJson(json.get("debts")),
        json.string("note"));
  }

  static List<Json.Obj> debtsToJson(List<Debt> debts) {
    return debts.stream()
        .map(
            debt ->
                Json.object(
                    "file",
                    debt.file(),
                    "check",
                    debt.check(),
                    "kind",
                    debt.kind(),
                    "excerpt",
                    debt.excerpt()))
        .toList();
  }

  static List<Debt> debtsFromJson(Json debts) {
    return debts.items().stream()
        .map(
            debt ->
                new Debt(
                    debt.string("file"),
                    debt.string("check"),
                    kind(debt.string("kind")),
                    debt.string("excerpt")))
        .toList();
  }

  private static Debt.Kind kind(String name) {
    return Arrays.stream(Debt.Kind.values())
        .filter(kind -> kind.name().equals(name))
        .findFirst()
        .orElse(Debt.Kind.UNCHECKED);
  }
}
