package dev.ironlint.gate;

import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.log.LogEntry;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what happened under one policy into log entries, with secrets masked. */
record LogEntries(Policy policy, LogEntry.@Nullable Actor actor, Environment environment) {
  private static final int EXCERPT_CHARS = 400;
  private static final int SEARCHED_CHARS = 8192;
  private static final int MIN_SECRET_CHARS = 4;
  private static final String MASK = "[masked]";

  /** Above this, a run's passes are summed, or a sweep would fill the log. */
  private static final int MAX_FILES_LISTED = 100;

  /** One entry for each file, and one for the checks that ran on the whole set. */
  List<LogEntry> checked(Event event, List<Path> files, List<Result> results) {
    boolean listed = files.size() <= MAX_FILES_LISTED;
    Map<Path, List<LogEntry.Run>> byFile = new LinkedHashMap<>();
    Map<String, LogEntry.Run> passes = new LinkedHashMap<>();
    List<LogEntry.Run> onSet = new ArrayList<>();
    if (listed && !event.takesSet()) {
      files.forEach(file -> byFile.put(file, new ArrayList<>()));
    }
    for (Result result : results) {
      if (result.outcome() instanceof Outcome.Skipped
          && !result.outcome().equals(Outcome.Skipped.DISABLED)) {
        continue;
      }
      if (result.file() == null) {
        onSet.add(run(result));
      } else if (!listed && result.outcome() instanceof Outcome.Passed) {
        passes.merge(result.check(), run(result), LogEntries::sum);
      } else if (byFile.size() < MAX_FILES_LISTED || byFile.containsKey(result.file())) {
        byFile.computeIfAbsent(result.file(), _ -> new ArrayList<>()).add(run(result));
      } else {
        LogEntry.Run bare = bare(result);
        passes.merge(result.check() + "\0" + bare.status(), bare, LogEntries::sum);
      }
    }
    onSet.addAll(passes.values());
    List<LogEntry> entries = new ArrayList<>();
    byFile.forEach((file, runs) -> entries.add(entry(event, name(file), 0, runs)));
    if (!onSet.isEmpty()) {
      entries.add(entry(event, null, files.size(), onSet));
    }
    return entries;
  }

  LogEntry refusal(String guard, @Nullable Path file, String message) {
    return new LogEntry.GuardRefusal(
        Instant.now(), actor, guard, file == null ? null : name(file), excerpt(message));
  }

  LogEntry accepted(SuppressionGuard.Accepted suppression) {
    return new LogEntry.SuppressionAccepted(
        Instant.now(),
        actor,
        name(suppression.file()),
        suppression.line(),
        excerpt(suppression.comment()));
  }

  /**
   * Any check may print a line that holds what another forbids, or a variable that it was passed.
   */
  String excerpt(String message) {
    String text = Printable.shortened(message, SEARCHED_CHARS);
    for (Check check : policy.checks()) {
      if (check.method() instanceof Method.Forbid forbid) {
        text = forbid.pattern().matcher(text).replaceAll(MASK);
      }
      for (String variable : check.passedVariables()) {
        String value = environment.get(variable).orElse("");
        text = value.length() < MIN_SECRET_CHARS ? text : text.replace(value, MASK);
      }
    }
    return Printable.shortened(text, EXCERPT_CHARS);
  }

  String name(Path file) {
    return RealPaths.relative(policy.root(), file);
  }

  private LogEntry entry(Event event, @Nullable String file, int setSize, List<LogEntry.Run> runs) {
    // Checks run side by side, so the slowest is the wait.
    Duration elapsed =
        runs.stream()
            .map(LogEntry.Run::elapsed)
            .max(Comparator.naturalOrder())
            .orElse(Duration.ZERO);
    return new LogEntry.Checked(Instant.now(), actor, event.id(), file, setSize, elapsed, runs);
  }

  private LogEntry.Run run(Result result) {
    String message = result.outcome().text();
    LogEntry.Run bare = bare(result);
    return message.isEmpty()
        ? bare
        : new LogEntry.Run(
            bare.check(),
            bare.step(),
            bare.status(),
            bare.elapsed(),
            bare.reason(),
            excerpt(message),
            1);
  }

  private static LogEntry.Run bare(Result result) {
    String check = result.check();
    Duration elapsed = result.elapsed();
    return switch (result.outcome()) {
      case Outcome.Passed _, Outcome.Listed _ ->
          new LogEntry.Run(check, null, LogEntry.PASS, elapsed, null, null, 1);
      case Outcome.Deferred _ ->
          new LogEntry.Run(check, null, LogEntry.DEFERRED, elapsed, null, null, 1);
      case Outcome.Skipped(String why) ->
          new LogEntry.Run(check, null, LogEntry.SKIPPED, elapsed, why, null, 1);
      case Outcome.Blocked blocked ->
          new LogEntry.Run(check, blocked.step(), LogEntry.BLOCK, elapsed, null, null, 1);
      case Outcome.Broken broken ->
          new LogEntry.Run(check, broken.step(), LogEntry.ERROR, elapsed, broken.reason(), null, 1);
    };
  }

  private static LogEntry.Run sum(LogEntry.Run one, LogEntry.Run other) {
    return new LogEntry.Run(
        one.check(),
        null,
        one.status(),
        one.elapsed().plus(other.elapsed()),
        one.reason(),
        null,
        one.count() + other.count());
  }
}
