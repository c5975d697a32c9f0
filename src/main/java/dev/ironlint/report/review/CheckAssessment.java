package dev.ironlint.report.review;

import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.report.history.CheckHistory;
import dev.ironlint.report.history.Tally;
import dev.ironlint.report.history.Times;
import dev.ironlint.report.layout.Figures;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges one check by its history.
 *
 * @param declared its entry in the policy, or null if there is no policy to go by
 */
record CheckAssessment(CheckHistory history, @Nullable Check declared) {
  private static final double BROKEN_SHARE = 0.1;
  private static final int RUNS_TO_CALL_NOISY = 10;
  private static final double NOISY_SHARE = 0.3;
  private static final int RETRIES_TO_CALL_NOISY = 5;
  private static final Duration SLOW_EDIT = Duration.ofSeconds(1);
  private static final Duration SLOW_SET = Duration.ofSeconds(60);
  private static final int RUNS_FOR_A_95TH = 20;
  private static final int RUNS_TO_CALL_DEAD = 50;

  Stream<Concern> concerns(Predicate<Check> coversAFile) {
    return Stream.of(broken(), noisy(), slow(), neverRan(coversAFile), neverFired())
        .flatMap(Optional::stream);
  }

  private Optional<Concern> broken() {
    Tally tally = history.tally();
    boolean broken = history.lastRunErred() || tally.errors() >= BROKEN_SHARE * tally.runs();
    if (!broken || history.lastError().isEmpty()) {
      return Optional.empty();
    }
    String reason = Objects.requireNonNullElse(history.lastError().get().reason(), "unknown");
    String remedy =
        switch (reason) {
          case "not_found" -> "Install what it runs, or put that on the agent's PATH.";
          case "not_executable" -> "Make its script executable with `chmod +x`.";
          case "timeout" ->
              "Raise its `timeout_secs`"
                  + (runsOnEdits() ? ", or move it to `on: [stop, pre-commit]`." : ".");
          default -> "Run `ironlint check --check " + history.id() + "` and mend what it says.";
        };
    return concern(
        Concern.Kind.BROKEN,
        "Could not run " + share(tally.errors(), tally.runs()) + " times (" + reason + ").",
        remedy);
  }

  private Optional<Concern> noisy() {
    Tally tally = history.tally();
    long failed = history.retries() - history.retriesPassed();
    if (history.retries() >= RETRIES_TO_CALL_NOISY && failed > history.retriesPassed()) {
      return concern(
          Concern.Kind.NOISY,
          "The agent's next try was blocked again " + share(failed, history.retries()) + " times.",
          (declared == null || declared.message() == null
                  ? "Say in its `message` what to do instead."
                  : "Make its `message` clearer about what to do instead.")
              + (countsOldCode() ? " If it blocks on old code, set `baseline: true`." : ""));
    }
    if (tally.runs() >= RUNS_TO_CALL_NOISY && tally.blockRate() >= NOISY_SHARE) {
      return concern(
          Concern.Kind.NOISY,
          "Blocked " + share(tally.blocks(), tally.runs()) + " runs.",
          "Narrow it with `exclude`"
              + (countsOldCode() ? " or `baseline: true`" : "")
              + ", or put the rule in the agent's instructions.");
    }
    return Optional.empty();
  }

  private Optional<Concern> slow() {
    String forEdits =
        "Move it to `on: [stop, pre-commit]`"
            + (isCommand() ? ", or use `forbid` or `uses` in place of a command." : ".");
    String forSets =
        isCommand()
            ? (takesItsFiles()
                ? "Turn on its tool's cache, or narrow its `files`."
                : "Have it look only at the files in \"$@\", or turn on its tool's cache.")
            : "Narrow its `files`"
                + (runsOnlyAtCommits() ? "." : ", or run it only `on: [pre-commit]`.");
    return slow(history.editTimes(), SLOW_EDIT, "edits", forEdits)
        .filter(_ -> runsOnEdits())
        .or(() -> slow(history.times(), SLOW_SET, "runs", forSets));
  }

  /** Of a few runs the 95th percentile is just the slowest, which is often a cold start. */
  private Optional<Concern> slow(Times times, Duration limit, String what, String remedy) {
    boolean few = times.runs() < RUNS_FOR_A_95TH;
    Duration time = times.percentile(few ? 50 : 95).orElse(Duration.ZERO);
    if (time.compareTo(limit) < 0) {
      return Optional.empty();
    }
    String share = (few ? "half" : "5%") + " of the " + what;
    return concern(
        Concern.Kind.SLOW, "Took " + Figures.time(time) + " or more on " + share + ".", remedy);
  }

  private Optional<Concern> neverRan(Predicate<Check> coversAFile) {
    if (declared == null || history.tally().runs() > 0) {
      return Optional.empty();
    }
    if (!coversAFile.test(declared)) {
      return concern(
          Concern.Kind.DEAD,
          "Never ran, and matches no file in the project.",
          "Correct its `files` and `exclude`, or remove it.");
    }
    return concern(
        Concern.Kind.DEAD,
        "Never ran, though it matches files.",
        "If those files were changed, run `ironlint doctor` to see whether the hooks are in place.");
  }

  /** A known linter can fire, and `ironlint test` shows it of a check with examples. */
  private Optional<Concern> neverFired() {
    Tally tally = history.tally();
    boolean proven =
        declared != null
            && (declared.method() instanceof Method.Uses || !declared.examples().block().isEmpty());
    if (proven || tally.passes() < RUNS_TO_CALL_DEAD || tally.blocks() + tally.deferred() > 0) {
      return Optional.empty();
    }
    return concern(
        Concern.Kind.DEAD,
        "Never blocked in " + Figures.count(tally.runs(), "run") + ".",
        "Give it `examples` to block, and run `ironlint test` to see that it can.");
  }

  private boolean isCommand() {
    return declared == null || declared.method() instanceof Method.Shell;
  }

  private boolean takesItsFiles() {
    return declared != null
        && declared.method() instanceof Method.Shell shell
        && shell.steps().stream().anyMatch(step -> step.command().contains("$@"));
  }

  private boolean runsOnlyAtCommits() {
    return declared != null && declared.events().stream().allMatch(Event.PRE_COMMIT::equals);
  }

  private boolean countsOldCode() {
    return isCommand() && (declared == null || !declared.baseline());
  }

  private boolean runsOnEdits() {
    return declared == null || !declared.events().stream().allMatch(Event::takesSet);
  }

  private Optional<Concern> concern(Concern.Kind kind, String evidence, String remedy) {
    return Optional.of(new Concern(kind, history.id(), evidence, remedy));
  }

  private static String share(long part, long whole) {
    return Figures.number(part) + " of " + Figures.number(whole);
  }
}
