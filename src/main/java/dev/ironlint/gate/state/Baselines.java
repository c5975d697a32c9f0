package dev.ironlint.gate.state;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.gate.state.TrackedFile.Phase;
import dev.ironlint.gate.state.TrackedFile.Review;
import dev.ironlint.gate.state.TrackedFile.Versions;
import dev.ironlint.git.Blobs;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.git.RefLogs;
import dev.ironlint.git.Reflog;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Profile;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each file's baseline at what the file would be without the agent's work. Whatever a person,
 * another author or git brings into a file goes into its baseline too. No record is saved here but
 * those of stored changes.
 *
 * @param others the other authors: other sessions, and this session's agent and subagents
 */
public record Baselines(
    TurnState turn,
    SavedVersions versions,
    Supplier<List<TurnState>> others,
    Invocation invocation) {
  /** A file's times come from a clock that may lag by so much. */
  public static final int CLOCK_TICK_MILLIS = 10;

  /** A shorter file is too like any other. */
  private static final int MIN_LINES_TO_FOLLOW = 3;

  public static Baselines of(
      TurnState turn, Profile profile, PolicyLookup policies, Invocation invocation) {
    Supplier<List<TurnState>> others =
        () ->
            TurnState.all(profile, invocation.environment()).stream()
                .flatMap(session -> session.authors().stream())
                .filter(author -> !author.isSameAuthor(turn))
                .toList();
    return new Baselines(
        turn, new SavedVersions(turn.store(), policies, invocation), Once.of(others), invocation);
  }

  /**
   * A file's record just before the agent changes it, started if there is none. A moved file takes
   * its baseline along.
   *
   * @param together all of the call's changes, by path
   */
  public TrackedFile before(FileChange change, Map<Path, FileChange> together, Path root) {
    FileChange departure = change.before() == null ? together.get(change.movedFrom()) : null;
    if (departure == null) {
      // A move that was refused or denied lends no baseline to a file that is made there later.
      return turn.tracked(change.path())
          .filter(
              known ->
                  known.versions().seen().exists()
                      || change.before() != null
                      || (known.versions().movedFrom() == null && known.isChanged()))
          .map(known -> acceptIfAllowed(found(known, change.before()), change.before()))
          .orElseGet(() -> first(change.path(), root, change.before()));
    }
    TrackedFile source =
        before(new FileChange(departure.path(), departure.before(), null), Map.of(), root);
    Versions past = source.versions();
    // A file that only moves back has not moved, and one that the agent made has no former place.
    Path origin =
        past.baseline().exists()
            ? Objects.requireNonNullElse(past.movedFrom(), source.file())
            : null;
    Versions moved =
        new Versions(
            past.baseline(),
            change.path().equals(origin) ? null : origin,
            null,
            SavedVersion.ABSENT,
            System.currentTimeMillis());
    return new TrackedFile(
        change.path(), root, moved, Review.of("", source.debts()), Phase.IN_TURN, source.guessed());
  }

  /** The record of a file that the agent has not changed in this turn. */
  public TrackedFile first(Path file, Path root, @Nullable Bytes content) {
    SavedVersion version = versions.save(file, content);
    Versions untouched = new Versions(version, null, null, version, System.currentTimeMillis());
    return withStoredWork(
        new TrackedFile(
            file,
            root,
            untouched,
            Review.of(version.fingerprint(), List.of()),
            Phase.IN_TURN,
            false),
        content,
        content);
  }

  /** After the agent itself has brought the file to this content. */
  public TrackedFile written(TrackedFile tracked, @Nullable Bytes content) {
    Versions past = tracked.versions();
    SavedVersion seen = versions.save(tracked.file(), content);
    return tracked
        .with(
            new Versions(
                past.baseline(),
                past.movedFrom(),
                past.allowed(),
                seen,
                System.currentTimeMillis()))
        .in(Phase.IN_TURN);
  }

  /**
   * After the file was found with this content between the agent's calls. That is someone else's
   * doing, unless an edit was announced, or the agent's own lines were rewritten in mid-turn, as by
   * a formatter that another hook runs.
   */
  public TrackedFile found(TrackedFile tracked, @Nullable Bytes content) {
    keepIfCommitted(tracked, content);
    if (tracked.versions().seen().is(content)) {
      return tracked;
    }
    boolean own =
        (tracked.review().judged().equals(Fingerprint.of(content))
                && tracked.phase() == Phase.EDIT_EXPECTED)
            || (tracked.phase() != Phase.PAST_ITS_TURN
                && !isAnothersWork(tracked)
                && (content != null || tracked.phase() == Phase.EDIT_EXPECTED)
                && (tracked.phase() == Phase.EDIT_EXPECTED
                    || (!holdsOwnWork(tracked, content) && !gitHasStored(tracked))));
    return own ? written(tracked, content) : brought(tracked, content, false);
  }

  /**
   * After the file was found with this content when the person spoke. No edit is expected any more.
   */
  public TrackedFile atPrompt(TrackedFile tracked, @Nullable Bytes content) {
    if (tracked.phase() != Phase.EDIT_EXPECTED) {
      return brought(tracked, content, false);
    }
    boolean landed = tracked.review().judged().equals(Fingerprint.of(content));
    return (landed ? written(tracked, content) : brought(tracked, content, false))
        .in(Phase.IN_TURN);
  }

  /** After someone else, or git at the agent's command, has brought the file to this content. */
  public TrackedFile brought(TrackedFile tracked, @Nullable Bytes content, boolean byGit) {
    Versions past = tracked.versions();
    if (past.seen().is(content)) {
      return tracked;
    }
    keepIfCommitted(tracked, content);
    if (!tracked.debts().isEmpty() && !holdsOwnWork(tracked, content)) {
      if (content == null) {
        followRename(
            StoredChange.of(tracked, false),
            tracked.root(),
            past.seenAt() - CLOCK_TICK_MILLIS,
            tracked.phase());
      }
      if (gitHasStored(tracked)) {
        turn.keep(StoredChange.of(tracked, true));
      } else if (tracked.owesAGuard() && !byGit) {
        // A setting may stay weakened though its line was rewritten.
        return written(tracked, content).in(tracked.phase());
      }
    }
    boolean takenOver =
        tracked.guessed()
            && tracked.phase() == Phase.PAST_ITS_TURN
            && !byGit
            && !tracked.owesAGuard();
    Bytes baseline =
        takenOver ? content : ownWork(tracked, past.baseline(), content).removeFrom(content);
    SavedVersion allowed =
        past.allowed() == null
            ? null
            : versions.save(
                tracked.file(), ownWork(tracked, past.allowed(), content).removeFrom(content));
    SavedVersion seen = versions.save(tracked.file(), content);
    Versions now =
        new Versions(
            versions.save(tracked.file(), baseline),
            content == null || takenOver ? null : past.movedFrom(),
            allowed,
            seen,
            System.currentTimeMillis());
    // A check that cannot tell old from new must not run again for other people's lines alone.
    boolean settled = tracked.isJudged() && tracked.debts().isEmpty();
    Review review =
        new Review(
            settled ? seen.fingerprint() : "",
            settled ? seen.fingerprint() : "",
            tracked.debts(),
            "",
            tracked.review().refusedBy());
    return withStoredWork(tracked.with(now).with(review), baseline, content);
  }

  /** After a call that ran meanwhile turns out to have written some of what is in the baseline. */
  public TrackedFile claim(TrackedFile tracked, OwnChange work, @Nullable Bytes content) {
    Bytes baseline = restore(tracked.versions().baseline(), tracked.file(), content);
    Bytes earlier = work.removeFrom(baseline);
    return Objects.equals(earlier, baseline)
        ? tracked
        : withBaseline(tracked, earlier, tracked.versions().movedFrom(), tracked.debts())
            .in(Phase.IN_TURN);
  }

  /** Makes a subagent's work this author's, and removes the subagent's records. */
  public void adopt(Baselines subagent) {
    for (TrackedFile theirs : subagent.readable(subagent.turn.tracked())) {
      Bytes content = Disk.read(theirs.file()).orElse(null);
      TrackedFile work = subagent.found(theirs, content);
      TrackedFile own =
          turn.tracked(work.file())
              .map(known -> brought(known, content, false))
              .orElseGet(() -> first(work.file(), work.root(), content));
      if (!own.isChanged() && !own.owesAGuard()) {
        turn.save(work);
      } else if (work.isChanged()) {
        TrackedFile both =
            claim(own, subagent.ownWork(work, work.versions().baseline(), content), content);
        List<Debt> debts = Stream.concat(both.debts().stream(), work.debts().stream()).toList();
        turn.save(
            both.with(
                Review.of(own.isJudged() && work.isJudged() ? work.review().judged() : "", debts)));
      }
    }
    subagent
        .turn
        .stored()
        .forEach((record, changes) -> changes.forEach(change -> turn.keep(record, change)));
    subagent.turn.dismiss();
  }

  /** Whether a branch or a stash still holds a stored change, so that git can bring it back. */
  public boolean canComeBack(StoredChange stored) {
    Git git = Git.around(stored.root(), invocation).orElse(null);
    if (git == null) {
      return false;
    }
    String name = ":" + RealPaths.relative(git.repository().top(), stored.file());
    Stream<String> branches =
        git.query("for-each-ref", "--format=%(objectname)", "refs/heads").orElse("").lines();
    Stream<String> stashes =
        RefLogs.of(git).stashes().stream().flatMap(stash -> Stream.of(stash, stash + "^3"));
    Collection<Bytes> held =
        Blobs.read(git, Stream.concat(branches, stashes).map(commit -> commit + name).toList())
            .values();
    return !stored.after().exists()
        || held.stream()
            .anyMatch(
                content ->
                    OwnChange.between(
                            restore(stored.before(), stored.file(), content),
                            restore(stored.after(), stored.file(), content))
                        .isIn(content));
  }

  /** The baseline is read only if a check or a guard asks for it. */
  public ChangedFile changed(
      TrackedFile tracked, Content previous, Content current, boolean onDisk) {
    return new ChangedFile(
        tracked.file(),
        content(tracked.versions().baseline(), tracked.file(), current),
        previous,
        current,
        tracked.versions().movedFrom(),
        onDisk);
  }

  public Content content(SavedVersion version, Path file, Content current) {
    return version.exists()
        ? Content.lazy(() -> Optional.ofNullable(versions.restore(version, file, current)))
        : Content.ABSENT;
  }

  /** The files that can be held in memory together with their baselines. */
  public List<TrackedFile> readable(List<TrackedFile> files) {
    Map<Path, LongSummaryStatistics> sizes = new HashMap<>();
    for (TrackedFile tracked : files) {
      File file = tracked.file().toFile();
      long size = file.length();
      if (size <= Disk.MAX_FILE_BYTES && (size == 0 || file.canRead())) {
        sizes.put(tracked.file(), ReadLimit.sizes(size, tracked.versions().baseline().size()));
      }
    }
    sizes.keySet().removeAll(ReadLimit.excess(sizes));
    return files.stream().filter(tracked -> sizes.containsKey(tracked.file())).toList();
  }

  /** Someone else may have committed what the agent owes, and git can then bring it back. */
  private void keepIfCommitted(TrackedFile tracked, @Nullable Bytes content) {
    boolean headMoved =
        !tracked.debts().isEmpty()
            && Repository.around(tracked.root())
                .filter(
                    found ->
                        Reflog.fileOf(found).toFile().lastModified()
                            >= tracked.versions().seenAt() - CLOCK_TICK_MILLIS)
                .isPresent();
    if (headMoved
        && turn.stored(tracked.file()).stream()
            .noneMatch(stored -> stored.after().equals(tracked.versions().seen()))) {
      OwnChange work = ownWork(tracked, tracked.versions().baseline(), content);
      if (!work.isEmpty() && versions.atHead(tracked.file()).filter(work::isIn).isPresent()) {
        turn.keep(StoredChange.of(tracked, false));
      }
    }
  }

  /**
   * Looks for work that owes something in a file that is much like its own, which is gone. Someone
   * else has then renamed it, or git has merged the work across a rename.
   *
   * @param since the file must have been written after this
   */
  public void followRename(StoredChange gone, Path root, long since, Phase phase) {
    Bytes seen = restore(gone.after(), gone.file(), null);
    OwnChange work = OwnChange.between(restore(gone.before(), gone.file(), null), seen);
    Optional<String> longest = work.added().stream().max(Comparator.comparingInt(String::length));
    int lines = OwnChange.growth(null, seen).size();
    if (longest.isEmpty() || lines < MIN_LINES_TO_FOLLOW) {
      return;
    }
    Bytes line = Bytes.ofLatin1(longest.get() + "\n");
    for (String name : ProjectFiles.holding(line, "*", root, invocation)) {
      Path file = root.resolve(name);
      Bytes content =
          Stamp.of(file).changedMillis() >= since && file.toFile().length() <= Disk.MAX_FILE_BYTES
              ? Disk.read(file).orElse(null)
              : null;
      if (content != null
          && work.isIn(content)
          && OwnChange.growth(seen, content).values().stream().filter(count -> count < 0).count()
                  * 2
              < lines) {
        TrackedFile known =
            turn.tracked(file)
                .map(each -> found(each, content))
                .orElseGet(() -> first(file, root, content));
        TrackedFile claimed = claim(known, work, content);
        if (!claimed.equals(known)) {
          turn.save(
              claimed
                  .with(Review.of("", gone.debts()))
                  .in(phase == Phase.PAST_ITS_TURN ? phase : Phase.IN_TURN));
        }
        return;
      }
    }
  }

  /** A person may have allowed what landed against a guard, before the file changes again. */
  private TrackedFile acceptIfAllowed(TrackedFile tracked, @Nullable Bytes landed) {
    Versions past = tracked.versions();
    SavedVersion accepted =
        Objects.requireNonNullElse(
            past.allowed(), past.movedFrom() == null ? past.baseline() : SavedVersion.ABSENT);
    boolean allowed =
        tracked.owesAGuard()
            && new ApprovedExceptions(invocation.environment())
                .permit(
                    new FileChange(
                        tracked.file(), restore(accepted, tracked.file(), landed), landed));
    return allowed ? tracked.allowing(past.seen()) : tracked;
  }

  /**
   * Takes the agent's committed and stashed lines out of a baseline. What they owed is owed again.
   */
  private TrackedFile withStoredWork(
      TrackedFile tracked, @Nullable Bytes baseline, @Nullable Bytes content) {
    Path file = tracked.file();
    TrackedFile result = tracked;
    Bytes rest = baseline;
    for (StoredChange stored : turn.stored(file).reversed()) {
      OwnChange work =
          OwnChange.between(
              restore(stored.before(), file, content), restore(stored.after(), file, content));
      Bytes without = work.removeFrom(rest);
      Path movedFrom =
          stored.movedFrom() == null
                  || content == null
                  || !stored.file().equals(file)
                  || Files.exists(stored.movedFrom())
              ? result.versions().movedFrom()
              : stored.movedFrom();
      if (!Objects.equals(without, rest)
          || !Objects.equals(movedFrom, result.versions().movedFrom())) {
        rest = without;
        Review earlier = result.review();
        result =
            withBaseline(
                result,
                rest,
                movedFrom,
                Stream.concat(result.debts().stream(), stored.debts().stream())
                    .distinct()
                    .toList());
        result = stored.debts().isEmpty() ? result.with(earlier) : result.in(Phase.IN_TURN);
      }
      if (!stored.debts().isEmpty()
          && (stored.away() || !stored.file().equals(file))
          && work.isIn(content)) {
        turn.keep(stored.backAt(file, tracked.root()));
      }
    }
    return result;
  }

  /** Against another baseline, the file has yet to be judged. */
  private TrackedFile withBaseline(
      TrackedFile tracked, @Nullable Bytes baseline, @Nullable Path movedFrom, List<Debt> debts) {
    Versions past = tracked.versions();
    return tracked
        .with(
            new Versions(
                versions.save(tracked.file(), baseline),
                movedFrom,
                past.allowed(),
                past.seen(),
                past.seenAt()))
        .with(Review.of("", debts));
  }

  private OwnChange ownWork(TrackedFile tracked, SavedVersion since, @Nullable Bytes content) {
    return OwnChange.between(
        restore(since, tracked.file(), content),
        restore(tracked.versions().seen(), tracked.file(), content));
  }

  /** Marks alone cannot show that what a debt is about is still there. */
  private boolean holdsOwnWork(TrackedFile tracked, @Nullable Bytes content) {
    return (tracked.versions().seen().marks() == null || tracked.debts().isEmpty())
        && ownWork(tracked, tracked.versions().baseline(), content).isIn(content);
  }

  /** Whether a commit, a stash or the index has held the file as the agent left it. */
  private boolean gitHasStored(TrackedFile tracked) {
    SavedVersion seen = tracked.versions().seen();
    if (turn.stored(tracked.file()).stream().anyMatch(stored -> stored.after().equals(seen))) {
      return true;
    }
    Optional<Bytes> content =
        seen.marks() == null ? turn.store().get(seen.fingerprint()) : Optional.empty();
    return content.isPresent()
        && Git.around(tracked.root(), invocation)
            .filter(git -> git.hasStored(content.get(), tracked.file()))
            .isPresent();
  }

  private boolean isAnothersWork(TrackedFile tracked) {
    long since = tracked.versions().seenAt() - CLOCK_TICK_MILLIS;
    return others.get().stream()
        .flatMap(other -> other.trackedSince(tracked.file(), since).stream())
        .anyMatch(
            theirs ->
                !theirs.versions().seen().equals(tracked.versions().seen())
                    || theirs.phase() == Phase.EDIT_EXPECTED);
  }

  private @Nullable Bytes restore(SavedVersion version, Path file, @Nullable Bytes current) {
    return versions.restore(version, file, Content.of(current));
  }
}
