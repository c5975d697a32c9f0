package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.os.Invocation;

/** One command of the program. Picocli fills its fields, and then it runs once. */
interface Subcommand {
  /** Returns an {@link Exit} status. A thrown {@link Problem} is printed, and exits 1. */
  int run(Invocation invocation, Caches caches);

  /** Whether the caller asked for JSON, and so gets a failure as JSON on stdout too. */
  default boolean wantsJson() {
    return false;
  }
}
