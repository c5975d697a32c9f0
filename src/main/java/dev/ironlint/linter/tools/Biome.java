package dev.ironlint.linter.tools;

import dev.ironlint.linter.kind.FileLinter;
import dev.ironlint.linter.run.ConfigName;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.run.Tool;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** `biome lint`. It gives no verdict on standard input, so it always gets files. */
public final class Biome extends FileLinter {
  private static final Tool TOOL =
      new Tool(
          "biome",
          Tool.Origin.NPM,
          "@biomejs/biome",
          ConfigName.of("biome.json biome.jsonc .biome.json .biome.jsonc"));

  /** Biome calls its JSON reporter experimental, and has changed it. */
  private static final String LINT =
      "lint --reporter=github --max-diagnostics=none --no-errors-on-unmatched --colors=off";

  private static final Pattern ANNOTATION =
      Pattern.compile(
          "(?m)^::(?<level>\\w+) title=(?<rule>[^,]*),file=(?<file>.*?),line=(?<line>\\d+),"
              + "endLine=\\d+,col=(?<column>\\d+),endColumn=\\d+::(?<message>.*)$");

  @Override
  public Tool tool() {
    return TOOL;
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    Output output = run.execute(LINT, files);
    Set<Path> given = new HashSet<>(files);
    List<Finding> findings = new ArrayList<>();
    for (Matcher match = ANNOTATION.matcher(output.stdout()); match.find(); ) {
      Finding finding =
          new Finding(
              output.file(unescape(match.group("file"))),
              Output.number(match, "line"),
              Output.number(match, "column"),
              match.group("rule").equals("parse") ? SYNTAX : match.group("rule"),
              unescape(match.group("message")),
              match.group("level").equals("error"));
      if (finding.fails() && !given.contains(finding.file())) {
        throw output.failure();
      }
      findings.add(finding);
    }
    return output.explainedBy(findings).failingOn(run, it -> it.rule().startsWith("internalError"));
  }

  private static String unescape(String text) {
    return text.replace("%0D", "")
        .replace("%0A", "\n")
        .replace("%2C", ",")
        .replace("%3A", ":")
        .replace("%25", "%");
  }
}
