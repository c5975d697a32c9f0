package dev.ironlint.gate.pipeline;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.check.CheckJob;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which checks run on which files, at which event.
 *
 * @param ids the checks that a person asked for; empty for all
 * @param force whether to ignore the checks' globs
 * @param onlyEvent the one event that a person asked for, in place of the stage's
 * @param oneFile whether a person named one file, which every check then gets by itself
 */
public record CheckPlan(
    Set<String> ids, boolean force, @Nullable Event onlyEvent, boolean oneFile) {
  public static final CheckPlan USUAL = new CheckPlan(Set.of(), false, null, false);

  public CheckPlan at(Event event, boolean single) {
    return new CheckPlan(ids, force, event, single);
  }

  /** The policy's own files are judged by a person, at `ironlint trust`, and not by its checks. */
  public static boolean isPolicyFile(String relativePath) {
    return relativePath.equals(Policy.FILE_NAME)
        || relativePath.endsWith("/" + Policy.FILE_NAME)
        || relativePath.startsWith(Policy.SCRIPTS + "/");
  }

  public static boolean covers(Check check, String relativePath) {
    return check.scope().covers(relativePath) && !isPolicyFile(relativePath);
  }

  List<CheckJob> jobs(
      Stage stage, TrustedPolicy trusted, List<ChangedFile> files, EarlierWork work) {
    Path root = trusted.policy().root();
    List<String> names = files.stream().map(file -> RealPaths.relative(root, file.path())).toList();
    List<CheckJob> jobs = new ArrayList<>();
    for (Check check : trusted.policy().checks()) {
      List<ChangedFile> covered = new ArrayList<>();
      for (int i = 0; i < names.size(); i++) {
        if (whyNot(check, names.get(i)) == null) {
          covered.add(force ? files.get(i) : asSeenBy(check, files.get(i), root));
        }
      }
      if (!covered.isEmpty()) {
        for (CheckJob job : jobsOf(check, stage, trusted, covered, work)) {
          CheckJob present = withoutDeletions(job);
          if (!present.subjects().isEmpty()) {
            jobs.add(present);
          }
        }
      }
    }
    return jobs;
  }

  /** For a person who named one file: a result for each check that is left out, with the reason. */
  List<Result> skipped(Policy policy, List<ChangedFile> files) {
    List<Result> skipped = new ArrayList<>();
    for (Check check : oneFile ? policy.checks() : List.<Check>of()) {
      Path file = files.getFirst().path();
      String why = whyNot(check, RealPaths.relative(policy.root(), file));
      if (why != null) {
        skipped.add(new Result(check.id(), file, new Outcome.Skipped(why), Duration.ZERO));
      }
    }
    return skipped;
  }

  private @Nullable String whyNot(Check check, String name) {
    if (!ids.isEmpty() && !ids.contains(check.id())) {
      return "filtered";
    }
    if (!force && !covers(check, name)) {
      return "out_of_scope";
    }
    return onlyEvent == null || check.events().contains(onlyEvent) ? null : "event";
  }

  private List<CheckJob> jobsOf(
      Check check, Stage stage, TrustedPolicy trusted, List<ChangedFile> files, EarlierWork work) {
    if (onlyEvent != null) {
      return List.of(new CheckJob(check, onlyEvent, files, false, oneFile));
    }
    if (stage.midWork && waitsWhole(check, trusted)) {
      return List.of();
    }
    Set<Event> events = check.events();
    return switch (stage.checks) {
      case WRITE ->
          events.contains(Event.WRITE)
              ? List.of(new CheckJob(check, Event.WRITE, files))
              : List.of();
      case LANDED -> notYetRun(check, files, file -> work.wasChecked(file, Event.WRITE), work);
      case LANDED_AND_STOP -> atStop(check, trusted, files, work);
      case ALL_BUT_STOP ->
          events.contains(Event.PRE_COMMIT)
              ? List.of(new CheckJob(check, Event.PRE_COMMIT, files))
              : perFile(check, files);
    };
  }

  /** Nobody waits in mid-work for a program whose findings would all wait for the stop. */
  private static boolean waitsWhole(Check check, TrustedPolicy trusted) {
    return check.deferral().everything()
        && switch (check.method()) {
          case Method.Forbid _ -> false;
          case Method.Uses _ -> true;
          case Method.Shell shell -> !trusted.inputsOf(shell).quick();
        };
  }

  /**
   * What `uses` and `forbid` find also depends on the turn's other files, since code may be pasted
   * and the cut taken back. A command that opens $IRONLINT_FILE saw the old content before the
   * write. One with `output` may have something to list.
   */
  private static List<CheckJob> atStop(
      Check check, TrustedPolicy trusted, List<ChangedFile> files, EarlierWork work) {
    List<CheckJob> jobs = new ArrayList<>();
    if (check.method() instanceof Method.Shell shell) {
      boolean again =
          shell.output() != null
              || trusted.inputsOf(shell).namesRealFile()
              || waitsWhole(check, trusted);
      jobs.addAll(
          notYetRun(
              check,
              files,
              file ->
                  !again && work.wasChecked(file, Event.WRITE) && work.creditors(file).isEmpty(),
              work));
    } else if (!check.events().contains(Event.STOP)) {
      jobs.addAll(perFile(check, files));
    }
    if (check.events().contains(Event.STOP)) {
      jobs.add(new CheckJob(check, Event.STOP, files));
    }
    return jobs;
  }

  private static List<CheckJob> notYetRun(
      Check check, List<ChangedFile> files, Predicate<Path> judged, EarlierWork work) {
    List<ChangedFile> fresh = new ArrayList<>();
    List<ChangedFile> awaitingFollowUp = new ArrayList<>();
    for (ChangedFile file : files) {
      if (!judged.test(file.path())) {
        fresh.add(file);
      } else if (!work.wasChecked(file.path(), Event.AFTER_WRITE)) {
        awaitingFollowUp.add(file);
      }
    }
    List<CheckJob> jobs = new ArrayList<>(perFile(check, fresh));
    if (check.events().contains(Event.AFTER_WRITE)) {
      jobs.add(
          new CheckJob(
              check,
              Event.AFTER_WRITE,
              awaitingFollowUp,
              check.events().contains(Event.WRITE),
              false));
    }
    return jobs;
  }

  /** A linter's run after the write covers its run before; a command may tell the two apart. */
  private static List<CheckJob> perFile(Check check, List<ChangedFile> files) {
    boolean after = check.events().contains(Event.AFTER_WRITE);
    List<CheckJob> jobs = new ArrayList<>();
    if (check.events().contains(Event.WRITE)
        && (!after || check.method() instanceof Method.Shell)) {
      jobs.add(new CheckJob(check, Event.WRITE, files));
    }
    if (after) {
      jobs.add(new CheckJob(check, Event.AFTER_WRITE, files));
    }
    return jobs;
  }

  /** Only a program that takes a set hears of deletions. */
  private static CheckJob withoutDeletions(CheckJob job) {
    return job.event().takesSet() && !(job.check().method() instanceof Method.Forbid)
        ? job
        : job.with(job.subjects().stream().filter(file -> !file.isDeletion()).toList());
  }

  /** A file that moves into a check's scope is new to that check, with all that it holds. */
  private static ChangedFile asSeenBy(Check check, ChangedFile file, Path root) {
    Path former = file.movedFrom();
    return former == null
            || (former.startsWith(root) && covers(check, RealPaths.relative(root, former)))
        ? file
        : file.measuredAgainst(Content.ABSENT);
  }
}
