package dev.ironlint.gate.message;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.log.LogEntry;
import dev.ironlint.os.Environment;
import dev.ironlint.policy.Event;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns one policy's verdict into log entries. */
public record LogEntries(PolicyVerdict verdict, LogEntry.@Nullable Actor actor, Excerpts excerpts) {
  public LogEntries(
      PolicyVerdict verdict, LogEntry.@Nullable Actor actor, Environment environment) {
    this(verdict, actor, new Excerpts(verdict, environment));
  }

  /** Above this, a run's passes are summed, or a sweep would fill the log. */
  private static final int MAX_FILES_LISTED = 100;

  /**
   * A hook's verdict. A file that a guard refuses is not logged as a pass, whatever the checks made
   * of it. After a write, only the files are logged that a check looked at.
   */
  public List<LogEntry> ofHook(Event event) {
    List<LogEntry> entries = new ArrayList<>();
    Set<Path> refused = new HashSet<>();
    List<Result> checks = new ArrayList<>();
    for (Result result : verdict.results()) {
      if (result.source() instanceof Source.Check) {
        if (!(refused.contains(result.file()) && result.outcome() instanceof Outcome.Passed)) {
          checks.add(result);
        }
      } else if (result.outcome() instanceof Outcome.Blocked
          || (event == Event.STOP && result.outcome() instanceof Outcome.Deferred)) {
        Optional.ofNullable(result.file()).ifPresent(refused::add);
        entries.add(
            new LogEntry.GuardRefusal(
                Instant.now(),
                actor,
                result.check(),
                result.file() == null ? null : name(result.file()),
                excerpts.of(result)));
      }
    }
    List<ChangedFile> files =
        verdict.files().stream()
            .filter(file -> !refused.contains(file.path()) && !file.isDeletion())
            .toList();
    entries.addAll(checked(event, files, checks));
    return entries;
  }

  /** One entry for each file, and one for the checks that ran on the whole set. */
  public List<LogEntry> checked(Event event, List<ChangedFile> files, List<Result> results) {
    boolean listed = files.size() <= MAX_FILES_LISTED;
    Map<Path, List<LogEntry.Run>> byFile = new LinkedHashMap<>();
    Map<String, LogEntry.Run> passes = new LinkedHashMap<>();
    List<LogEntry.Run> onSet = new ArrayList<>();
    if (listed && (event == Event.WRITE || (actor == null && !event.takesSet()))) {
      files.forEach(file -> byFile.put(file.path(), new ArrayList<>()));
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

  public List<LogEntry> listed(List<Result> results) {
    List<LogEntry> entries = new ArrayList<>();
    for (Result result : results) {
      if (result.outcome() instanceof Outcome.Listed listed) {
        String file = verdict.nameOf(result.file());
        entries.add(
            result.source().equals(new Source.Guard(SuppressionGuard.NAME))
                ? new LogEntry.SuppressionAccepted(
                    Instant.now(), actor, file, listed.line(), excerpts.of(result))
                : new LogEntry.ChangeListed(
                    Instant.now(),
                    actor,
                    result.check(),
                    file,
                    listed.line(),
                    excerpts.of(result)));
      }
    }
    return entries;
  }

  /** What still fails when the agent is let go. */
  public List<LogEntry> gaveUp() {
    return verdict.results().stream()
        .filter(
            result ->
                result.outcome() instanceof Outcome.Blocked
                    || result.outcome() instanceof Outcome.Deferred)
        .limit(MAX_FILES_LISTED)
        .<LogEntry>map(
            result ->
                new LogEntry.GaveUp(
                    Instant.now(),
                    actor,
                    result.check(),
                    verdict.nameOf(result.file()),
                    excerpts.of(result)))
        .toList();
  }

  private String name(Path file) {
    return verdict.nameOf(file);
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
            excerpts.of(result),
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
