package dev.ironlint.linter.maven;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.kind.FileLinter;
import dev.ironlint.linter.kind.Formatter;
import dev.ironlint.linter.old.OldCopy;
import dev.ironlint.linter.old.OldProject;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Spotless, through the project's Maven. Its report names only some of the files that it would
 * change, so it formats a copy of the project, and the files are compared.
 */
public final class Spotless extends FileLinter {
  @Override
  public LinterSpec tool() {
    return Specs.named("spotless");
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    Map<Path, Bytes> contents = new LinkedHashMap<>();
    files.forEach(file -> contents.put(file, Disk.read(file).orElse(Bytes.EMPTY)));
    return contents(run, contents);
  }

  @Override
  protected LintResult contents(LinterRun run, Map<Path, Bytes> contents) {
    List<ChangedFile> wanted =
        contents.entrySet().stream()
            .map(it -> ChangedFile.proposed(it.getKey(), it.getValue()))
            .map(it -> it.measuredAgainst(it.current()))
            .toList();
    try (OldCopy copy =
        new OldProject(run.top(), wanted, run.job().invocation()).copy("spotless", "HEAD")) {
      LinterRun there = run.mirroredAt(copy.counterpart(run.top()));
      Output output =
          there.execute(
              fixArguments(there, List.copyOf(contents.keySet())), List.of(), Bytes.EMPTY);
      if (output.status() != 0) {
        throw output.failure();
      }
      List<Finding> findings = new ArrayList<>();
      contents.forEach(
          (file, content) ->
              Disk.read(there.shown(file))
                  .filter(formatted -> !formatted.equals(content))
                  .ifPresent(
                      formatted ->
                          findings.add(
                              Formatter.unformatted(file, content.text(), formatted.text()))));
      return LintResult.of(findings);
    }
  }

  /** Spotless takes patterns for absolute paths, separated by commas. */
  @Override
  public List<String> fixArguments(LinterRun run, List<Path> files) {
    String patterns =
        files.stream()
            .map(file -> RealPaths.relative(run.directory(), file))
            .map(name -> ".*." + name.replaceAll("[^\\w]", "."))
            .collect(Collectors.joining(","));
    return Stream.concat(tool().fix().stream(), Stream.of("-DspotlessFiles=" + patterns)).toList();
  }
}
