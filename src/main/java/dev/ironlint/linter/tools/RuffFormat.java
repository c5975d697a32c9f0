package dev.ironlint.linter.tools;

import dev.ironlint.linter.kind.Formatter;
import dev.ironlint.linter.run.ConfigName;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.run.Tool;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** `ruff format`. */
public final class RuffFormat extends Formatter {
  private static final String FORMAT = "format --force-exclude --no-cache";
  private static final Pattern SYNTAX_ERROR =
      Pattern.compile("Failed to parse .+?\\.pyi?:(?<line>\\d+):(?<column>\\d+): (?<message>.+)");
  private static final Pattern LISTED_FILE =
      Pattern.compile("(?m)^(?:Would reformat: | *--> )(?<file>.+?)(?::\\d+:\\d+)?$");

  @Override
  public Tool tool() {
    return Ruff.TOOL;
  }

  /** Many projects lint with Ruff and format with something else. */
  @Override
  public List<ConfigName> evidence() {
    return List.of(
        ConfigName.shared(".ruff.toml", "^\\[format]"),
        ConfigName.shared("ruff.toml", "^\\[format]"),
        ConfigName.pyproject("ruff\\.format"),
        ConfigName.shared(".pre-commit-config.yaml", "id: *ruff-format"));
  }

  @Override
  protected Output format(LinterRun run, Path file, Bytes content) {
    return run.feed(FORMAT + " - --stdin-filename", file, content);
  }

  @Override
  protected Output list(LinterRun run, List<Path> files) {
    return run.execute(FORMAT + " --check", files);
  }

  @Override
  protected Pattern syntaxError() {
    return SYNTAX_ERROR;
  }

  @Override
  protected Pattern listedFile() {
    return LISTED_FILE;
  }
}
