package dev.ironlint.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.policy.Check;
import dev.ironlint.text.Problem;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds the outcomes that all kinds of check share. */
final class Outcomes {
  static final int MAX_MESSAGE_BYTES = 64 << 10;
  static final String CUT = "\n[output cut at 64 KiB]";

  private static final int MAX_LISTED = 30;

  private Outcomes() {}

  /** A file that cannot be read is one check that could not run, and not the end of a sweep. */
  static Result timed(Check check, @Nullable Path file, Supplier<Outcome> run) {
    long start = System.nanoTime();
    Outcome outcome;
    try {
      outcome = run.get();
    } catch (Problem e) {
      outcome = new Outcome.Broken(null, "unreadable", Problem.describe(e));
    }
    return new Result(check.id(), file, outcome, Duration.ofNanos(System.nanoTime() - start));
  }

  /** Sorts new findings into those that refuse, those that can wait, and warnings. */
  static Outcome of(Check check, List<Finding> findings, RunContext context) {
    if (findings.isEmpty()) {
      return Outcome.Passed.CLEAN;
    }
    List<Finding> failing = findings.stream().filter(Finding::fails).toList();
    if (failing.isEmpty()) {
      return findings.stream().anyMatch(Finding::grown)
          ? new Outcome.Listed(findings.getLast().line(), list(findings, context.root()))
          : new Outcome.Passed(findings);
    }
    List<Finding> urgent =
        context.midWork()
            ? failing.stream().filter(finding -> !check.deferral().covers(finding.rule())).toList()
            : failing;
    return urgent.isEmpty()
        ? new Outcome.Deferred(list(failing, context.root()), failing)
        : new Outcome.Blocked(null, withAdvice(list(urgent, context.root()), check), urgent);
  }

  static String withAdvice(String message, Check check) {
    String advice = check.message();
    return advice == null || message.contains(advice.strip())
        ? message
        : message + "\n" + advice.strip();
  }

  static String capped(String message, boolean alreadyCut) {
    byte[] bytes = message.getBytes(UTF_8);
    return alreadyCut || bytes.length > MAX_MESSAGE_BYTES
        ? new String(bytes, 0, Math.min(bytes.length, MAX_MESSAGE_BYTES - CUT.length() - 3), UTF_8)
            + CUT
        : message;
  }

  private static String list(List<Finding> findings, Path root) {
    String listed =
        findings.stream()
            .limit(MAX_LISTED)
            .map(finding -> finding.describe(root))
            .collect(Collectors.joining("\n"));
    int more = findings.size() - MAX_LISTED;
    return capped(more > 0 ? listed + "\n... and " + more + " more" : listed, false);
  }
}
