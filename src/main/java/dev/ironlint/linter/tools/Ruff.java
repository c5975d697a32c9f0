package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.json.Json;
import dev.ironlint.linter.kind.FileLinter;
import dev.ironlint.linter.run.ConfigName;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.run.Tool;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** `ruff check`. */
public final class Ruff extends FileLinter {
  static final Tool TOOL =
      new Tool(
          "ruff",
          Tool.Origin.PYTHON,
          "ruff",
          ConfigName.of(".ruff.toml ruff.toml", ConfigName.pyproject("ruff")));

  /** Without the two flags against fixing, a config can make Ruff rewrite a file and pass it. */
  private static final String CHECK =
      "check --no-fix --no-fix-only --force-exclude --no-cache --output-format json";

  private static final String UNREADABLE = "E902";

  @Override
  public Tool tool() {
    return TOOL;
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    return read(run.execute(CHECK, files));
  }

  /** Standard input is quicker than a mirror, but has no file mode and no new neighbours. */
  @Override
  protected LintResult contents(LinterRun run, Map<Path, Bytes> contents) {
    ChangedFile first = run.job().subjects().getFirst();
    Bytes content = contents.get(first.path());
    return run.job().subjects().size() == 1
            && !first.onDisk()
            && content != null
            && content.isUtf8()
        ? read(run.feed(CHECK + " - --stdin-filename", first.path(), content))
        : super.contents(run, contents);
  }

  private static LintResult read(Output output) {
    List<Finding> findings = new ArrayList<>();
    for (Json item : output.json("[").items()) {
      String code = item.string("code");
      findings.add(
          new Finding(
              output.file(item.string("filename")),
              Output.number(item.get("location"), "row"),
              Output.number(item.get("location"), "column"),
              code.isEmpty() || code.equals("invalid-syntax") ? SYNTAX : code,
              item.string("message"),
              output.status() != 0));
    }
    return output.explainedBy(findings).failingOn(output.run(), it -> it.rule().equals(UNREADABLE));
  }
}
