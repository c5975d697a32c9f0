package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.ApprovedExceptions;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.log.LogEntry;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Guards;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which of the guards' objections to an agent's changes stand, and voices them. */
final class GuardHearing {
  /** An objection, with the change that a person would have to allow. */
  record Upheld(Objection objection, FileChange change) {}

  private final HookContext hearing;
  private final Path root;
  private final Policy policy;
  private final GuardPanel panel;
  private final ApprovedExceptions allowances;

  GuardHearing(HookContext hearing, PolicyStatus standing) {
    this.hearing = hearing;
    root = RealPaths.parent(standing.file());
    // A policy that is not in force does not get to switch the guards off.
    policy =
        standing instanceof PolicyStatus.Trusted(TrustedPolicy trusted)
            ? trusted.policy()
            : new Policy(standing.file(), List.of(), Policy.DEFAULT_TIMEOUT, 0, Guards.DEFAULT);
    panel =
        new GuardPanel(
            root,
            policy.guards(),
            hearing.isOxlintGuard(),
            () -> hearing.ledger.touches().stream().map(TrackedFile::file).toList(),
            file -> hearing.ledger.kept(TurnState.Version.BASELINE, file),
            hearing.invocation);
    allowances = new ApprovedExceptions(hearing.invocation.environment());
  }

  Optional<String> watching(Path file) {
    return panel.watching(file);
  }

  /**
   * An objection stands if it holds against the change itself and against the whole turn's work:
   * taking back one's own tightening, or pasting a comment that was cut, is no weakening.
   *
   * @param suspects files that are judged on the turn's work alone, as they are objected to already
   */
  List<Upheld> review(List<FileChange> changes, Set<Path> suspects) {
    Map<Path, FileChange> byFile = FileChange.byPath(changes);
    List<Objection> direct = changes.isEmpty() ? List.of() : panel.review(changes).objections();
    if (direct.isEmpty() && suspects.isEmpty()) {
      return List.of();
    }
    Map<Path, FileChange> turn = wholeTurn(changes, suspects);
    List<Objection> overall = panel.review(List.copyOf(turn.values())).objections();
    List<Upheld> upheld = new ArrayList<>();
    for (Objection objection : overall) {
      if (suspects.contains(objection.file())) {
        upheld.add(new Upheld(objection, Objects.requireNonNull(turn.get(objection.file()))));
      }
    }
    Set<String> standing = overall.stream().map(GuardHearing::topic).collect(Collectors.toSet());
    for (Objection objection : direct) {
      FileChange change =
          Objects.requireNonNullElse(byFile.get(objection.file()), changes.getFirst());
      if (!suspects.contains(objection.file()) && standing.contains(topic(objection))) {
        upheld.add(new Upheld(objection, change));
      }
    }
    upheld.removeIf(
        each ->
            isAllowed(byFile.get(each.change().path()))
                || isAllowed(turn.get(each.change().path())));
    return upheld;
  }

  /** A person may have allowed what landed against a guard, before the file changes again. */
  void acceptIfAllowed(TrackedFile touch, @Nullable Bytes landed) {
    if (touch.owes(GuardPanel::isGuard)) {
      isAllowed(new FileChange(touch.file(), lastAccepted(touch), landed));
    }
  }

  /**
   * The suppressions that the turn's work added, and that pass as explained.
   *
   * @param changes from each file's baseline to now
   */
  List<SuppressionGuard.Accepted> accepted(
      List<FileChange> changes, Map<Path, TrackedFile> touches) {
    List<FileChange> sinceAccepted = new ArrayList<>();
    for (FileChange change : changes) {
      Path file = change.path();
      Bytes before = hearing.ledger.kept(TurnState.Version.ALLOWED, file).orElse(change.before());
      Path former = Objects.requireNonNull(touches.get(file)).start().formerPath();
      sinceAccepted.add(new FileChange(file, before, change.after(), former));
    }
    return SuppressionGuard.review(sinceAccepted, policy.guards().suppressions()).accepted();
  }

  void voice(List<Upheld> objections) {
    List<LogEntry> entries = new ArrayList<>();
    for (Upheld upheld : objections) {
      Objection objection = upheld.objection();
      hearing.answer.object(
          new Complaint(
              objection.guard(),
              RealPaths.relative(root, objection.file()),
              objection.message(),
              offer(upheld)));
      entries.add(chronicle().refusal(objection.guard(), objection.file(), objection.message()));
    }
    hearing.log(root, entries);
    if (!objections.isEmpty()) {
      allowances.dropOldOffers();
    }
  }

  LogEntries chronicle() {
    return hearing.chronicle(policy);
  }

  /** From then on the guards compare with what the person allowed. */
  private boolean isAllowed(@Nullable FileChange change) {
    if (change == null || !allowances.permit(change)) {
      return false;
    }
    if (change.after() != null) {
      hearing.ledger.keep(TurnState.Version.ALLOWED, change.path(), change.after());
    }
    return true;
  }

  private String offer(Upheld upheld) {
    try {
      return hearing.event.isProbe()
          ? ""
          : allowances.offer(upheld.change(), root, upheld.objection().message());
    } catch (Problem unwritable) {
      hearing.stateTrouble(unwritable);
      return "";
    }
  }

  /**
   * The turn's files, from where the guards last accepted each to where it is or will be. Only
   * those that are not being judged can be left out for their size.
   */
  private Map<Path, FileChange> wholeTurn(List<FileChange> changes, Set<Path> suspects) {
    Map<Path, FileChange> turn = FileChange.byPath(changes);
    Map<Boolean, List<TrackedFile>> byJudged =
        hearing.ledger.touches().stream()
            .collect(
                Collectors.partitioningBy(
                    each -> turn.containsKey(each.file()) || suspects.contains(each.file())));
    List<TrackedFile> touches = new ArrayList<>(byJudged.getOrDefault(true, List.of()));
    touches.addAll(hearing.baselines.readable(byJudged.getOrDefault(false, List.of())));
    touches.sort(Comparator.comparing(TrackedFile::file));
    for (TrackedFile touch : touches) {
      Path file = touch.file();
      FileChange change = turn.get(file);
      if (touch.root().equals(root)
          && !(change != null && change.movedFrom() != null && change.before() == null)) {
        turn.put(
            file,
            new FileChange(
                file,
                lastAccepted(touch),
                change != null ? change.after() : Disk.read(file).orElse(null),
                touch.start().formerPath()));
      }
    }
    return turn;
  }

  private @Nullable Bytes lastAccepted(TrackedFile touch) {
    return hearing
        .ledger
        .kept(TurnState.Version.ALLOWED, touch.file())
        .orElseGet(() -> hearing.baselines.of(touch));
  }

  /** Objections with one topic are the same. A weakening may be pinned on any of its configs. */
  private static String topic(Objection objection) {
    return objection.guard().equals(GuardPanel.LINT_CONFIG)
        ? objection.guard()
        : objection.guard() + objection.file();
  }
}
