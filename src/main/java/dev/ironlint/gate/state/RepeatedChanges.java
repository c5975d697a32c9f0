package dev.ironlint.gate.state;

import dev.ironlint.change.FileChange;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Asks the person about a change that the agent sends again after a guard refused it. Each change
 * is asked about once, and only the asking call's own end counts as a yes.
 */
public record RepeatedChanges(Folder session, Environment environment) {
  private static final String ASKED = "asked-";
  private static final Duration KEPT_FOR = Duration.ofDays(30);

  /**
   * Notes a refusal, and says whether to ask in its place. One call may come twice, where two hooks
   * are registered.
   *
   * @param call the call's id, or "" if the agent gives none
   */
  public boolean shouldAsk(
      List<FileChange> refused, String call, BooleanSupplier personWouldBeAsked) {
    Path history =
        directory()
            .resolve(
                Fingerprint.key(
                    refused.stream().map(ApprovedExceptions::idOf).sorted().distinct().toList()));
    Optional<Json> earlier = Records.read(history);
    if (earlier.isEmpty()) {
      Records.prune(directory(), KEPT_FOR);
      Records.write(history, Json.object("refused", call));
      return false;
    }
    Predicate<String> isThisCall = key -> !call.isEmpty() && earlier.get().string(key).equals(call);
    if (isThisCall.test("refused")
        || (earlier.get().has("asked") && !isThisCall.test("asked"))
        || !personWouldBeAsked.getAsBoolean()) {
      return false;
    }
    Records.write(history, Json.object("asked", call));
    List<Json.Obj> changes =
        refused.stream()
            .map(
                change ->
                    Json.object(
                        "id",
                        ApprovedExceptions.idOf(change),
                        "file",
                        change.path(),
                        "becomes",
                        Fingerprint.of(change.after())))
            .toList();
    session.write(ASKED + Fingerprint.key(call), Json.object("changes", changes));
    return true;
  }

  /** At a call's end: grants each change that it was asked about and has made. */
  public List<ApprovedExceptions.Refused> grantAnswered(String call) {
    String name = ASKED + Fingerprint.key(call);
    List<ApprovedExceptions.Refused> granted = new ArrayList<>();
    for (Json asked : session.read(name).stream().toList()) {
      session.remove(name);
      for (Json change : asked.get("changes").items()) {
        if (Fingerprint.of(Disk.read(Path.of(change.string("file"))).orElse(null))
            .equals(change.string("becomes"))) {
          granted.add(new ApprovedExceptions(environment).grant(change.string("id")));
        }
      }
    }
    return granted;
  }

  /** Where calls have no id, a later call's end must not answer for one that was denied. */
  public void withdrawFromUnnamedCall() {
    session.remove(ASKED + Fingerprint.key(""));
  }

  private Path directory() {
    return Records.home(environment).resolve("questions");
  }
}
