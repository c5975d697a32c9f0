package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Source;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads what version 1 of a session's records kept otherwise: a content for each file and role. */
public final class Version1 {
  private Version1() {}

  static boolean wrote(Json record) {
    return record.get("v").whole(0) == 1;
  }

  /**
   * It did not keep what the agent had written. So within a turn all that comes into the file is
   * still the agent's, and after it a person who changes the file takes it over, as they did then.
   */
  static TrackedFile trackedFile(Json json, ContentStore store) {
    Path file = Path.of(json.string("file"));
    SavedVersion lost = new SavedVersion("lost", null);
    SavedVersion baseline =
        json.get("existed").isTrue()
            ? content("baseline-", file, store).orElse(lost)
            : SavedVersion.ABSENT;
    String judged = json.string("judged");
    boolean past = json.get("left_over").isTrue();
    return new TrackedFile(
        file,
        Path.of(json.string("root")),
        new TrackedFile.Versions(
            baseline,
            json.get("former_path").text().map(Path::of).orElse(null),
            content("allowed-", file, store).orElse(null),
            judged.isEmpty() ? baseline : new SavedVersion(judged, null),
            0),
        new TrackedFile.Review(
            judged,
            json.string("followed_up"),
            Debt.listFrom(json.get("debts")),
            json.string("note"),
            List.of()),
        past ? TrackedFile.Phase.PAST_ITS_TURN : TrackedFile.Phase.EDIT_EXPECTED,
        past);
  }

  /** Of work in a stash or on another branch, it kept the added lines. */
  static Optional<StoredChange> storedChange(Path file, ContentStore store) {
    Debt unknown = new Debt("", new Source.Policy(), Debt.Kind.UNCHECKED, "");
    return content("shelved-", file, store)
        .map(
            lines ->
                new StoredChange(
                    file,
                    RealPaths.parent(file),
                    SavedVersion.ABSENT,
                    lines,
                    null,
                    List.of(unknown),
                    false));
  }

  /** A snapshot's entry named a slice of a pack file. */
  public static Optional<SavedVersion> packed(List<Json> slice, Folder folder, ContentStore store) {
    try (var pack =
        new RandomAccessFile(folder.path(slice.getFirst().text().orElse("")).toFile(), "r")) {
      byte[] content = new byte[(int) slice.get(2).whole(0)];
      pack.seek(slice.get(1).whole(0));
      pack.readFully(content);
      return Optional.of(new SavedVersion(store.put(Bytes.wrap(content)), null));
    } catch (IOException lost) {
      return Optional.empty();
    }
  }

  private static Optional<SavedVersion> content(String role, Path file, ContentStore store) {
    return store
        .content(role + Fingerprint.key(file))
        .map(content -> new SavedVersion(store.put(content), null));
  }
}
