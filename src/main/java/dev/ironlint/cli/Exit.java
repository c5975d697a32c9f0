package dev.ironlint.cli;

import dev.ironlint.gate.NotInForce;
import dev.ironlint.verdict.Verdict;

/** Every exit status of the program, but for those that an agent's hook contract sets. */
public final class Exit {
  public static final int OK = 0;

  /** A usage, policy or input problem. Never 2, which an agent reads as a refusal. */
  public static final int PROBLEM = 1;

  public static final int BLOCKED = 2;
  public static final int COULD_NOT_CHECK = 3;
  public static final int UNTRUSTED = 4;

  /** `init` could not do one of its steps. */
  public static final int SETUP_FAILED = 3;

  private Exit() {}

  static int of(NotInForce refusal) {
    return refusal.wantsTrust() ? UNTRUSTED : PROBLEM;
  }

  static int of(Verdict verdict) {
    return switch (verdict.status()) {
      case PASS -> OK;
      case BLOCK -> BLOCKED;
      case INTERNAL_ERROR -> COULD_NOT_CHECK;
    };
  }
}
