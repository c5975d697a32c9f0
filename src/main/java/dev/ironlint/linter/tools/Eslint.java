package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.json.Json;
import dev.ironlint.linter.kind.FileLinter;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** ESLint, with a flat or a legacy config. */
public final class Eslint extends FileLinter {

  private static final int ERROR = 2;

  @Override
  public LinterSpec tool() {
    return Specs.named("eslint");
  }

  /** ESLint reads its suppressions only where it starts, which may be above a nested config. */
  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    Path start =
        run.upwards().stream().filter(Eslint::hasSuppressions).findFirst().orElse(run.directory());
    // Only in a mirror does a worktree's config find the main checkout's plugins.
    return super.lint(
        run.in(start),
        run.borrowsPackages() ? subjects.stream().map(Eslint::offDisk).toList() : subjects);
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    // Fixing a suppressed finding is no fault.
    List<String> options = new ArrayList<>(tool().commands().args());
    if (hasSuppressions(run.directory())) {
      options.add("--pass-on-unpruned-suppressions");
    }
    return read(run.execute(options, files, Bytes.EMPTY));
  }

  /**
   * On standard input, rules that resolve imports see the real tree. But suppressions do not apply
   * there, and typed rules reject a file that does not exist.
   */
  @Override
  protected LintResult contents(LinterRun run, Map<Path, Bytes> contents) {
    Map.Entry<Path, Bytes> first = contents.entrySet().iterator().next();
    return contents.size() == 1
            && Files.exists(first.getKey())
            && !hasSuppressions(run.directory())
            && !run.borrowsPackages()
        ? read(run.feed(tool().commands().stdin(), first.getKey(), first.getValue()))
        : super.contents(run, contents);
  }

  private static boolean hasSuppressions(Path directory) {
    return Files.exists(directory.resolve("eslint-suppressions.json"));
  }

  private static ChangedFile offDisk(ChangedFile subject) {
    return subject.offDisk();
  }

  private static LintResult read(Output output) {
    List<Finding> findings = new ArrayList<>();
    for (Json result : output.json("[").items()) {
      for (Json message : result.get("messages").items()) {
        findings.add(
            new Finding(
                output.file(result.string("filePath")),
                Output.number(message, "line"),
                Output.number(message, "column"),
                message.get("fatal").isTrue() ? SYNTAX : message.string("ruleId"),
                message.string("message"),
                Output.number(message, "severity") == ERROR));
      }
    }
    // With no place and no rule, a warning says that the file is ignored, and an error that the
    // parser is set up wrongly.
    return output
        .explainedBy(findings)
        .keeping(it -> it.line() > 0 || !it.rule().isEmpty())
        .failingOn(output.run(), it -> it.line() == 0 && isSyntaxError(it));
  }
}
