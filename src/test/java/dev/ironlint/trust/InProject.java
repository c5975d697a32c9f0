package dev.ironlint.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A sandbox, and one long-lived {@link Policies} whose every answer is compared with a new one's.
 */
abstract class InProject extends InSandbox {
  static final String POLICY = "checks: {c: {files: '*', run: 'true'}}\n";
  static final String OTHER = POLICY.replace("'*'", "'?'");

  final Policies policies = new Policies(Map.of());

  Optional<PolicyStatus> governing(String directory) {
    Path path = box.project.resolve(directory).normalize();
    Optional<PolicyStatus> warm = policies.governing(path, box.invocation());
    Optional<PolicyStatus> cold = new Policies(Map.of()).governing(path, box.invocation());
    assertThat(warm.map(InProject::summary)).isEqualTo(cold.map(InProject::summary));
    return warm;
  }

  /** The name of the standing's kind, or "None". */
  String kind(String directory) {
    return governing(directory).map(status -> status.getClass().getSimpleName()).orElse("None");
  }

  String kind() {
    return kind(".");
  }

  PolicyStatus.Unusable unusable() {
    return (PolicyStatus.Unusable) governing(".").orElseThrow();
  }

  TrustedPolicy trusted() {
    return ((PolicyStatus.Trusted) governing(".").orElseThrow()).trusted();
  }

  Result trust(String directory) {
    Result result = box.run("trust", "--config", directory + "/.ironlint.yml");
    assertThat(result.status()).as(result.all()).isZero();
    return result;
  }

  Path approvalFile() {
    return policies.approvalFile(box.project.resolve(".ironlint.yml"), box.invocation());
  }

  static String running(String command) {
    return "checks:\n  c:\n    files: '*'\n    run: |\n      " + command + "\n";
  }

  private static Object summary(PolicyStatus status) {
    return status instanceof PolicyStatus.Trusted(TrustedPolicy trusted)
        ? List.of(trusted.policy(), trusted.scripts(), trusted.sources())
        : status;
  }
}
