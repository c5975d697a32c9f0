package dev.ironlint.linter.tools;

import dev.ironlint.linter.kind.Formatter;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** rustfmt, with the edition that `cargo fmt` would pass. */
public final class Rustfmt extends Formatter {
  private static final Pattern EDITION =
      Pattern.compile("(?m)^\\s*(?:package\\.)?edition\\s*=\\s*[\"'](\\d+)");

  public Rustfmt() {
    super(Specs.named("rustfmt"));
  }

  @Override
  protected Output format(LinterRun run, Path file, Bytes content) {
    return run.feed(withEdition(run, tool().commands().stdin()), file, content);
  }

  @Override
  protected Output list(LinterRun run, List<Path> files) {
    return run.execute(withEdition(run, tool().commands().args()), files, Bytes.EMPTY);
  }

  /** A crate that takes its edition from the workspace names none itself. */
  private static List<String> withEdition(LinterRun run, List<String> options) {
    Stream<String> edition =
        run.upwards().stream()
            .flatMap(directory -> Disk.read(directory.resolve("Cargo.toml")).stream())
            .flatMap(manifest -> EDITION.matcher(manifest.textWithoutBom()).results())
            .map(match -> "--edition=" + match.group(1))
            .limit(1);
    return Stream.concat(edition, options.stream()).toList();
  }

  @Override
  public List<String> fixArguments(LinterRun run, List<Path> files) {
    return withEdition(run, super.fixArguments(run, files));
  }

  /** Given a file, rustfmt also rewrites the modules that it declares. */
  @Override
  public void repair(LinterRun run, List<Path> files) {
    repairEach(run, files);
  }
}
