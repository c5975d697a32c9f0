package dev.ironlint.gate.state;

import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.git.Repository;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one agent session has touched and owes. */
public final class TurnState {
  /** The contents that are kept of a touched file. */
  public enum Version {
    /** As it was before the first touch. */
    BASELINE("baseline-"),
    /** As a person allowed it, against a guard. */
    ALLOWED("allowed-"),
    /** As an approved edit is about to leave it. */
    PENDING("pending-"),
    /** Only the agent's own lines, once git has taken them off the disk. */
    SHELVED("shelved-");

    private final String prefix;

    Version(String prefix) {
      this.prefix = prefix;
    }
  }

  private static final String TOUCH = "file-";
  private static final String TOLD = "told-";
  private static final String RETURNS = "returns-";

  private final Folder folder;
  private final FileRecords files;

  private TurnState(Folder folder) {
    this.folder = folder;
    files = new FileRecords(folder);
  }

  /**
   * The rulebook's name keeps two IronLint hooks on one session apart. Sessions that have no id are
   * told apart by their checkout.
   */
  public static TurnState of(
      AgentEvent event, String rulebook, Environment environment, Consumer<Problem> trouble) {
    String session =
        event.session().isEmpty()
            ? Repository.around(event.directory()).map(found -> found.top().toString()).orElse("")
            : event.session();
    String name = rulebook + "-" + event.agent().id() + "-" + Fingerprint.key(session);
    Json.Obj owner =
        event.isProbe()
            ? null
            : Json.object("agent", event.agent().id(), "session", event.session());
    return new TurnState(new Folder(sessions(environment).resolve(name), owner, trouble));
  }

  /** Every session's ledger under a rulebook, for reading. */
  public static List<TurnState> all(String rulebook, Environment environment) {
    return Records.list(sessions(environment), rulebook + "-").stream()
        .map(each -> new TurnState(new Folder(each, null, _ -> {})))
        .toList();
  }

  public Path directory() {
    return folder.directory();
  }

  /** For the records that are not about one file. */
  public Folder folder() {
    return folder;
  }

  /** Has the members "agent" and "session". */
  public Optional<Json> owner() {
    return folder.owner();
  }

  public Optional<TrackedFile> touch(Path file) {
    return files.touch(touchName(file));
  }

  public List<TrackedFile> touches() {
    return files.names(TOUCH).stream()
        .flatMap(name -> files.touch(name).stream())
        .sorted(Comparator.comparing(TrackedFile::file))
        .toList();
  }

  /** Whether this session's record says that it brought a file to this content, since a time. */
  public boolean wrote(Path file, String fingerprint, long sinceMillis) {
    return files.writtenSince(touchName(file), sinceMillis)
        && touch(file).filter(touch -> touch.judged().equals(fingerprint)).isPresent();
  }

  /** Starts a file's record, with its content until now. It is stored by {@link #save}. */
  public TrackedFile firstTouch(
      Path file, Path root, @Nullable Bytes content, @Nullable Path formerPath, long seenAt) {
    if (content != null) {
      keep(Version.BASELINE, file, content);
    }
    return TrackedFile.first(
        file, root, new TrackedFile.Start(content != null, formerPath, seenAt));
  }

  public void save(TrackedFile touch) {
    files.write(touchName(touch.file()), touch.toJson());
  }

  /** What is shelved stays. */
  public void forget(Path file) {
    recordsOf(file).forEach(files::remove);
  }

  public boolean knows(Path file) {
    return files.has(touchName(file)) || files.has(contentName(Version.SHELVED, file));
  }

  /** False if the person has been told of this already. */
  public boolean markAsTold(String news) {
    String mark = TOLD + Fingerprint.key(news);
    boolean fresh = folder.writtenAt(mark) == 0;
    if (fresh) {
      folder.write(mark, Json.object());
    }
    return fresh;
  }

  public Optional<Bytes> kept(Version version, Path file) {
    return files.content(contentName(version, file));
  }

  public long baselineSize(Path file) {
    return files.size(contentName(Version.BASELINE, file));
  }

  public void keep(Version version, Path file, Bytes content) {
    files.write(contentName(version, file), content);
  }

  public void drop(Version version, Path file) {
    files.remove(contentName(version, file));
  }

  public StopAttempts returns(String subagent) {
    return folder
        .read(RETURNS + Fingerprint.key(subagent))
        .map(StopAttempts::fromJson)
        .orElse(StopAttempts.NONE);
  }

  public List<StopAttempts> allReturns() {
    return folder.names(RETURNS).stream()
        .flatMap(name -> folder.read(name).stream())
        .map(StopAttempts::fromJson)
        .toList();
  }

  public void saveReturns(String subagent, StopAttempts returns) {
    folder.write(RETURNS + Fingerprint.key(subagent), returns.toJson());
  }

  /** Stores what is still in memory of a large change. Every call ends with this. */
  public void flush() {
    files.flush();
  }

  /** Ends a turn, keeping only these files' records. */
  public void close(List<TrackedFile> leftOver) {
    if (leftOver.isEmpty()) {
      files.discard();
      return;
    }
    Set<String> kept =
        leftOver.stream().flatMap(touch -> recordsOf(touch.file())).collect(Collectors.toSet());
    files.retain(name -> kept.contains(name) || name.startsWith(TOLD));
    leftOver.forEach(touch -> save(touch.pastItsTurn()));
  }

  private static Path sessions(Environment environment) {
    return Records.home(environment).resolve("sessions");
  }

  private static Stream<String> recordsOf(Path file) {
    return Stream.concat(
        Stream.of(touchName(file)),
        Stream.of(Version.BASELINE, Version.ALLOWED, Version.PENDING)
            .map(version -> contentName(version, file)));
  }

  private static String touchName(Path file) {
    return TOUCH + Fingerprint.key(file);
  }

  private static String contentName(Version version, Path file) {
    return version.prefix + Fingerprint.key(file);
  }
}
