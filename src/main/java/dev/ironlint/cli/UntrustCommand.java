package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Printable;
import dev.ironlint.trust.Policies;
import dev.ironlint.trust.PolicyStatus;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Withdraw the approval of a policy, also of one that is gone.")
final class UntrustCommand implements Subcommand {
  @Mixin private final ConfigOption config = new ConfigOption();

  @Override
  public int run(Invocation invocation, Caches caches) {
    Policies policies = caches.policies();
    Path file =
        config.find(
            RealPaths.of(invocation.directory()),
            invocation,
            place -> ConfigOption.isTaken(place) || isMissed(place, policies, invocation));
    Policies.Withdrawal withdrawal = policies.withdraw(file, invocation);
    withdrawal.backup().ifPresent(backup -> TrustCommand.reportBackup(backup, invocation));
    invocation
        .out()
        .println(
            Printable.line(
                (withdrawal.wasApproved() ? "untrusted: " : "was not trusted: ") + file));
    withdrawal
        .followed()
        .ifPresent(ref -> invocation.out().println("no longer following " + ref.shortName()));
    return Exit.OK;
  }

  /** Unless it is named, a policy that is rightly gone must not hide the one that governs here. */
  private boolean isMissed(Path place, Policies policies, Invocation invocation) {
    return policies.everApproved(place, invocation)
        && (config.isGiven()
            || !(policies.statusOf(place, invocation) instanceof PolicyStatus.Invalid));
  }
}
