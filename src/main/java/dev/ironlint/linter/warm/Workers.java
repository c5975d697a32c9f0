package dev.ironlint.linter.warm;

import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The way from a linter to the worker that its spec names.
 *
 * @param ahead whether nobody waits for the answers
 * @param check stands for one run of one check, which compares the installed packages only once
 */
public record Workers(WorkerPool pool, boolean ahead, Object check) {
  /** Past this much content, the command line's start hardly counts. */
  private static final int MAX_CONTENT_BYTES = 8 << 20;

  public Workers(WorkerPool pool, boolean ahead) {
    this(pool, ahead, new Object());
  }

  /**
   * The worker's result, or the command line's if there is any doubt. The command line alone says
   * why a tool cannot check, and has the whole time limit even after a worker has used it up.
   */
  public LintResult orElse(
      LinterRun run, Supplier<LintResult> warm, Function<LinterRun, LintResult> commandLine) {
    if (!ahead && !serve(run)) {
      return commandLine.apply(run);
    }
    try {
      LintResult result = warm.get();
      if (result.failures().isEmpty()) {
        return result;
      }
    } catch (LinterFailure noAnswer) {
      if (ahead) {
        throw noAnswer;
      }
    }
    return commandLine.apply(run.within(run.job().timeout()));
  }

  /**
   * What the command line would print for each question.
   *
   * @throws LinterFailure if no worker answers
   */
  public List<Output> ask(LinterRun run, List<Question> questions, Overlays overlays) {
    List<Bytes> texts =
        Stream.concat(
                questions.stream().map(Question::content), overlays.contents().values().stream())
            .toList();
    boolean suitable =
        serve(run)
            && texts.stream().mapToLong(Bytes::size).sum() <= MAX_CONTENT_BYTES
            && texts.stream().allMatch(Bytes::isUtf8);
    Optional<List<Answer>> answers =
        WorkerScript.of(run.tool())
            .filter(_ -> suitable)
            .flatMap(script -> warmTool(run, script))
            .flatMap(tool -> tool.ask(run, questions, overlays, ahead, check));
    pool.trim();
    return answers.orElseThrow(() -> run.failure("its worker gave no answer")).stream()
        .map(it -> new Output(run, it.status(), it.stdout(), it.stderr()))
        .toList();
  }

  /** Whether a worker could serve this run at all. */
  public boolean serve(LinterRun run) {
    // Only in a mirror does a worktree find the main checkout's packages.
    return pool.takes(run)
        && !run.borrowsPackages()
        && !run.isThroughYarn()
        && WorkerScript.of(run.tool()).flatMap(it -> it.interpreter(run)).isPresent();
  }

  private Optional<WarmTool> warmTool(LinterRun run, WorkerScript script) {
    return script
        .interpreter(run)
        .flatMap(
            interpreter ->
                pool.member(
                    WarmTool.class,
                    run,
                    List.of(run.directory(), interpreter),
                    tool -> tool.serves(run),
                    () -> new WarmTool(script, interpreter, run)));
  }
}
