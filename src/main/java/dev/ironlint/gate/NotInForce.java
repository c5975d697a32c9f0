package dev.ironlint.gate;

import dev.ironlint.text.Problem;
import dev.ironlint.trust.Standing;
import dev.ironlint.trust.TrustedPolicy;

/** A person's check met a policy that is untrusted, invalid or gone. */
public final class NotInForce extends Problem {
  private static final long serialVersionUID = 1L;

  private final boolean wantsTrust;

  private NotInForce(Standing.Unusable standing) {
    super(standing.reason());
    wantsTrust = !(standing instanceof Standing.Invalid);
  }

  public static TrustedPolicy unlessTrusted(Standing standing) {
    return switch (standing) {
      case Standing.Trusted(TrustedPolicy trusted) -> trusted;
      case Standing.Unusable unusable -> throw new NotInForce(unusable);
    };
  }

  /** False if the policy does not even load. */
  public boolean wantsTrust() {
    return wantsTrust;
  }
}
