package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.kind.Formatter;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.spec.Specs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Prettier finds a config from each file, but its ignore file only where it starts. */
public final class Prettier extends Formatter {
  public Prettier() {
    super(Specs.named("prettier"));
  }

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    Path start =
        run.upwards().stream()
            .filter(directory -> Files.exists(directory.resolve(".prettierignore")))
            .findFirst()
            .orElse(run.job().root());
    return super.lint(run.in(start), subjects);
  }
}
