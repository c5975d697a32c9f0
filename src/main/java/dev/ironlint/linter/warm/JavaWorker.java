package dev.ironlint.linter.warm;

import dev.ironlint.json.Json;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JVM that keeps a Java tool's classes loaded and compiled, and nothing else. Thread-safe. */
public final class JavaWorker implements WorkerPool.Member {
  private final FailureCount failures = new FailureCount();
  private final String tool;
  private final Path directory;
  private volatile @Nullable WorkerProcess worker;
  private volatile boolean closed;

  private JavaWorker(LinterRun run) {
    tool = run.tool().name();
    directory = run.directory();
  }

  /**
   * What the command line would print; empty if it must be asked itself. The files that the words
   * name may lie in a mirror, but the worker runs in the project.
   *
   * @param java the run, with java as its program
   * @param options those of java, with the class path
   * @param classPath a change to any of these files takes a new worker
   */
  public static Optional<Output> ask(
      WorkerPool pool,
      LinterRun java,
      List<String> options,
      List<String> classPath,
      String source,
      List<String> words) {
    List<Long> versions =
        classPath.stream().map(it -> Path.of(it).toFile().lastModified()).toList();
    return pool.member(
            JavaWorker.class,
            java.mirroredAt(java.top()),
            List.of(java.directory(), options, versions),
            _ -> true,
            () -> new JavaWorker(java))
        .flatMap(member -> member.exchange(java, options, source, words));
  }

  private synchronized Optional<Output> exchange(
      LinterRun run, List<String> options, String source, List<String> words) {
    if (closed || failures.callForAPause()) {
      return Optional.empty();
    }
    try {
      WorkerProcess running = worker;
      if (running == null || running.process().ended().isDone()) {
        stop();
        List<String> command = run.commandLine(options);
        command.add(ScriptFiles.writtenOut(source, run.job().invocation()).toString());
        running = new WorkerProcess(command, directory, run.environment());
        worker = running;
      }
      String request =
          Base64.getEncoder().encodeToString(Bytes.of(String.join("\0", words)).array());
      String reply = running.exchange(Json.of(request), run.job().timeout()).text().orElse("");
      String report = Bytes.wrap(Base64.getDecoder().decode(reply)).text();
      int gap = Math.max(0, report.indexOf(' '));
      int status = Math.min(1, Integer.parseInt(report.substring(0, gap)));
      failures.reset();
      return Optional.of(new Output(run, status, report.substring(gap + 1), ""));
    } catch (IOException | IllegalArgumentException | Problem noAnswer) {
      failures.add();
      stop();
      return Optional.empty();
    } finally {
      if (closed) {
        stop();
      }
    }
  }

  private void stop() {
    Optional.ofNullable(worker).ifPresent(WorkerProcess::close);
    worker = null;
  }

  @Override
  public Optional<WorkerPool.Status> status() {
    return Optional.ofNullable(worker)
        .filter(it -> !it.process().ended().isDone())
        .map(it -> it.status(tool, directory, 0));
  }

  @Override
  public void close() {
    closed = true;
    stop();
  }
}
