package dev.ironlint.linter.run;

import dev.ironlint.verdict.Outcome;

/** A linter gave no verdict. */
public final class LinterFailure extends RuntimeException {
  public static final String NOT_FOUND = "not_found";
  public static final String NO_CONFIG = "no_config";
  public static final String TIMEOUT = "timeout";
  public static final String FAILED = "linter_failed";

  private static final long serialVersionUID = 1L;

  private final String reason;

  public LinterFailure(String reason, String detail) {
    super(detail, null, false, false);
    this.reason = reason;
  }

  public boolean is(String kind) {
    return reason.equals(kind);
  }

  Outcome.Broken outcome() {
    return new Outcome.Broken(null, reason, String.valueOf(getMessage()));
  }
}
