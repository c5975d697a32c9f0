package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file that an agent has changed or tried to change.
 *
 * @param root of the policy that governs it
 * @param start how the agent found it
 * @param judged the fingerprint of the content that the guards and `write` checks last saw
 * @param followedUp the same for the `after-write` checks
 * @param note for an agent that can only be told once the edit has landed
 * @param leftOver whether the turn in which it was last touched has ended
 */
public record TrackedFile(
    Path file,
    Path root,
    Start start,
    String subagent,
    String judged,
    String followedUp,
    List<Debt> debts,
    String note,
    boolean leftOver) {

  /**
   * A file before its first touch.
   *
   * @param existed whether it had content
   * @param formerPath where it was, if the agent moved it
   * @param seenAt when it had that content; zero if no earlier sight of it may replace that
   */
  public record Start(boolean existed, @Nullable Path formerPath, long seenAt) {}

  static TrackedFile first(Path file, Path root, Start start) {
    return new TrackedFile(file, root, start, "", "", "", List.of(), "", false);
  }

  public TrackedFile judged(String fingerprint, List<Debt> owed, String laterNote) {
    return new TrackedFile(
        file, root, start, subagent, fingerprint, followedUp, owed, laterNote, leftOver);
  }

  public TrackedFile landed(String fingerprint, List<Debt> owed) {
    return new TrackedFile(
        file, root, start, subagent, fingerprint, fingerprint, owed, "", leftOver);
  }

  /** Against another baseline, it has yet to be judged. */
  public TrackedFile from(Start earlier) {
    return new TrackedFile(file, root, earlier, subagent, "", "", debts, note, leftOver);
  }

  public TrackedFile by(String actor) {
    return new TrackedFile(file, root, start, actor, judged, followedUp, debts, note, false);
  }

  public TrackedFile pastItsTurn() {
    return new TrackedFile(file, root, start, subagent, judged, followedUp, debts, note, true);
  }

  public boolean owesNothing() {
    return debts.isEmpty();
  }

  public boolean owes(Predicate<String> creditor) {
    return debts.stream().map(Debt::check).anyMatch(creditor);
  }

  Json.Obj toJson() {
    return Json.object(
        "file",
        file,
        "root",
        root,
        "existed",
        start.existed(),
        "former_path",
        start.formerPath(),
        "seen_at",
        start.seenAt(),
        "subagent",
        subagent,
        "judged",
        judged,
        "followed_up",
        followedUp,
        "debts",
        DebtRecords.toJson(debts),
        "note",
        note,
        "left_over",
        leftOver);
  }

  static TrackedFile fromJson(Json json) {
    return new TrackedFile(
        Path.of(json.string("file")),
        Path.of(json.string("root")),
        new Start(
            json.get("existed").isTrue(),
            json.get("former_path").text().map(Path::of).orElse(null),
            json.get("seen_at").whole(0)),
        json.string("subagent"),
        json.string("judged"),
        json.string("followed_up"),
        DebtRecords.fromJson(json.get("debts")),
        json.string("note"),
        json.get("left_over").isTrue());
  }
}
