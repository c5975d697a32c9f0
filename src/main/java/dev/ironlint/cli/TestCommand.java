package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.gate.ExampleRun;
import dev.ironlint.gate.NotInForce;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Check;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Run each check on its examples, and fail if one does not block or pass as stated.")
final class TestCommand implements Subcommand {
  @Mixin private final ConfigOption config = new ConfigOption();

  @Option(
      names = "--check",
      paramLabel = "ID",
      description = "Test only this check. May be repeated.")
  private List<String> only = new ArrayList<>();

  @Override
  public int run(Invocation invocation, Caches caches) {
    TrustedPolicy trusted;
    try {
      trusted =
          NotInForce.unlessTrusted(caches.policies().statusOf(config.find(invocation), invocation));
    } catch (NotInForce e) {
      return Cli.fail(invocation, false, Problem.describe(e), Exit.of(e));
    }
    List<Check> checks =
        trusted.policy().checks().stream()
            .filter(check -> only.isEmpty() || only.contains(check.id()))
            .toList();
    for (String id : only) {
      if (checks.stream().noneMatch(check -> check.id().equals(id))) {
        throw new Problem(
            "unknown check "
                + Printable.line(id)
                + ". `ironlint show-resolved-config` lists them.");
      }
    }
    int held = 0;
    int failed = 0;
    for (Check check : checks) {
      List<ExampleRun> runs = ExampleRun.of(check, trusted, caches, invocation);
      List<ExampleRun> wrong = runs.stream().filter(run -> !run.holds()).toList();
      String word = runs.isEmpty() ? "none" : wrong.isEmpty() ? "ok  " : "FAIL";
      invocation
          .out()
          .println(
              word
                  + "  "
                  + Printable.line(check.id())
                  + (runs.isEmpty() ? " has no examples" : ""));
      wrong.forEach(run -> invocation.out().print(describe(run).indent(6)));
      held += runs.size() - wrong.size();
      failed += wrong.size();
    }
    invocation.out().println(held + " example(s) as stated, " + failed + " not");
    return failed == 0 ? Exit.OK : Exit.BLOCKED;
  }

  private static String describe(ExampleRun run) {
    String happened =
        switch (run.outcome()) {
          case Outcome.Blocked _ -> "was blocked";
          case Outcome.Broken _ -> "could not be checked";
          default -> "passed";
        };
    return (run.mustBlock() ? "block" : "pass")
        + " example "
        + run.number()
        + " "
        + happened
        + ": "
        + Printable.line(Printable.shortened(run.content(), 60))
        + "\n"
        + Printable.block(run.outcome().text()).indent(2).stripTrailing();
  }
}
