package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.kind.Formatter;
import dev.ironlint.linter.run.ConfigName;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.run.Tool;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Prettier. */
public final class Prettier extends Formatter {
  private static final String IGNORE_FILE = ".prettierignore";
  private static final Tool TOOL =
      new Tool(
          "prettier",
          Tool.Origin.NPM,
          "prettier",
          ConfigName.of(
              ".prettierrc .prettierrc.json .prettierrc.yml .prettierrc.yaml .prettierrc.json5"
                  + " .prettierrc.toml .prettierrc.js .prettierrc.mjs .prettierrc.cjs"
                  + " .prettierrc.ts prettier.config.js prettier.config.mjs prettier.config.cjs"
                  + " prettier.config.ts prettier.config.mts prettier.config.cts "
                  + IGNORE_FILE,
              ConfigName.shared("package.json", "\"prettier\"\\s*:")));
  private static final Pattern SYNTAX_ERROR =
      Pattern.compile(
          "(?m)\\A(?:\\[warn].*\\n)*\\[error] .+?: SyntaxError: (?<message>.+?)"
              + "(?: \\((?<line>\\d+):(?<column>\\d+)\\))?$");

  @Override
  public Tool tool() {
    return TOOL;
  }

  /** Prettier finds a config from each file, but its ignore file only where it starts. */
  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    Path start =
        run.upwards().stream()
            .filter(directory -> Files.exists(directory.resolve(IGNORE_FILE)))
            .findFirst()
            .orElse(run.job().root());
    return super.lint(run.in(start), subjects);
  }

  @Override
  protected Output format(LinterRun run, Path file, Bytes content) {
    return run.feed("--ignore-unknown --stdin-filepath", file, content);
  }

  @Override
  protected Output list(LinterRun run, List<Path> files) {
    return run.execute("--ignore-unknown --list-different", files);
  }

  @Override
  protected Pattern syntaxError() {
    return SYNTAX_ERROR;
  }
}
