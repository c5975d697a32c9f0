package dev.ironlint.linter;

import dev.ironlint.verdict.Outcome;

/** A linter gave no verdict. */
final class LinterFailure extends RuntimeException {
  static final String NOT_FOUND = "not_found";
  static final String NO_CONFIG = "no_config";
  static final String TIMEOUT = "timeout";
  static final String FAILED = "linter_failed";

  private static final long serialVersionUID = 1L;

  private final String reason;

  LinterFailure(String reason, String detail) {
    super(detail, null, false, false);
    this.reason = reason;
  }

  boolean is(String kind) {
    return reason.equals(kind);
  }

  Outcome.Broken outcome() {
    return new Outcome.Broken(null, reason, String.valueOf(getMessage()));
  }
}
