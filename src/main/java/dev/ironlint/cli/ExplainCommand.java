package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.gate.pipeline.CheckPlan;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.policy.Scope;
import dev.ironlint.report.PrintableJson;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Show which checks cover a file. Nothing is run.")
final class ExplainCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = "The file, which need not exist.")
  private String name = "";

  @Mixin private final ConfigOption config = new ConfigOption();
  @Mixin private final HumanOrJson format = new HumanOrJson();

  @Override
  public int run(Invocation invocation, Caches caches) {
    Path file = invocation.resolve(name);
    if (Files.isDirectory(file)) {
      throw new Problem(file + " is a directory. Name a file, which need not exist.");
    }
    Path policyFile =
        config.isGiven()
            ? config.find(invocation)
            : config.find(RealPaths.parent(file), invocation);
    Policy policy = caches.policies().load(policyFile, invocation);
    String relative = RealPaths.relative(policy.root(), file);
    if (wantsJson()) {
      List<Json> rows = policy.checks().stream().map(check -> row(check, relative)).toList();
      invocation.out().print(PrintableJson.of(Json.of(rows)));
    } else {
      policy.checks().forEach(check -> invocation.out().println(line(check, relative)));
    }
    return Exit.OK;
  }

  @Override
  public boolean wantsJson() {
    return format.isJson();
  }

  private static Json row(Check check, String file) {
    Scope scope = check.scope();
    return Json.object(
        "check",
        check.id(),
        "status",
        status(check, file),
        "files",
        scope.files(),
        "exclude",
        scope.exclude().isEmpty() ? null : scope.exclude(),
        "run",
        action(check));
  }

  private static String line(Check check, String file) {
    Scope scope = check.scope();
    String exclude =
        scope.exclude().isEmpty() ? "" : "  exclude=" + ResolvedPolicy.joined(scope.exclude());
    return Printable.line(
        check.id()
            + "  "
            + status(check, file)
            + "  files="
            + ResolvedPolicy.joined(scope.files())
            + exclude
            + "  run="
            + action(check));
  }

  private static String status(Check check, String file) {
    return CheckPlan.covers(check, file) ? "match" : "skip";
  }

  private static String action(Check check) {
    return switch (check.method()) {
      case Method.Shell shell -> shell.onlyCommand().orElse("(steps)");
      case Method.Forbid forbid -> "(forbid: " + forbid.pattern().pattern() + ")";
      case Method.Uses(String linter) -> "(uses: " + linter + ")";
    };
  }
}
