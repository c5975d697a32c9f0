package dev.ironlint.report.review;

import dev.ironlint.git.ProjectFiles;
import dev.ironlint.log.LogReader;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Policy;
import dev.ironlint.report.PrintableJson;
import dev.ironlint.report.history.CheckHistory;
import dev.ironlint.report.history.LogSummary;
import dev.ironlint.report.layout.Figures;
import dev.ironlint.report.layout.Line;
import dev.ironlint.report.layout.Palette;
import dev.ironlint.report.layout.Width;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.Policies;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a project's log says about its checks and guards. */
public final class Review {
  final Path root;
  final @Nullable Instant since;
  final LogSummary history = new LogSummary();
  final List<CheckHistory> checks;
  final List<Concern> concerns;

  /** What makes the review less than complete. */
  final List<String> caveats = new ArrayList<>();

  private final Invocation invocation;
  private final Optional<Policy> policy;
  private @Nullable List<String> files;

  /** Reads the log from a time on, or all of it. */
  public Review(Path root, @Nullable Instant since, Policies policies, Invocation invocation) {
    this.root = root;
    this.since = since;
    this.invocation = invocation;
    readLog();
    policy = loadPolicy(policies);
    checks = history.checks(policy);
    concerns = diagnose();
  }

  public void printJson() {
    invocation.out().print(PrintableJson.of(ReviewJson.of(this)));
  }

  public void printText(ZoneId zone) {
    Palette palette = Palette.forOut(invocation);
    for (Line line : new ReviewText(this, zone, Width.ofOut(invocation)).lines()) {
      invocation.out().println(line.paint(palette).stripTrailing());
    }
  }

  /** Whether the log knows a check that the policy no longer has. */
  boolean wasRemoved(CheckHistory check) {
    return policy.isPresent() && declared(check) == null;
  }

  private void readLog() {
    try (LogReader log = new LogReader(root)) {
      log.readToEnd(
          entry -> {
            if (since == null || !entry.time().isBefore(since)) {
              history.add(entry);
            }
          });
      if (log.unreadable() > 0) {
        caveats.add(
            "Left out "
                + Figures.count(log.unreadable(), "line")
                + " of the log: cut short, or written by a later version.");
      }
    }
  }

  private Optional<Policy> loadPolicy(Policies policies) {
    Path file = root.resolve(Policy.FILE_NAME);
    String without = "Checks that never ran are not named, as ";
    if (!Files.exists(file)) {
      caveats.add(without + "there is no " + Policy.FILE_NAME + " here.");
      return Optional.empty();
    }
    try {
      return Optional.of(policies.load(file, invocation));
    } catch (Problem invalid) {
      caveats.add(without + "the policy does not load: " + invalid.getMessage());
      return Optional.empty();
    }
  }

  private List<Concern> diagnose() {
    // Until some check has run, one that has not is no sign of anything.
    if (history.totals().runs() == 0) {
      return List.of();
    }
    return checks.stream()
        .filter(check -> !wasRemoved(check))
        .flatMap(check -> new CheckAssessment(check, declared(check)).concerns(this::coversAFile))
        .sorted(Comparator.comparing(Concern::kind))
        .toList();
  }

  private @Nullable Check declared(CheckHistory check) {
    return policy.flatMap(check::declaredIn).orElse(null);
  }

  private boolean coversAFile(Check check) {
    if (files == null) {
      files = ProjectFiles.below(root, invocation);
    }
    return files.stream().anyMatch(check.scope()::covers);
  }
}
