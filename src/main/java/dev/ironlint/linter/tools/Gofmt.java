package dev.ironlint.linter.tools;

import dev.ironlint.linter.kind.Formatter;
import dev.ironlint.linter.run.ConfigName;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.run.Tool;
import dev.ironlint.os.Platform;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** gofmt. It has no config: a module only shows that the project is in Go. */
public final class Gofmt extends Formatter {
  private static final Tool TOOL = new Tool("gofmt", Tool.Origin.SYSTEM, "Go", List.of());
  private static final Pattern SYNTAX_ERROR =
      Pattern.compile(":(?<line>\\d+):(?<column>\\d+): (?<message>.+)");

  /** On plain standard input, gofmt accepts a fragment that is no valid file. */
  private static final List<String> INPUT_AS_A_FILE =
      Platform.CURRENT == Platform.WINDOWS ? List.of() : List.of("/dev/stdin");

  @Override
  public Tool tool() {
    return TOOL;
  }

  @Override
  public List<ConfigName> evidence() {
    return ConfigName.of("go.mod");
  }

  @Override
  protected Output format(LinterRun run, Path file, Bytes content) {
    return run.execute(INPUT_AS_A_FILE, List.of(), content);
  }

  @Override
  protected Output list(LinterRun run, List<Path> files) {
    return run.execute("-l", files);
  }

  @Override
  protected Pattern syntaxError() {
    return SYNTAX_ERROR;
  }
}
