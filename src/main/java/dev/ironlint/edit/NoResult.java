package dev.ironlint.edit;

import dev.ironlint.change.Rebuilt;

/** Ends a rebuild that will not yield bytes, from however deep in an agent's rules. */
final class NoResult extends Exception {
  private static final long serialVersionUID = 1L;

  private final String reason;
  private final boolean certain;

  private NoResult(String reason, boolean certain) {
    super(reason, null, false, false);
    this.reason = reason;
    this.certain = certain;
  }

  /** The agent's tool is known to turn this call down. */
  static NoResult rejected(String reason) {
    return new NoResult(reason, true);
  }

  /** The agent's tool may write something. */
  static NoResult unknown(String reason) {
    return new NoResult(reason, false);
  }

  String reason() {
    return reason;
  }

  Rebuilt outcome() {
    return certain ? new Rebuilt.Rejected(reason) : new Rebuilt.Unknown(reason);
  }
}
