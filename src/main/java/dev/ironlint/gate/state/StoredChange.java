package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The agent's work on a file, as a commit or a stash holds it. It is the agent's again wherever git
 * brings it back.
 *
 * @param away whether it has left the disk with something still owed
 */
public record StoredChange(
    Path file,
    Path root,
    SavedVersion before,
    SavedVersion after,
    @Nullable Path movedFrom,
    List<Debt> debts,
    boolean away) {
  public static StoredChange of(TrackedFile tracked, boolean away) {
    TrackedFile.Versions versions = tracked.versions();
    List<Debt> findings =
        tracked.debts().stream().filter(debt -> debt.kind() != Debt.Kind.UNCHECKED).toList();
    return new StoredChange(
        tracked.file(),
        tracked.root(),
        versions.baseline(),
        versions.seen(),
        versions.movedFrom(),
        findings,
        away && !findings.isEmpty());
  }

  /** The same change, on disk again, perhaps in another worktree. */
  StoredChange backAt(Path place, Path itsRoot) {
    return new StoredChange(place, itsRoot, before, after, movedFrom, debts, false);
  }

  Json.Obj toJson() {
    return Json.object(
        "file",
        file,
        "root",
        root,
        "before",
        before.toJson(),
        "after",
        after.toJson(),
        "moved_from",
        movedFrom,
        "debts",
        Debt.toJson(debts),
        "away",
        away);
  }

  static StoredChange fromJson(Json json) {
    return new StoredChange(
        Path.of(json.string("file")),
        Path.of(json.string("root")),
        SavedVersion.fromJson(json.get("before")),
        SavedVersion.fromJson(json.get("after")),
        json.get("moved_from").text().map(Path::of).orElse(null),
        Debt.listFrom(json.get("debts")),
        json.get("away").isTrue());
  }
}
