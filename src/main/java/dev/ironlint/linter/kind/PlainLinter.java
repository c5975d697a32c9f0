package dev.ironlint.linter.kind;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A linter of single files that its spec describes in full. */
public final class PlainLinter extends FileLinter {
  private final LinterSpec spec;

  public PlainLinter(LinterSpec spec) {
    this.spec = spec;
  }

  @Override
  public LinterSpec tool() {
    return spec;
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    return read(run.execute(spec.commands().args(), files, Bytes.EMPTY), files);
  }

  /** Standard input is quicker than a mirror, but has no file mode and no new neighbours. */
  @Override
  protected LintResult contents(LinterRun run, Map<Path, Bytes> contents) {
    ChangedFile first = run.job().subjects().getFirst();
    Bytes content = contents.get(first.path());
    return !spec.commands().stdin().isEmpty()
            && run.job().subjects().size() == 1
            && !first.onDisk()
            && content != null
            && content.isUtf8()
        ? read(run.feed(spec.commands().stdin(), first.path(), content), List.of(first.path()))
        : super.contents(run, contents);
  }

  /** An error in a file that the linter was not given is an error in its config. */
  private LintResult read(Output output, List<Path> files) {
    Set<Path> given = new HashSet<>(files);
    List<Finding> findings = output.findings();
    if (findings.stream().anyMatch(it -> it.fails() && !given.contains(it.file()))) {
      throw output.failure();
    }
    LintResult result =
        LintResult.of(findings)
            .failingOn(
                output.run(), it -> spec.commands().errorRules().matcher(it.rule()).matches());
    return result.keeping(it -> !result.failures().containsKey(it.file()));
  }
}
