package dev.ironlint.gate.state;

import dev.ironlint.change.FileChange;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Changes that landed against a guard. They outlive the session, so that the commit hook can refuse
 * them whatever became of the agent.
 */
public record HeldChanges(Environment environment) {
  private static final Duration KEPT_FOR = Duration.ofDays(90);

  /**
   * One file's history with the guards.
   *
   * @param before the content that the guard compared with
   * @param objected the fingerprints of the contents that it objected to
   * @param open whether the agent left the file in such a state
   */
  public record Held(@Nullable Bytes before, List<String> objected, boolean open) {
    public boolean objectedTo(@Nullable Bytes content) {
      return objected.contains(Fingerprint.of(content));
    }
  }

  public void hold(List<FileChange> changes) {
    for (FileChange change : changes) {
      Set<String> objected =
          new LinkedHashSet<>(find(change.path()).map(Held::objected).orElse(List.of()));
      objected.add(Fingerprint.of(change.after()));
      save(change.path(), new Held(change.before(), List.copyOf(objected), true));
    }
    Records.prune(directory(), KEPT_FOR);
  }

  /** The working copy is mended. The index may still hold what was objected to. */
  public void mend(Path file) {
    find(file).ifPresent(held -> save(file, new Held(held.before(), held.objected(), false)));
  }

  /**
   * The guards no longer object to this content, as when a removed test has turned up elsewhere.
   */
  public void release(Path file, String fingerprint) {
    find(file)
        .ifPresent(
            held ->
                save(
                    file,
                    new Held(
                        held.before(),
                        held.objected().stream().filter(each -> !each.equals(fingerprint)).toList(),
                        false)));
  }

  public boolean isEmpty() {
    return Records.list(directory(), "").isEmpty();
  }

  public Optional<Held> find(Path file) {
    return Records.read(directory().resolve(Fingerprint.key(file)))
        .map(
            record ->
                new Held(
                    record
                        .get("before")
                        .text()
                        .map(text -> Bytes.wrap(Base64.getDecoder().decode(text)))
                        .orElse(null),
                    record.get("objected").strings(),
                    record.get("open").isTrue()));
  }

  private void save(Path file, Held held) {
    String before =
        held.before() == null ? null : Base64.getEncoder().encodeToString(held.before().array());
    Records.write(
        directory().resolve(Fingerprint.key(file)),
        Json.object(
            "file", file, "before", before, "objected", held.objected(), "open", held.open()));
  }

  private Path directory() {
    return Records.home(environment).resolve("held");
  }
}
