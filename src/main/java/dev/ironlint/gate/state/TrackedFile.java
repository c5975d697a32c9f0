package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that an agent has changed or tried to change. What differs between its baseline and the
 * version that was last seen is the agent's own work.
 *
 * @param root of the policy that governs it
 * @param guessed whether a call was blamed that did not name the file, so a person may have saved
 *     it
 */
public record TrackedFile(
    Path file, Path root, Versions versions, Review review, Phase phase, boolean guessed) {
  /**
   * The file's past.
   *
   * @param baseline the file without the agent's work
   * @param movedFrom where the baseline was, if the agent moved the file
   * @param allowed what a person allowed against a guard, and the guards now compare with
   * @param seen what was last on disk
   */
  public record Versions(
      SavedVersion baseline,
      @Nullable Path movedFrom,
      @Nullable SavedVersion allowed,
      SavedVersion seen,
      long seenAt) {}

  /**
   * What the guards and checks have made of the file.
   *
   * @param judged the fingerprint of the content that the guards and `write` checks last saw
   * @param followedUp the same for the `after-write` checks
   * @param note for an agent that can only be told once the edit has landed
   * @param refusedBy the ids of the checks and guards that refused the last edit
   */
  public record Review(
      String judged, String followedUp, List<Debt> debts, String note, List<String> refusedBy) {

    /** For content that all checks have seen, or for "" that none has. */
    public static Review of(String fingerprint, List<Debt> debts) {
      return new Review(fingerprint, fingerprint, debts, "", List.of());
    }
  }

  public enum Phase {
    /** An edit was announced, so whatever comes into the file next is the agent's. */
    EDIT_EXPECTED("expected"),
    IN_TURN("in_turn"),
    /** The turn in which the agent last changed the file has ended. */
    PAST_ITS_TURN("past");

    private final String stored;

    Phase(String stored) {
      this.stored = stored;
    }
  }

  public TrackedFile with(Versions other) {
    return new TrackedFile(file, root, other, review, phase, guessed);
  }

  public TrackedFile with(Review other) {
    return new TrackedFile(file, root, versions, other, phase, guessed);
  }

  public TrackedFile in(Phase other) {
    return new TrackedFile(file, root, versions, review, other, guessed);
  }

  public TrackedFile guessed(boolean other) {
    return new TrackedFile(file, root, versions, review, phase, other);
  }

  public TrackedFile allowing(SavedVersion version) {
    return with(
        new Versions(
            versions.baseline, versions.movedFrom, version, versions.seen, versions.seenAt));
  }

  public List<Debt> debts() {
    return review.debts;
  }

  public boolean owesAGuard() {
    return debts().stream().anyMatch(Debt::isGuards);
  }

  /** A moved file that is not there has left its baseline under its former name. */
  public boolean isChanged() {
    return versions.movedFrom != null
        ? versions.seen.exists()
        : !versions.baseline.fingerprint().equals(versions.seen.fingerprint());
  }

  /** Whether the guards and `write` checks have seen what is on disk. */
  public boolean isJudged() {
    return review.judged.equals(versions.seen.fingerprint())
        && debts().stream().noneMatch(debt -> debt.source() instanceof Source.Policy);
  }

  public boolean isFollowedUp() {
    return review.followedUp.equals(versions.seen.fingerprint());
  }

  Json.Obj toJson() {
    return Json.object(
        "file",
        file,
        "root",
        root,
        "baseline",
        versions.baseline.toJson(),
        "moved_from",
        versions.movedFrom,
        "allowed",
        versions.allowed == null ? null : versions.allowed.toJson(),
        "seen",
        versions.seen.toJson(),
        "seen_at",
        versions.seenAt,
        "judged",
        review.judged,
        "followed_up",
        review.followedUp,
        "debts",
        Debt.toJson(review.debts),
        "note",
        review.note,
        "refused_by",
        review.refusedBy,
        "phase",
        phase.stored,
        "guessed",
        guessed);
  }

  static TrackedFile fromJson(Json json) {
    return new TrackedFile(
        Path.of(json.string("file")),
        Path.of(json.string("root")),
        new Versions(
            SavedVersion.fromJson(json.get("baseline")),
            json.get("moved_from").text().map(Path::of).orElse(null),
            json.get("allowed") instanceof Json.Null
                ? null
                : SavedVersion.fromJson(json.get("allowed")),
            SavedVersion.fromJson(json.get("seen")),
            json.get("seen_at").whole(0)),
        new Review(
            json.string("judged"),
            json.string("followed_up"),
            Debt.listFrom(json.get("debts")),
            json.string("note"),
            json.get("refused_by").strings()),
        Arrays.stream(Phase.values())
            .filter(each -> each.stored.equals(json.string("phase")))
            .findFirst()
            .orElse(Phase.IN_TURN),
        json.get("guessed").isTrue());
  }
}
