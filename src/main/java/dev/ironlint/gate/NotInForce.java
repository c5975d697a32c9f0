package dev.ironlint.gate;

import dev.ironlint.text.Problem;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;

/** A person's check met a policy that is untrusted, invalid or gone. */
public final class NotInForce extends Problem {
  private static final long serialVersionUID = 1L;

  private final boolean wantsTrust;

  private NotInForce(PolicyStatus.Unusable standing) {
    super(standing.reason());
    wantsTrust = !(standing instanceof PolicyStatus.Invalid);
  }

  public static TrustedPolicy unlessTrusted(PolicyStatus standing) {
    return switch (standing) {
      case PolicyStatus.Trusted(TrustedPolicy trusted) -> trusted;
      case PolicyStatus.Unusable unusable -> throw new NotInForce(unusable);
    };
  }

  /** False if the policy does not even load. */
  public boolean wantsTrust() {
    return wantsTrust;
  }
}
