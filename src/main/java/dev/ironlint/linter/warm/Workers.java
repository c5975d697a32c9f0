package dev.ironlint.linter.warm;

import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The way from a linter to its worker.
 *
 * @param ahead whether nobody waits for the answers
 */
public record Workers(WorkerPool pool, WorkerScript script, boolean ahead) {
  /** Past this much content, the command line's start hardly counts. */
  private static final int MAX_CONTENT_BYTES = 8 << 20;

  /** Whether a worker could serve this run at all. */
  public boolean serve(LinterRun run) {
    // Only in a mirror does a worktree find the main checkout's packages.
    return pool.takes(run) && !run.borrowsPackages() && script.interpreter(run).isPresent();
  }

  /** What the command line would print for each question; empty if it must be asked itself. */
  public Optional<List<Output>> ask(LinterRun run, List<Question> questions, Overlays overlays) {
    List<Bytes> texts =
        Stream.concat(
                questions.stream().map(Question::content), overlays.contents().values().stream())
            .toList();
    if (!serve(run)
        || texts.stream().mapToLong(Bytes::size).sum() > MAX_CONTENT_BYTES
        || !texts.stream().allMatch(Bytes::isUtf8)) {
      return Optional.empty();
    }
    Path interpreter = script.interpreter(run).orElseThrow();
    Optional<List<Answer>> answers =
        pool.member(
                WarmTool.class,
                run,
                List.of(run.directory(), interpreter),
                tool -> tool.serves(run),
                () -> new WarmTool(script, interpreter, run))
            .flatMap(tool -> tool.ask(run, questions, overlays, ahead));
    pool.trim();
    return answers.map(
        all ->
            all.stream()
                .map(it -> new Output(run, it.status(), it.stdout(), it.stderr()))
                .toList());
  }
}
