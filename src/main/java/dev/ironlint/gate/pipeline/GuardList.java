package dev.ironlint.gate.pipeline;

import dev.ironlint.guard.Guard;
import dev.ironlint.guard.config.LintConfigGuard;
import dev.ironlint.guard.protect.ProtectGuard;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.guard.tests.TestGuard;
import dev.ironlint.guard.verdicts.VerdictGuard;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Policy;
import java.util.List;
import java.util.stream.Stream;

/** The built-in guards. A new one needs a line here, and nothing else in the gate. */
public final class GuardList {
  private GuardList() {}

  public static List<Guard> of(Policy policy, Invocation invocation) {
    return Stream.<Guard>of(
            new SelfProtection(invocation),
            new ProtectGuard(policy),
            Excluding.around(new LintConfigGuard(policy, invocation), policy),
            Excluding.around(new SuppressionGuard(policy), policy),
            Excluding.around(new TestGuard(policy.guards().tests()), policy),
            Excluding.around(new VerdictGuard(policy), policy))
        .filter(guard -> policy.profile().guards().test(guard.id()))
        .toList();
  }
}
