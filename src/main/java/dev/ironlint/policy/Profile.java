package dev.ironlint.policy;

import java.util.Set;
import java.util.function.Predicate;

/**
 * What a policy does besides running its checks. Projects share one profile, and a built-in policy
 * has its own.
 *
 * @param name keeps the state of two IronLint hooks on one session apart
 * @param guards tells by its id whether a guard runs
 * @param guardsOnlyOxlint whether other linters' configs are let be
 * @param keepsDebts whether what landed holds the stop and the commit, and is logged
 * @param obeysDirectives whether `ironlint-disable:` switches a check off
 * @param refusedErrors the reasons for "could not check" that refuse, whatever a check says
 */
public record Profile(
    String name,
    Predicate<String> guards,
    boolean guardsOnlyOxlint,
    boolean keepsDebts,
    boolean obeysDirectives,
    Set<String> refusedErrors,
    Wording wording) {
  /** Whose sentences frame a refusal. */
  public enum Wording {
    IRONLINT,
    OXLINT_GUARD
  }

  public static final Profile PROJECT =
      new Profile("policy", _ -> true, false, true, true, Set.of(), Wording.IRONLINT);
}
