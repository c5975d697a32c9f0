package dev.ironlint.report.watch;

import dev.ironlint.gate.Activity;
import dev.ironlint.log.LogEntry;
import dev.ironlint.log.LogReader;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Policy;
import dev.ironlint.report.history.LogSummary;
import dev.ironlint.report.history.Newest;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.Policies;
import dev.ironlint.trust.PolicyStatus;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Keeps up with a project's log, policy and debts. */
final class Feed implements AutoCloseable {
  private static final int ENTRIES_KEPT = 10_000;

  private final Path root;
  private final Policies policies;
  private final Invocation invocation;
  private final LogReader log;
  private final LogSummary history = new LogSummary();
  private final Newest<LogEntry> entries = new Newest<>(ENTRIES_KEPT);
  private Optional<Policy> policy = Optional.empty();
  private List<Activity.Owed> owed = List.of();
  private final Map<String, String> troubleBySource = new TreeMap<>();

  Feed(Path root, Policies policies, Invocation invocation) {
    this.root = root;
    this.policies = policies;
    this.invocation = invocation;
    log = new LogReader(root);
  }

  /** Cheap when nothing was added. Returns whether something was. */
  boolean readLog() {
    long before = entries.total();
    attempt("log", () -> log.read(((Consumer<LogEntry>) history::add).andThen(entries::add)));
    return entries.total() > before;
  }

  /** The policy and the debts can change without a line in the log. */
  void readPolicyAndDebts() {
    attempt("policy", this::readPolicy);
    attempt("debts", () -> owed = Activity.owed(root, invocation.environment()));
  }

  WatchData snapshot() {
    return new WatchData(
        root, entries.items(), history, policy, owed, List.copyOf(troubleBySource.values()));
  }

  @Override
  public void close() {
    log.close();
  }

  /** While the policy does not load, its last version that did stays on show. */
  private void readPolicy() {
    Path file = root.resolve(Policy.FILE_NAME);
    if (!Files.exists(file)) {
      throw new Problem("there is no " + Policy.FILE_NAME + " here. Run `ironlint init`.");
    }
    policy = Optional.of(policies.load(file, invocation));
    if (policies.statusOf(file, invocation) instanceof PolicyStatus.Unusable unusable) {
      throw new Problem(unusable.reason());
    }
  }

  /** The view carries on through any trouble, with a banner. */
  private void attempt(String source, Runnable reading) {
    try {
      reading.run();
      troubleBySource.remove(source);
    } catch (Problem problem) {
      troubleBySource.put(source, Problem.describe(problem).replace(root + File.separator, ""));
    }
  }
}
