package dev.ironlint.gate.pipeline;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Guard;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.config.LintConfigGuard;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Guards;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Puts changes before the guards of one policy, and decides which of their objections stand.
 *
 * @param inGit the files that git tracks, listed once for the call and the work as a whole
 */
record GuardRunner(
    Policy policy, EarlierWork work, Invocation invocation, Supplier<List<String>> inGit) {
  private static final int MAX_VERSIONS = 30;

  GuardRunner(Policy policy, EarlierWork work, Invocation invocation) {
    this(policy, work, invocation, Once.of(() -> ProjectFiles.tracked(policy.root(), invocation)));
  }

  static boolean owesAGuard(Path file, EarlierWork work) {
    for (Source creditor : work.creditors(file)) {
      if (creditor instanceof Source.Guard) {
        return true;
      }
    }
    return false;
  }

  /**
   * Taking back one's own tightening, or pasting a comment that was cut, is no weakening. So the
   * work as a whole has the last word, and in mid-work one call's changes only say where to look.
   */
  List<Result> review(Stage stage, List<ChangedFile> files) {
    if (stage.guarding == Stage.Guarding.NONE) {
      return List.of();
    }
    Set<Path> judgedWhole = new HashSet<>();
    Map<Path, FileChange> call = new LinkedHashMap<>();
    for (ChangedFile file : files) {
      if (stage.guarding == Stage.Guarding.ALL_FILES
          || (stage != Stage.BEFORE_WRITE && owesAGuard(file.path(), work))) {
        judgedWhole.add(file.path());
      }
      if (stage.guarding == Stage.Guarding.CALL && !work.wasChecked(file.path(), Event.WRITE)) {
        Bytes previous = file.previous().orNull();
        call.put(
            file.path(),
            new FileChange(
                file.path(),
                previous,
                file.current().orNull(),
                previous == null ? file.movedFrom() : null));
      }
    }
    List<Guard> guards = GuardList.of(policy, invocation);
    List<Objection> direct = objections(guards, call, files);
    direct.removeIf(
        objection ->
            objection.answer() == Objection.Answer.LIST || judgedWhole.contains(objection.file()));
    if (direct.isEmpty() && judgedWhole.isEmpty()) {
      return List.of();
    }
    Map<Path, FileChange> whole = whole(files);
    whole.keySet().removeAll(builtAndIgnored(whole, call.keySet()));
    List<Objection> overall = objections(guards, whole, files);
    List<Result> results = new ArrayList<>();
    for (Objection objection : overall) {
      boolean wanted =
          objection.answer() != Objection.Answer.LIST || stage.guarding == Stage.Guarding.ALL_FILES;
      if (wanted && judgedWhole.contains(objection.file()) && whole.containsKey(objection.file())) {
        results.add(
            result(
                stage,
                objection,
                Objects.requireNonNull(whole.get(objection.file())),
                call,
                whole));
      }
    }
    Map<List<Object>, Objection> strictest = new HashMap<>();
    overall.forEach(
        each ->
            strictest.merge(
                topic(each, guards),
                each,
                (one, other) -> one.answer().compareTo(other.answer()) >= 0 ? one : other));
    for (Objection objection : direct) {
      Objection last = strictest.get(topic(objection, guards));
      if (last != null && last.answer() != Objection.Answer.LIST) {
        Path file =
            call.containsKey(objection.file()) ? objection.file() : call.keySet().iterator().next();
        // What has landed is offered as the stop and the commit will see it.
        FileChange change =
            Objects.requireNonNull((stage == Stage.BEFORE_WRITE ? call : whole).get(file));
        Objection milder =
            new Objection(
                last.guard(), objection.file(), last.line(), last.answer(), last.message());
        results.add(
            result(
                stage,
                last.answer().compareTo(objection.answer()) < 0 ? milder : objection,
                change,
                call,
                whole));
      }
    }
    return results;
  }

  /**
   * The changes to linters' configs that stand against the work. The guard is asked again, since a
   * move or the person may have settled a debt without touching its file.
   *
   * @param guarded what {@link #review} has said of the files
   */
  List<FileChange> owedConfigs(Stage stage, List<ChangedFile> files, List<Result> guarded) {
    Source.Guard guard = new Source.Guard(LintConfigGuard.NAME);
    Set<Path> owing = new HashSet<>(work.owing(guard));
    // What is only proposed cannot affect a linter yet.
    if (stage != Stage.BEFORE_WRITE) {
      files.forEach(file -> owing.remove(file.path()));
      guarded.stream()
          .filter(result -> result.source().equals(guard) && result.isObjection())
          .forEach(result -> owing.add(result.file()));
    }
    if (!stage.isInATurn()
        || owing.isEmpty()
        || policy.guards().lintConfig() == Guards.LintConfig.ALLOW) {
      return List.of();
    }
    Map<Path, FileChange> whole = whole(files);
    return new LintConfigGuard(policy, invocation)
        .weakenedConfigs(changeSet(whole, files)).stream()
            .map(file -> Objects.requireNonNull(whole.get(file)))
            .filter(change -> !work.isAllowed(change))
            .toList();
  }

  /** Objections with one topic are about the same thing. */
  private static List<Object> topic(Objection objection, List<Guard> guards) {
    boolean anyFile =
        guards.stream()
            .anyMatch(guard -> guard.id().equals(objection.guard()) && guard.pinsOnAnyFile());
    return List.of(objection.guard(), anyFile ? "" : objection.file());
  }

  private Result result(
      Stage stage,
      Objection objection,
      FileChange change,
      Map<Path, FileChange> call,
      Map<Path, FileChange> whole) {
    Outcome refusal = new Outcome.Blocked(null, objection.message(), placeOf(objection));
    Outcome outcome =
        switch (objection.answer()) {
          case LIST -> new Outcome.Listed(objection.line(), objection.message());
          case OWE ->
              stage.midWork || stage == Stage.STOP
                  ? new Outcome.Deferred(objection.message(), placeOf(objection))
                  : refusal;
          case REFUSE -> refusal;
        };
    boolean allowed =
        objection.answer() != Objection.Answer.LIST
            && Stream.of(call.get(change.path()), whole.get(change.path()))
                .anyMatch(each -> each != null && work.isAllowed(each));
    return new Result(
        new Source.Guard(objection.guard()),
        objection.file(),
        allowed ? Outcome.Skipped.ALLOWED : outcome,
        Duration.ZERO,
        change);
  }

  private static List<Finding> placeOf(Objection objection) {
    return objection.line() == 0
        ? List.of()
        : List.of(
            new Finding(objection.file(), objection.line(), 0, "", objection.message(), true));
  }

  /** What the agent built, it may then tell git to ignore. */
  private Set<Path> builtAndIgnored(Map<Path, FileChange> whole, Set<Path> inCall) {
    if (whole.keySet().stream().noneMatch(file -> file.endsWith(".gitignore"))) {
      return Set.of();
    }
    List<Path> built =
        whole.values().stream()
            .filter(change -> change.before() == null)
            .map(FileChange::path)
            .filter(file -> !inCall.contains(file) && !owesAGuard(file, work))
            .toList();
    return ProjectFiles.ignoredAmong(built, policy.root(), invocation);
  }

  /** The work's files, from where the guards last accepted each to where it is or will be. */
  private Map<Path, FileChange> whole(List<ChangedFile> judged) {
    Map<Path, ChangedFile> files = new TreeMap<>();
    work.files().stream()
        .filter(file -> file.path().startsWith(policy.root()))
        .forEach(file -> files.put(file.path(), file));
    judged.forEach(file -> files.put(file.path(), file));
    Map<Path, FileChange> changes = new TreeMap<>();
    for (ChangedFile file : files.values()) {
      Optional<Content> accepted = work.accepted(file.path());
      // A moved file has taken its baseline along, but its own path held nothing.
      Path source = accepted.isPresent() ? null : file.movedFrom();
      Content before = accepted.orElse(source == null ? file.baseline() : Content.ABSENT);
      changes.put(
          file.path(),
          new FileChange(file.path(), before.orNull(), file.current().orNull(), source));
      if (source != null && !files.containsKey(source)) {
        changes.putIfAbsent(source, new FileChange(source, file.baseline().orNull(), null));
      }
    }
    return changes;
  }

  private List<Objection> objections(
      List<Guard> guards, Map<Path, FileChange> byPath, List<ChangedFile> judged) {
    List<Objection> objections = new ArrayList<>();
    if (!byPath.isEmpty()) {
      ChangeSet set = changeSet(byPath, judged);
      guards.forEach(guard -> objections.addAll(guard.review(set)));
    }
    return objections;
  }

  private ChangeSet changeSet(Map<Path, FileChange> byPath, List<ChangedFile> judged) {
    List<FileChange> changes = List.copyOf(byPath.values());
    return new ChangeSet(
        policy.root(),
        changes,
        FileView.disk().before(changes),
        FileView.disk().after(changes),
        Once.of(() -> trackedFiles(changes)),
        file -> history(file, judged));
  }

  /** The files that the agent has worked on count as tracked. */
  private List<String> trackedFiles(List<FileChange> changes) {
    Path root = policy.root();
    Set<String> names = new TreeSet<>(inGit.get());
    // What the agent built, it may tell git to ignore.
    if (changes.stream().noneMatch(change -> change.path().endsWith(".gitignore"))) {
      work.files().stream()
          .map(ChangedFile::path)
          .filter(file -> file.startsWith(root) && Files.exists(file))
          .forEach(file -> names.add(RealPaths.relative(root, file)));
    }
    return List.copyOf(names);
  }

  /** A file's baseline, then its versions in the index and in recent commits. */
  private Stream<Bytes> history(Path file, List<ChangedFile> judged) {
    Stream<Bytes> baseline =
        Stream.concat(judged.stream(), work.files().stream())
            .filter(each -> each.path().equals(file))
            .limit(1)
            .flatMap(each -> each.baseline().read().stream());
    Stream<Bytes> committed =
        Git.around(policy.root(), invocation).stream()
            .flatMap(
                git -> {
                  String commits =
                      git.query(
                              "--literal-pathspecs",
                              "log",
                              "-n",
                              Integer.toString(MAX_VERSIONS),
                              "--format=%H",
                              "--",
                              file.toString())
                          .orElse("");
                  // The empty revision is the index.
                  return Stream.concat(Stream.of(""), commits.lines())
                      .flatMap(commit -> git.fileAt(commit, file).stream());
                });
    return Stream.concat(baseline, committed);
  }
}
