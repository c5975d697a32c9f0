package dev.ironlint.gate.state;

import dev.ironlint.gate.Activity;
import dev.ironlint.gate.AgentEvent;
import dev.ironlint.git.Repository;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one agent session has touched and owes, in a directory of its own. Each file has its own
 * record, so that concurrent calls need no lock.
 *
 * <p>A state file that cannot be read or written never costs a verdict: it is reported, and counts
 * as missing.
 */
public final class Ledger {
  /** The contents that are kept of a touched file. */
  public enum Version {
    /** As it was before the first touch. */
    BASELINE,
    /** As a person allowed it, against a guard. */
    ALLOWED,
    /** As an approved edit is about to leave it. */
    PENDING,
    /** Only the agent's own lines, once git has taken them off the disk. */
    SHELVED
  }

  private static final Duration ABANDONED_AFTER = Duration.ofDays(30);

  private static final String TOLD = "told-";

  private final Path directory;
  private final Json.Obj owner;
  private final Consumer<Problem> trouble;
  private final boolean readOnly;
  private boolean opened;

  private Ledger(Path directory, Json.Obj owner, boolean readOnly, Consumer<Problem> trouble) {
    this.directory = directory;
    this.owner = owner;
    this.readOnly = readOnly;
    this.trouble = trouble;
  }

  /**
   * The rulebook's name keeps two IronLint hooks on one session apart. Sessions that have no id are
   * told apart by their checkout.
   */
  public static Ledger of(
      AgentEvent event, String rulebook, Environment environment, Consumer<Problem> trouble) {
    String session =
        event.session().isEmpty()
            ? Repository.around(event.directory()).map(found -> found.top().toString()).orElse("")
            : event.session();
    String name = rulebook + "-" + event.agent().id() + "-" + Fingerprint.key(session);
    Json.Obj owner = Json.object("agent", event.agent().id(), "session", event.session());
    return new Ledger(
        sessions(environment).resolve(name),
        owner,
        event.session().equals(Activity.PROBE_SESSION),
        trouble);
  }

  /** Every session's ledger under a rulebook, for reading. */
  public static List<Ledger> all(String rulebook, Environment environment) {
    return Records.list(sessions(environment), rulebook + "-").stream()
        .map(each -> new Ledger(each, Json.object(), true, _ -> {}))
        .toList();
  }

  public Path directory() {
    return directory;
  }

  /** Has the members "agent" and "session". */
  public Json owner() {
    return read("owner").orElse(owner);
  }

  public Optional<Touch> touch(Path file) {
    return read(touchName(file)).map(Touch::fromJson);
  }

  public List<Touch> touches() {
    return names("file-").stream()
        .flatMap(name -> read(name).stream())
        .map(Touch::fromJson)
        .sorted(Comparator.comparing(Touch::file))
        .toList();
  }

  /** Whether this session's record says that it brought a file to this content, since a time. */
  public boolean wrote(Path file, String fingerprint, long sinceMillis) {
    return writtenAt(touchName(file)) >= sinceMillis
        && touch(file).filter(touch -> touch.judged().equals(fingerprint)).isPresent();
  }

  /** Starts a file's record, with its content until now. It is stored by {@link #save}. */
  public Touch firstTouch(
      Path file, Path root, @Nullable Bytes content, @Nullable Path formerPath) {
    if (content != null) {
      keep(Version.BASELINE, file, content);
    }
    return Touch.first(file, root, new Touch.Start(content != null, formerPath));
  }

  public void save(Touch touch) {
    write(touchName(touch.file()), touch.toJson());
  }

  /** What is shelved stays. */
  public void forget(Path file) {
    recordsOf(file).forEach(this::remove);
  }

  public boolean knows(Path file) {
    return writtenAt(touchName(file)) != 0 || writtenAt(contentName(Version.SHELVED, file)) != 0;
  }

  /** False if the person has been told of this already. */
  public boolean markAsTold(Object news) {
    String mark = TOLD + Fingerprint.key(news);
    boolean fresh = writtenAt(mark) == 0;
    if (fresh) {
      write(mark, Json.object());
    }
    return fresh;
  }

  public Optional<Bytes> kept(Version version, Path file) {
    return Disk.read(directory.resolve(contentName(version, file)));
  }

  public void keep(Version version, Path file, Bytes content) {
    writeContent(contentName(version, file), content);
  }

  public void drop(Version version, Path file) {
    remove(contentName(version, file));
  }

  public Returns returns(String subagent) {
    return read("returns-" + Fingerprint.key(subagent)).map(Returns::fromJson).orElse(Returns.NONE);
  }

  public List<Returns> allReturns() {
    return names("returns-").stream()
        .flatMap(name -> read(name).stream())
        .map(Returns::fromJson)
        .toList();
  }

  public void saveReturns(String subagent, Returns returns) {
    write("returns-" + Fingerprint.key(subagent), returns.toJson());
  }

  /** Ends a turn, keeping only these files' records. */
  public void close(List<Touch> leftOver) {
    opened = false;
    if (leftOver.isEmpty()) {
      change(() -> Records.discard(directory));
      return;
    }
    Set<String> kept =
        leftOver.stream().flatMap(touch -> recordsOf(touch.file())).collect(Collectors.toSet());
    names("").stream()
        .filter(name -> !kept.contains(name) && !name.startsWith(TOLD))
        .forEach(this::remove);
    leftOver.forEach(touch -> save(touch.pastItsTurn()));
  }

  /** When the turn's first record was written, or else when the last turn ended. */
  public long openedAt() {
    return writtenAt("owner");
  }

  public Optional<Json> read(String name) {
    try {
      return Records.read(directory.resolve(name));
    } catch (Problem unreadable) {
      trouble.accept(unreadable);
      remove(name);
      return Optional.empty();
    }
  }

  public void write(String name, Json.Obj record) {
    change(() -> Records.write(open().resolve(name), record));
  }

  public void writeContent(String name, Bytes content) {
    change(() -> Records.writeContent(open().resolve(name), content));
  }

  public void remove(String name) {
    if (directory.resolve(name).toFile().exists()) {
      change(() -> Disk.deleteTree(directory.resolve(name)));
    }
  }

  public List<String> names(String prefix) {
    return Records.list(directory, prefix).stream().map(RealPaths::name).toList();
  }

  /** Zero if there is no such record. */
  public long writtenAt(String name) {
    return directory.resolve(name).toFile().lastModified();
  }

  private Path open() {
    if (!opened && openedAt() == 0) {
      Records.write(directory.resolve("owner"), owner);
      Records.prune(RealPaths.parent(directory), ABANDONED_AFTER);
    }
    opened = true;
    return directory;
  }

  private void change(Runnable change) {
    try {
      if (!readOnly) {
        change.run();
      }
    } catch (Problem unwritable) {
      trouble.accept(unwritable);
    }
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
    return "file-" + Fingerprint.key(file);
  }

  private static String contentName(Version version, Path file) {
    return version.name().toLowerCase(Locale.ROOT) + "-" + Fingerprint.key(file);
  }
}
