package dev.ironlint.check;

import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Check;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;

/** What all the checks of one run share. */
record Workplace(TrustedPolicy trusted, Conditions conditions, Invocation invocation) {
  Path root() {
    return conditions.root();
  }

  Duration timeout(Check check) {
    return check.timeout() != null
        ? check.timeout()
        : TimeoutVariable.read(invocation.environment()).orElse(trusted.policy().timeout());
  }

  /** The same run in a copy of the project. */
  Workplace movedTo(Path root) {
    Conditions moved =
        new Conditions(root, conditions.midWork(), false, conditions.variables(), Set.of());
    return new Workplace(trusted, moved, invocation);
  }
}
