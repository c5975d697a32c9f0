package dev.ironlint.report.watch;

import dev.ironlint.gate.Activity;
import dev.ironlint.log.LogEntry;
import dev.ironlint.policy.Policy;
import dev.ironlint.report.history.CheckHistory;
import dev.ironlint.report.history.LogSummary;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that the screen can show at one moment.
 *
 * @param entries newest first
 * @param trouble why the policy or the log cannot be used
 */
record WatchData(
    Path root,
    List<LogEntry> entries,
    LogSummary history,
    Optional<Policy> policy,
    List<Activity.Owed> owed,
    List<String> trouble) {

  List<CheckHistory> checks() {
    return history.checks(policy);
  }

  /** The entries in which a check took part, or all if it is null. */
  List<LogEntry> entriesOf(@Nullable String check) {
    return check == null
        ? entries
        : entries.stream()
            .filter(
                entry ->
                    entry instanceof LogEntry.Checked line
                        && line.runs().stream().anyMatch(run -> run.check().equals(check)))
            .toList();
  }
}
