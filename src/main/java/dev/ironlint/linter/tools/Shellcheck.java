package dev.ironlint.linter.tools;

import dev.ironlint.json.Json;
import dev.ironlint.linter.kind.FileLinter;
import dev.ironlint.linter.run.ConfigName;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.run.Tool;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** ShellCheck, on real file names: they give it the dialect and the nearest rc file. */
public final class Shellcheck extends FileLinter {
  private static final Tool TOOL =
      new Tool(
          "shellcheck",
          Tool.Origin.SYSTEM,
          "ShellCheck",
          ConfigName.of(".shellcheckrc shellcheckrc"));

  /** It always follows `source`, or findings would depend on which files were given together. */
  private static final String CHECK = "--format=json1 --external-sources --source-path=SCRIPTDIR";

  private static final Set<Integer> PARSER_GAVE_UP = Set.of(1072, 1073);
  private static final int BROKEN_RC_FILE = 1134;

  @Override
  public Tool tool() {
    return TOOL;
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    Output output = run.execute(CHECK, files);
    List<Finding> findings = new ArrayList<>();
    for (Json comment : output.json("{").get("comments").items()) {
      int code = Output.number(comment, "code");
      if (code == BROKEN_RC_FILE) {
        throw run.failure(comment.string("message"));
      }
      findings.add(
          new Finding(
              output.file(comment.string("file")),
              Output.number(comment, "line"),
              Output.number(comment, "column"),
              PARSER_GAVE_UP.contains(code) ? SYNTAX : "SC" + code,
              comment.string("message"),
              true));
    }
    return output.explainedBy(findings);
  }
}
