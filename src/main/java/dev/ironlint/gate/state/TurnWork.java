package dev.ironlint.gate.state;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.pipeline.EarlierWork;
import dev.ironlint.git.Git;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Event;
import dev.ironlint.text.Once;
import dev.ironlint.verdict.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * An agent's turn, as the pipeline sees it.
 *
 * @param judged the records of the files that are being judged
 * @param landed whether those files' changes are on disk
 */
public record TurnWork(
    Baselines baselines,
    Map<Path, TrackedFile> judged,
    boolean landed,
    boolean isPatch,
    Supplier<List<ChangedFile>> all)
    implements EarlierWork {
  private static final String BASE = "base-";

  public static TurnWork of(
      Baselines baselines, Map<Path, TrackedFile> judged, boolean landed, boolean isPatch) {
    return new TurnWork(baselines, judged, landed, isPatch, Once.of(() -> sessionFiles(baselines)));
  }

  /** After git has brought other people's commits, they are no part of the turn. */
  public static void forgetBaseRevisions(Folder folder) {
    folder.names(BASE).forEach(folder::remove);
  }

  /** The commit at which the turn's work began. It is noted when first asked for. */
  public static Optional<String> baseRevision(Path root, Folder folder, Invocation invocation) {
    String name = BASE + Fingerprint.key(root);
    Optional<String> noted = folder.read(name).map(record -> record.string("commit"));
    if (noted.isEmpty()) {
      noted =
          Optional.of(
              Git.around(root, invocation)
                  .flatMap(git -> git.query("rev-parse", "--quiet", "--verify", "HEAD"))
                  .orElse(""));
      folder.write(name, Json.object("commit", noted.get()));
    }
    return noted.filter(commit -> !commit.isEmpty());
  }

  @Override
  public Optional<String> baseRevision(Path root) {
    return baseRevision(root, baselines.turn().folder(), baselines.invocation());
  }

  @Override
  public List<ChangedFile> files() {
    return all.get();
  }

  @Override
  public Optional<Content> accepted(Path file) {
    return record(file)
        .map(tracked -> tracked.versions().allowed())
        .map(allowed -> baselines.content(allowed, file, Content.onDisk(file)));
  }

  @Override
  public boolean wasChecked(Path file, Event event) {
    return landed
        && record(file)
            .filter(tracked -> event == Event.WRITE ? tracked.isJudged() : tracked.isFollowedUp())
            .isPresent();
  }

  @Override
  public Set<Source> creditors(Path file) {
    List<Debt> debts = record(file).map(TrackedFile::debts).orElse(List.of());
    return debts.isEmpty()
        ? Set.of()
        : debts.stream().map(Debt::source).collect(Collectors.toSet());
  }

  @Override
  public List<Path> owing(Source.Guard guard) {
    return baselines.turn().owing(guard);
  }

  @Override
  public boolean landedAgainst(Path file, Source check) {
    return baselines.turn().authors().stream()
        .flatMap(author -> author.tracked(file).stream())
        .flatMap(tracked -> tracked.debts().stream())
        .anyMatch(debt -> debt.source().equals(check) && debt.kind() == Debt.Kind.LANDED);
  }

  @Override
  public boolean isAllowed(FileChange change) {
    return new ApprovedExceptions(baselines.invocation().environment()).permit(change);
  }

  private Optional<TrackedFile> record(Path file) {
    return Optional.ofNullable(judged.get(file)).or(() -> baselines.turn().tracked(file));
  }

  /** One of a session's authors may cut what another pastes, so the others' files count too. */
  private static List<ChangedFile> sessionFiles(Baselines baselines) {
    Map<Path, TrackedFile> files = new TreeMap<>();
    baselines.turn().tracked().forEach(tracked -> files.put(tracked.file(), tracked));
    for (TurnState author : baselines.turn().authors()) {
      if (!author.isSameAuthor(baselines.turn())) {
        author.tracked().forEach(tracked -> files.putIfAbsent(tracked.file(), tracked));
      }
    }
    return baselines.readable(List.copyOf(files.values())).stream()
        .filter(tracked -> tracked.versions().movedFrom() == null || Files.exists(tracked.file()))
        .map(
            tracked ->
                baselines.changed(tracked, Content.UNKNOWN, Content.onDisk(tracked.file()), true))
        .toList();
  }
}
