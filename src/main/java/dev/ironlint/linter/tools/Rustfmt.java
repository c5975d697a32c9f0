package dev.ironlint.linter.tools;

import dev.ironlint.linter.kind.Formatter;
import dev.ironlint.linter.run.ConfigName;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.run.Tool;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** rustfmt, with the edition that `cargo fmt` would pass. */
public final class Rustfmt extends Formatter {
  private static final Tool TOOL =
      new Tool(
          "rustfmt",
          Tool.Origin.SYSTEM,
          "it with `rustup component add rustfmt`",
          ConfigName.of(".rustfmt.toml rustfmt.toml Cargo.toml"),
          List.of("RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "CARGO_HOME"));
  private static final Pattern EDITION =
      Pattern.compile("(?m)^\\s*(?:package\\.)?edition\\s*=\\s*[\"'](\\d+)");
  private static final Pattern SYNTAX_ERROR =
      Pattern.compile("error\\S*: (?<message>.+)\\R *--> <stdin>:(?<line>\\d+):(?<column>\\d+)");

  @Override
  public Tool tool() {
    return TOOL;
  }

  /** `--check` would pass whatever comes on standard input. */
  @Override
  protected Output format(LinterRun run, Path file, Bytes content) {
    return run.execute(withEdition(run, "--emit", "stdout"), List.of(), content);
  }

  @Override
  protected Output list(LinterRun run, List<Path> files) {
    return run.execute(withEdition(run, "--check", "-l"), files, Bytes.EMPTY);
  }

  @Override
  protected Pattern syntaxError() {
    return SYNTAX_ERROR;
  }

  /** A crate that takes its edition from the workspace names none itself. */
  private static List<String> withEdition(LinterRun run, String... options) {
    Stream<String> edition =
        run.upwards().stream()
            .flatMap(directory -> Disk.read(directory.resolve("Cargo.toml")).stream())
            .flatMap(manifest -> EDITION.matcher(manifest.textWithoutBom()).results())
            .map(match -> "--edition=" + match.group(1))
            .limit(1);
    return Stream.concat(edition, Stream.of(options)).toList();
  }
}
