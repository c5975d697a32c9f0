package dev.ironlint.gate.state;

import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.git.Repository;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Profile;
import dev.ironlint.text.Problem;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one author has changed and owes: an agent's session, or one subagent within it. A session's
 * authors share one folder.
 */
public final class TurnState {
  private static final String FILE = "file-";
  private static final String STORED = "stored-";
  private static final String SUBAGENT = "subagent-";
  private static final String OWED_TO = "owed-to-";
  private static final String TOLD = "told-";
  private static final String STOP_ATTEMPTS = "returns-";

  /** A branch that the agent commits to again and again keeps only its latest versions. */
  private static final int MAX_STORED = 12;

  private final Folder folder;
  private final ContentStore store;
  private final List<Problem> troubles;
  private final String subagent;

  /** Starts the names of this author's records. */
  private final String prefix;

  private TurnState(Folder folder, ContentStore store, List<Problem> troubles, String subagent) {
    this.folder = folder;
    this.store = store;
    this.troubles = troubles;
    this.subagent = subagent;
    prefix = subagent.isEmpty() ? "" : "by-" + Fingerprint.key(subagent) + "-";
  }

  /** Sessions that have no id are told apart by their checkout. */
  public static TurnState of(AgentEvent event, Profile profile, Environment environment) {
    String session =
        event.session().isEmpty()
            ? Repository.around(event.directory()).map(found -> found.top().toString()).orElse("")
            : event.session();
    String name = profile.name() + "-" + event.agent().id() + "-" + Fingerprint.key(session);
    Json.Obj owner =
        event.isProbe()
            ? null
            : Json.object("agent", event.agent().id(), "session", event.session());
    return in(sessions(environment).resolve(name), owner, event.subagent());
  }

  /** Every session under a profile, for reading. */
  public static List<TurnState> all(Profile profile, Environment environment) {
    return Records.list(sessions(environment), profile.name() + "-").stream()
        .map(each -> in(each, null, ""))
        .toList();
  }

  private static TurnState in(Path directory, Json.@Nullable Obj owner, String subagent) {
    List<Problem> troubles = new CopyOnWriteArrayList<>();
    Folder folder = new Folder(directory, owner, troubles::add);
    return new TurnState(folder, new ContentStore(folder), troubles, subagent);
  }

  /** Empty for the agent itself. */
  public String subagent() {
    return subagent;
  }

  public TurnState ofAuthor(String other) {
    return new TurnState(folder, store, troubles, other);
  }

  /** The session's agent, and each subagent whose work it has not yet taken over. */
  public List<TurnState> authors() {
    List<TurnState> authors = new ArrayList<>(List.of(ofAuthor("")));
    folder
        .names(SUBAGENT)
        .forEach(
            name ->
                folder.read(name).ifPresent(record -> authors.add(ofAuthor(record.string("id")))));
    return authors;
  }

  /** Makes a subagent known to {@link #authors}. */
  public void enrol() {
    if (!subagent.isEmpty() && folder.writtenAt(SUBAGENT + Fingerprint.key(subagent)) == 0) {
      folder.write(SUBAGENT + Fingerprint.key(subagent), Json.object("id", subagent));
    }
  }

  /** Notes that a subagent works on while the agent stops. */
  public void sendToBackground() {
    folder.write(
        SUBAGENT + Fingerprint.key(subagent), Json.object("id", subagent, "background", true));
  }

  public boolean isInBackground() {
    return folder
        .read(SUBAGENT + Fingerprint.key(subagent))
        .filter(record -> record.get("background").isTrue())
        .isPresent();
  }

  /** Removes a subagent, with all of its records. */
  void dismiss() {
    store.names(prefix).forEach(store::remove);
    folder.remove(SUBAGENT + Fingerprint.key(subagent));
  }

  public boolean isSameAuthor(TurnState other) {
    return directory().equals(other.directory()) && subagent.equals(other.subagent);
  }

  public Path directory() {
    return folder.directory();
  }

  /** For the records that are not about one file. */
  public Folder folder() {
    return folder;
  }

  public ContentStore store() {
    return store;
  }

  /** The state files that could not be read or written in this call. */
  public List<Problem> troubles() {
    return troubles;
  }

  /** Has the members "agent" and "session". */
  public Optional<Json> owner() {
    return folder.owner();
  }

  public Optional<TrackedFile> tracked(Path file) {
    return read(prefix + FILE + Fingerprint.key(file));
  }

  /** The same if the record was written since a time. That is quick to deny. */
  public Optional<TrackedFile> trackedSince(Path file, long millis) {
    return store.writtenSince(prefix + FILE + Fingerprint.key(file), millis)
        ? tracked(file)
        : Optional.empty();
  }

  public List<TrackedFile> tracked() {
    return store.names(prefix + FILE).stream()
        .flatMap(name -> read(name).stream())
        .sorted(Comparator.comparing(TrackedFile::file))
        .toList();
  }

  /** The files in which any of the session's authors owes a guard. Quick if there are none. */
  public List<Path> owing(Source.Guard guard) {
    return folder.writtenAt(OWED_TO + guard.id()) == 0
        ? List.of()
        : authors().stream()
            .flatMap(author -> author.tracked().stream())
            .filter(tracked -> tracked.debts().stream().map(Debt::source).anyMatch(guard::equals))
            .map(TrackedFile::file)
            .toList();
  }

  public void save(TrackedFile tracked) {
    for (Debt debt : tracked.debts()) {
      if (debt.isGuards() && folder.writtenAt(OWED_TO + debt.check()) == 0) {
        folder.write(OWED_TO + debt.check(), Json.object());
      }
    }
    store.write(prefix + FILE + Fingerprint.key(tracked.file()), tracked.toJson());
  }

  /** What git has stored of the work stays. */
  public void forget(Path file) {
    store.remove(prefix + FILE + Fingerprint.key(file));
  }

  public boolean knows(Path file) {
    return store.has(prefix + FILE + Fingerprint.key(file)) || !stored(file).isEmpty();
  }

  /** The stored changes of this file in any worktree of its repository, oldest first. */
  public List<StoredChange> stored(Path file) {
    List<StoredChange> changes =
        new ArrayList<>(Version1.storedChange(file, store).stream().toList());
    if (folder.writtenAt(STORED) != 0) {
      changes.addAll(storedIn(storedName(file)));
    }
    return changes;
  }

  /** By the name of their record. */
  public Map<String, List<StoredChange>> stored() {
    Map<String, List<StoredChange>> all = new TreeMap<>();
    store.names(prefix + STORED).stream()
        .filter(name -> !name.equals(STORED))
        .forEach(name -> all.put(name.substring(prefix.length()), storedIn(name)));
    return all;
  }

  /** Replaces an earlier note of the same version. */
  public void keep(StoredChange change) {
    keep(storedName(change.file()).substring(prefix.length()), change);
  }

  /** The record's name still holds when the worktree in which the change was made is gone. */
  public void keep(String record, StoredChange change) {
    List<StoredChange> changes = new ArrayList<>(storedIn(prefix + record));
    changes.removeIf(each -> each.after().equals(change.after()));
    changes.add(change);
    if (changes.size() > MAX_STORED) {
      changes.remove(
          changes.stream()
              .filter(each -> each.debts().isEmpty())
              .findFirst()
              .orElse(changes.getFirst()));
    }
    saveStored(prefix + record, changes);
  }

  /** False if this has been said already. */
  public boolean markAsTold(String news) {
    String mark = TOLD + Fingerprint.key(news);
    boolean fresh = folder.writtenAt(mark) == 0;
    if (fresh) {
      folder.write(mark, Json.object());
    }
    return fresh;
  }

  public StopAttempts stopAttempts() {
    return folder
        .read(STOP_ATTEMPTS + Fingerprint.key(subagent))
        .map(StopAttempts::fromJson)
        .orElse(StopAttempts.NONE);
  }

  public void save(StopAttempts attempts) {
    folder.write(STOP_ATTEMPTS + Fingerprint.key(subagent), attempts.toJson());
  }

  /** Stores what is still in memory of a large change. Every call ends with this. */
  public void flush() {
    store.flush();
  }

  /** Drops the versions that the agent has since replaced. */
  public void sweep() {
    store.sweep();
  }

  /**
   * Ends the agent's turn. Only the given files' records stay, and the stored changes that are
   * still wanted. While subagents work on, what they need stays too.
   */
  public void close(List<TrackedFile> kept, Predicate<StoredChange> wanted) {
    Set<String> names = new HashSet<>();
    kept.forEach(tracked -> names.add(FILE + Fingerprint.key(tracked.file())));
    stored()
        .forEach(
            (name, changes) -> {
              List<StoredChange> rest = changes.stream().filter(wanted).toList();
              if (!rest.isEmpty()) {
                saveStored(name, rest);
                names.addAll(List.of(name, STORED));
              }
            });
    boolean shared = authors().size() > 1;
    if (names.isEmpty() && !shared) {
      store.discard();
      return;
    }
    kept.forEach(tracked -> save(tracked.in(TrackedFile.Phase.PAST_ITS_TURN)));
    if (shared) {
      Stream.of(FILE, STORED, STOP_ATTEMPTS + Fingerprint.key(""))
          .flatMap(start -> store.names(start).stream())
          .filter(name -> !names.contains(name) && !name.equals(STORED))
          .forEach(store::remove);
    } else {
      store.retain(
          name -> names.contains(name) || name.startsWith(TOLD) || name.startsWith(OWED_TO));
      folder.open();
    }
  }

  private Optional<TrackedFile> read(String name) {
    return store
        .record(name)
        .map(
            json ->
                Version1.wrote(json)
                    ? Version1.trackedFile(json, store)
                    : TrackedFile.fromJson(json));
  }

  private List<StoredChange> storedIn(String name) {
    return store.record(name).stream()
        .flatMap(json -> json.get("changes").items().stream())
        .map(StoredChange::fromJson)
        .toList();
  }

  private void saveStored(String name, List<StoredChange> changes) {
    // The bare prefix says that there is any, which spares most calls the look for a repository.
    if (folder.writtenAt(STORED) == 0) {
      folder.write(STORED, Json.object());
    }
    store.write(name, Json.object("changes", changes.stream().map(StoredChange::toJson).toList()));
  }

  private String storedName(Path file) {
    String place =
        Repository.around(RealPaths.parent(file))
            .map(found -> found.commonDirectory() + "\0" + RealPaths.relative(found.top(), file))
            .orElse(file.toString());
    return prefix + STORED + Fingerprint.key(place);
  }

  private static Path sessions(Environment environment) {
    return Records.home(environment).resolve("sessions");
  }
}
