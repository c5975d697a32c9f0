package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.kind.Formatter;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.linter.warm.Overlays;
import dev.ironlint.linter.warm.Question;
import dev.ironlint.linter.warm.Workers;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Prettier finds a config from each file, but its ignore file only where it starts. */
public final class Prettier extends Formatter {
  private static final int MAX_WARM_FILES = 30;

  private final Workers workers;

  public Prettier(Workers workers) {
    super(Specs.named("prettier"));
    this.workers = workers;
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

  @Override
  protected int few(LinterRun run) {
    return workers.serve(run) ? MAX_WARM_FILES : super.few(run);
  }

  @Override
  protected LintResult examine(LinterRun run, Path file, Bytes content) {
    List<Question> question = List.of(Question.about(file, content));
    return workers.orElse(
        run,
        () -> compare(workers.ask(run, question, Overlays.NONE).getFirst(), file, content),
        cold -> super.examine(cold, file, content));
  }
}
