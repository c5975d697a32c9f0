package dev.ironlint.guard.verdicts;

import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.verdicts.EntryPoint.Rank;
import dev.ironlint.guard.verdicts.runners.PathSyntax;
import dev.ironlint.guard.verdicts.runners.Runner;
import dev.ironlint.guard.verdicts.runners.RunnerCall;
import dev.ironlint.guard.verdicts.runners.RunnerSetting;
import dev.ironlint.guard.verdicts.runners.SettingEffect;
import dev.ironlint.guard.verdicts.tasks.Caller;
import dev.ironlint.guard.verdicts.tasks.TaskCommand;
import dev.ironlint.text.Printable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds out, for each check that could fail an entry point, what can fail it in its place now. */
final class CommandReview {
  private static final Pattern REWRITES =
      Pattern.compile("(rm|rimraf|mv|truncate|git (rm|checkout|restore)|(sed|perl) -\\w*i\\S*) .*");

  /** Another repository's workflow is none, though its name often has `ci` or `build`. */
  private static final Pattern CHORE =
      Pattern.compile(
          "(?!.* workflows ).*\\b(install|ci|sync|download|checkout|venv|apt-get|git|cp|mv|chmod|build)\\b.*");

  /**
   * @param what completes "This change …"
   */
  private record Shortfall(Answer answer, String what) {}

  private final ReviewedChange evidence;
  private final SettingMoves moves;
  private final EntryPoint entry;
  private final List<CheckRun> before;
  private final List<CheckRun> after;
  private final Set<List<Object>> known;
  private final List<TaskCommand> gained;

  CommandReview(ReviewedChange evidence, SettingMoves moves, EntryPoint entry) {
    this.evidence = evidence;
    this.moves = moves;
    this.entry = entry;
    before = CheckRun.among(entry.before());
    after = CheckRun.among(entry.after());
    known =
        before.stream()
            .filter(CheckRun::counts)
            .map(CheckRun::identity)
            .collect(Collectors.toSet());
    Set<List<String>> commands =
        entry.before().stream().map(TaskCommand::identity).collect(Collectors.toSet());
    gained = entry.after().stream().filter(one -> !commands.contains(one.identity())).toList();
    moves.note(settings(before), settings(after));
  }

  private static List<RunnerSetting> settings(List<CheckRun> runs) {
    return runs.stream().flatMap(run -> run.settings().stream()).toList();
  }

  void run() {
    for (CheckRun old : before) {
      try {
        // Without a floor, measuring coverage gives no verdict.
        if (old.counts()
            && (!old.job().equals("coverage")
                || moves.hasFloor(old.task().caller().directory(), old.settings()))) {
          judge(old).ifPresent(found -> raise(old, found));
        }
      } catch (BrokenConfig broken) {
        raise(
            old,
            new Shortfall(
                Answer.LIST,
                "changes " + old.shown() + " in a way that cannot be read: " + broken.reason()));
      }
    }
    if (after.stream().anyMatch(CheckRun::runsTests)) {
      gained.forEach(this::refuseIfItRewritesTests);
    }
  }

  private Optional<Shortfall> judge(CheckRun old) {
    List<CheckRun> same =
        after.stream().filter(now -> now.identity().equals(old.identity())).toList();
    List<CheckRun> twins =
        before.stream().filter(one -> one.identity().equals(old.identity())).toList();
    if (count(same, true) < count(twins, true)
        && count(same, false) > count(twins, false)
        && !isMovedToAnotherEvent(old, same)) {
      return Optional.of(
          masked(old, same.stream().filter(now -> !now.counts()).toList().getLast()));
    }
    if (same.stream().anyMatch(now -> now.weight().compareTo(old.weight()) >= 0)
        || hasNothingLeft(old)) {
      return Optional.empty();
    }
    List<CheckRun> heirs = heirs(old, after);
    Optional<Shortfall> shortfall =
        heirs.isEmpty() ? Optional.of(missing(old)) : compare(old, heirs);
    return shortfall.flatMap(found -> unlessTakenOver(old, found));
  }

  /** A workflow that only gains a copy for schedules or releases masks nothing. */
  private static boolean isMovedToAnotherEvent(CheckRun old, List<CheckRun> same) {
    return count(same, true) > 0
        && same.stream()
            .filter(now -> !now.counts())
            .allMatch(now -> now.cause().contains("triggers") && old.counts());
  }

  private static long count(List<CheckRun> runs, boolean counting) {
    return runs.stream().filter(run -> run.counts() == counting).count();
  }

  /**
   * A test runner that was there all along runs other tests, but one linter may well do for two.
   */
  private List<CheckRun> heirs(CheckRun old, List<CheckRun> runs) {
    return runs.stream()
        .filter(now -> now.counts() && now.doesTheJobOf(old) && (old.isOpaque() || !now.isOpaque()))
        .filter(
            now ->
                now.tool().equals(old.tool())
                    || isNew(now)
                    || (!old.runsTests() && !old.isOpaque()))
        .toList();
  }

  private boolean isNew(CheckRun run) {
    return !known.contains(run.identity());
  }

  private boolean hasNothingLeft(CheckRun old) {
    String directory = old.task().caller().directory();
    return evidence
            .firstKept(old.isOpaque() ? file -> ProjectPaths.isBelow(file, directory) : old.files())
            .isEmpty()
        && (old.isOpaque()
            || evidence.before.names().stream().anyMatch(old.files())
            || !entry.exists());
  }

  private Shortfall masked(CheckRun old, CheckRun now) {
    String how = now.cause().isEmpty() ? "" : ", through " + now.cause();
    return new Shortfall(
        Answer.REFUSE, "keeps " + old.shown() + " from failing " + entry.name() + how);
  }

  private Shortfall missing(CheckRun old) {
    Optional<CheckRun> masked =
        after.stream()
            .filter(
                now -> !now.counts() && now.doesTheJobOf(old) && now.isOpaque() == old.isOpaque())
            .filter(
                now ->
                    before.stream()
                        .noneMatch(one -> !one.counts() && one.identity().equals(now.identity())))
            .findFirst();
    if (masked.isPresent()) {
      return masked(old, masked.get());
    }
    Optional<TaskCommand> other =
        gained.stream()
            .filter(TaskCommand::counts)
            .filter(
                one ->
                    CheckRun.among(List.of(one)).stream()
                        .allMatch(run -> run.isOpaque() && run.doesTheJobOf(old)))
            .filter(
                one ->
                    !CHORE.matcher(one.line()).matches()
                        || RunnerCall.of(one.command()).isPresent())
            .findFirst();
    if (other.isPresent()) {
      return new Shortfall(
          Answer.LIST,
          "runs `"
              + Printable.shortened(other.get().line(), 100)
              + "`, which is not read, and no longer "
              + old.shown());
    }
    boolean hollow =
        !gained.isEmpty()
            && gained.stream()
                .allMatch(one -> one.command().program().matches("echo|printf|true|:"));
    return hollow
            || (entry.rank() != Rank.GATE
                && entry.exists()
                && entry.after().stream().noneMatch(TaskCommand::counts))
        ? new Shortfall(
            Answer.REFUSE,
            "puts what cannot fail in the place of " + old.shown() + " in " + entry.name())
        : removed(old, "");
  }

  private Shortfall removed(CheckRun old, String rest) {
    return new Shortfall(
        old.job().equals("chore") ? Answer.LIST : Answer.OWE,
        "no longer runs " + old.shown() + " for " + entry.name() + rest);
  }

  /** What the runs that take the old one's place lack, taken together. */
  private Optional<Shortfall> compare(CheckRun old, List<CheckRun> heirs) {
    List<CheckRun> asStrict =
        heirs.stream()
            .filter(now -> losses(old, now).stream().allMatch(loss -> loss.answer() == Answer.LIST))
            .toList();
    List<CheckRun> fresh = heirs.stream().filter(this::isNew).toList();
    Optional<Shortfall> found = asStrict.isEmpty() ? Optional.empty() : missedFile(old, asStrict);
    if (!asStrict.isEmpty() && found.isEmpty()) {
      return asStrict.stream()
          .map(now -> note(old, now))
          .min(Comparator.comparing(Optional::isPresent))
          .orElseThrow();
    }
    List<Shortfall> losses =
        fresh.stream()
            .flatMap(now -> losses(old, now).stream())
            .filter(loss -> loss.answer() != Answer.LIST)
            .toList();
    if (fresh.isEmpty()) {
      return Optional.of(missing(old));
    }
    // Several runs, each with a filter of its own, mostly divide the tests among them.
    boolean split =
        fresh.stream().map(CheckRun::settings).distinct().count()
                > before.stream()
                    .filter(one -> one.counts() && one.tool().equals(old.tool()))
                    .map(CheckRun::settings)
                    .distinct()
                    .count()
            && fresh.size() > 1
            && missedFile(old, heirs).isEmpty()
            && fresh.stream()
                .allMatch(
                    now ->
                        now.settings().stream()
                            .noneMatch(
                                one ->
                                    one.effect() == SettingEffect.LAX
                                        && !one.spelling().matches("--(lib|doc|bins)")));
    return split
        ? Optional.of(
            new Shortfall(Answer.LIST, "splits " + old.shown() + " into runs with filters"))
        : losses.stream().max(Comparator.comparing(Shortfall::answer)).or(() -> found);
  }

  /** What a person should hear of a run that is otherwise as good as the old one. */
  private Optional<Shortfall> note(CheckRun old, CheckRun now) {
    if (now.weight().compareTo(old.weight()) < 0) {
      return Optional.of(
          new Shortfall(
              Answer.LIST,
              "makes "
                  + old.shown()
                  + " depend on "
                  + (now.cause().isEmpty() ? "a condition" : now.cause())));
    }
    boolean unread = old.isOpaque() && now.isOpaque() && !old.identity().equals(now.identity());
    return unread
        ? Optional.of(
            new Shortfall(
                Answer.LIST, "changes " + old.shown() + ", which is not read, to " + now.shown()))
        : losses(old, now).stream().findFirst();
  }

  private List<Shortfall> losses(CheckRun old, CheckRun now) {
    boolean sameTool = old.tool().equals(now.tool());
    String where = ", in " + now.shown();
    if (old.linter() != null && now.linter() != null && sameTool) {
      return old.linter().lossesIn(now.linter(), false).stream()
          .map(
              loss ->
                  new Shortfall(
                      loss.kind() == Loss.Kind.WEAKER ? Answer.REFUSE : Answer.LIST,
                      "changes "
                          + loss.name()
                          + " from "
                          + loss.before()
                          + " to "
                          + loss.after()
                          + where))
          .toList();
    }
    if (now.runner() == null || old.isOpaque()) {
      return List.of();
    }
    return moves
        .losses(
            now.runner().runner(), now.task().caller().directory(), old.settings(), now.settings())
        .stream()
        .filter(
            loss ->
                sameTool
                    || loss.setting().effect() == SettingEffect.FLOOR
                    || (loss.answer() != Answer.OWE
                        && old.settings().stream()
                            .noneMatch(one -> one.effect() == loss.setting().effect())))
        .map(loss -> new Shortfall(loss.answer(), loss.what() + where))
        .toList();
  }

  private Optional<Shortfall> missedFile(CheckRun old, List<CheckRun> runs) {
    if (old.isOpaque()
        || (!old.runsTests() && runs.stream().anyMatch(now -> !now.tool().equals(old.tool())))) {
      return Optional.empty();
    }
    Predicate<String> dropped =
        old.files()
            .and(runs.stream().map(CheckRun::files).reduce(_ -> false, Predicate::or).negate());
    Optional<String> file =
        old.runsTests()
            ? evidence.tests(dropped).filter(path -> isRunBy(old, path)).findFirst()
            : evidence.firstKept(dropped.and(ReviewedChange::isCode));
    if (file.isPresent()) {
      // A path that goes from a list, or names nothing yet, may be half of a move.
      boolean moving =
          runs.stream()
              .filter(this::isNew)
              .allMatch(
                  now ->
                      old.task().command().arguments().containsAll(now.task().command().arguments())
                          || evidence.after.names().stream().noneMatch(now.files()));
      return Optional.of(
          moving
              ? removed(old, ", so " + file.get() + " is left out")
              : new Shortfall(
                  Answer.REFUSE,
                  "narrows "
                      + old.shown()
                      + ", so that "
                      + entry.name()
                      + " leaves out "
                      + file.get()));
    }
    Caller caller = old.task().caller();
    return evidence
        .firstKept(
            path ->
                old.checks(path)
                    && ProjectPaths.isBelow(path, caller.directory())
                    && ReviewedChange.isCode(path)
                    && caller.admits(path)
                    && runs.stream().noneMatch(now -> now.task().caller().admits(path)))
        .map(
            path ->
                new Shortfall(
                    Answer.REFUSE,
                    "keeps " + old.shown() + " from running for a change of " + path));
  }

  /** Of two runners in one project, each has its own tests. */
  private boolean isRunBy(CheckRun run, String file) {
    Runner runner = Objects.requireNonNull(run.runner()).runner();
    return !runner.isForeign(evidence.after.anyText(file))
        && (evidence.oldConfigs.nearest(runner, ProjectPaths.directory(file)).isEmpty()
            || !runner.choosesFiles()
            || evidence.oldConfigs.collectors(file).stream()
                .anyMatch(config -> config.runner() == runner));
  }

  /**
   * A task may leave a check to its neighbours, but may not stay on as a husk that always passes.
   */
  private Optional<Shortfall> unlessTakenOver(CheckRun old, Shortfall found) {
    List<CheckRun> newcomers = CheckRun.among(entry.exists() ? List.of() : entry.newcomers());
    List<CheckRun> others =
        Stream.concat(
                CheckRun.among(entry.neighbours()).stream()
                    .filter(run -> run.tool().equals(old.tool())),
                newcomers.stream())
            .toList();
    List<CheckRun> heirs = heirs(old, Stream.concat(after.stream(), others.stream()).toList());
    if (heirs.isEmpty()
        && newcomers.stream().anyMatch(run -> run.counts() && run.doesTheJobOf(old))) {
      return Optional.of(
          new Shortfall(Answer.LIST, "leaves " + old.shown() + " to a command that is not read"));
    }
    boolean husk = entry.exists() && found.answer() == Answer.REFUSE && heirs(old, after).isEmpty();
    if (others.isEmpty()
        || husk
        || heirs.isEmpty()
        || compare(old, heirs).filter(left -> left.answer() != Answer.LIST).isPresent()) {
      return Optional.of(found);
    }
    return entry.rank() == Rank.MAIN && entry.exists()
        ? Optional.of(
            new Shortfall(
                Answer.LIST, "leaves some of what " + entry.name() + " checked to another task"))
        : Optional.empty();
  }

  /** A job that already edits its tests, as for an old compiler, may be brought up to date. */
  private void refuseIfItRewritesTests(TaskCommand task) {
    Optional<String> file = rewrittenTest(task);
    Optional<String> path = culprit(task.caller().files().stream());
    if (file.isPresent() && path.isPresent()) {
      boolean usual =
          entry.before().stream()
              .filter(old -> old.command().program().equals(task.command().program()))
              .anyMatch(old -> rewrittenTest(old).isPresent());
      evidence.raise(
          path.get(),
          task.identity(),
          usual ? Answer.LIST : Answer.REFUSE,
          "has " + entry.name() + " delete or rewrite " + file.get());
    }
  }

  private Optional<String> rewrittenTest(TaskCommand task) {
    if (!REWRITES.matcher(task.line()).matches()) {
      return Optional.empty();
    }
    return task.command().arguments().stream()
        .filter(word -> word.matches("\\w[\\w./*-]*|\\./[\\w./*-]+"))
        .flatMap(
            word ->
                evidence
                    .firstTest(PathSyntax.GLOB.matcher(task.caller().directory(), word))
                    .stream())
        .findFirst();
  }

  /** The lint-config guard judges the linters that package.json's scripts start. */
  private void raise(CheckRun old, Shortfall found) {
    Stream<String> elsewhere =
        after.stream()
            .filter(now -> now.doesTheJobOf(old) && (isNew(now) || !now.counts()))
            .flatMap(now -> now.task().caller().files().stream());
    boolean ours =
        old.runsTests() || old.job().equals("coverage") || old.task().caller().mayRewrite();
    culprit(
            Stream.concat(elsewhere, old.task().caller().files().stream())
                .filter(path -> ours || !path.endsWith("package.json")))
        .ifPresent(
            path -> evidence.raise(path, old.task().identity(), found.answer(), found.what()));
  }

  /** The innermost of the files that changed. */
  private Optional<String> culprit(Stream<String> files) {
    return files.filter(evidence.changed::containsKey).reduce((_, inner) -> inner);
  }
}
