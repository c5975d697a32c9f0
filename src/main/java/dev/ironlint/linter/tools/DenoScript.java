package dev.ironlint.linter.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.json.Json;
import dev.ironlint.linter.kind.FileLinter;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Platform;
import dev.ironlint.os.RealPaths;
import dev.ironlint.verdict.Finding;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** oxlint-guard's route for a script with a `deno` shebang: `deno check` and `deno lint`. */
public final class DenoScript extends FileLinter {
  private static final Pattern SHEBANG = Pattern.compile("\\A\uFEFF?#!.*\\bdeno\\b");
  private static final int MAX_SHEBANG_BYTES = 1024;
  private static final Pattern DIAGNOSTIC =
      Pattern.compile(
          "(?m)^(?:(?:error: )?(?<rule>TS\\d+) \\[ERROR]|error): (?<message>.+)\\R(?:.+\\R){0,40}?"
              + " +at (?<file>file:.+):(?<line>\\d+):(?<column>\\d+)$");

  public static boolean isOne(ChangedFile subject) {
    byte[] content = subject.current().bytes().array();
    String start = new String(content, 0, Math.min(content.length, MAX_SHEBANG_BYTES), UTF_8);
    return start.contains("#!") && SHEBANG.matcher(start).find();
  }

  @Override
  public LinterSpec tool() {
    return Specs.named("deno");
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    return LintResult.merged(
        files.stream().map(file -> script(run.in(RealPaths.parent(file)), file)).toList());
  }

  /** With `--` before the name, Deno would check the whole directory. */
  private static LintResult script(LinterRun run, Path file) {
    Output checked = run.execute("check --no-lock --quiet", List.of(file));
    List<Finding> findings = new ArrayList<>();
    for (Matcher match = DIAGNOSTIC.matcher(checked.stderr()); match.find(); ) {
      findings.add(
          new Finding(
              checked.file(fromUrl(match.group("file"))),
              Output.number(match, "line"),
              Output.number(match, "column"),
              Objects.requireNonNullElse(match.group("rule"), SYNTAX),
              match.group("message") + " (deno check)",
              true));
    }
    LintResult own = checked.explainedBy(findings).keeping(it -> it.file().equals(file));
    return own.findings().stream().anyMatch(FileLinter::isSyntaxError)
        ? own
        : LintResult.merged(List.of(own, linted(run, file)));
  }

  private static LintResult linted(LinterRun run, Path file) {
    Output output = run.execute("lint --json --permit-no-files", List.of(file));
    List<Finding> findings = new ArrayList<>();
    for (Json diagnostic : output.json("{").get("diagnostics").items()) {
      Json start = diagnostic.get("range").get("start");
      findings.add(
          new Finding(
              file,
              Output.number(start, "line"),
              Output.number(start, "col") + 1,
              diagnostic.string("code"),
              diagnostic.string("message") + " (deno lint)",
              true));
    }
    return output.explainedBy(findings);
  }

  private static String fromUrl(String url) {
    String path = URLDecoder.decode(url.substring("file://".length()).replace("+", "%2B"), UTF_8);
    return Platform.CURRENT == Platform.WINDOWS ? path.substring(1) : path;
  }
}
