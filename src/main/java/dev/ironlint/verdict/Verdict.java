package dev.ironlint.verdict;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The results of one run of a policy, by file and then by check id. */
public record Verdict(List<Result> results, Duration elapsed) {
  public enum Status {
    PASS,
    BLOCK,
    INTERNAL_ERROR;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A block outranks a check that could not run. */
  public Status status() {
    if (any(Outcome.Blocked.class)) {
      return Status.BLOCK;
    }
    return any(Outcome.Broken.class) ? Status.INTERNAL_ERROR : Status.PASS;
  }

  public boolean ranNothing() {
    return results.stream().allMatch(result -> result.outcome() instanceof Outcome.Skipped);
  }

  private boolean any(Class<? extends Outcome> kind) {
    return results.stream().anyMatch(result -> kind.isInstance(result.outcome()));
  }
}
