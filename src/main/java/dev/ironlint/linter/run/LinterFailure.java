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
  private final String symptom;

  public LinterFailure(String reason, String detail) {
    this(reason, "", detail);
  }

  LinterFailure(String reason, String advice, String symptom) {
    super(advice + symptom, null, false, false);
    this.reason = reason;
    this.symptom = symptom;
  }

  /** What happened, without the guess at its cause. */
  public String symptom() {
    return symptom;
  }

  public boolean is(String kind) {
    return reason.equals(kind);
  }

  Outcome.Broken outcome() {
    return new Outcome.Broken(null, reason, String.valueOf(getMessage()));
  }
}
