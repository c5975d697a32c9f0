package dev.ironlint.linter.warm;

import dev.ironlint.json.Json;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One tool in one directory: its worker, and the answers that it has given. Thread-safe. */
final class WarmTool implements WorkerPool.Member {
  /** Inputs that only earlier workers read pile up, and each is looked at for every answer. */
  private static final int MAX_INPUTS = 100_000;

  /** The kernel dates files by a clock that lags by up to one tick. */
  private static final Duration CLOCK_LAG = Duration.ofMillis(10);

  private final WorkerScript script;
  private final Path interpreter;
  private final Path home;
  private final Path directory;
  private final Path top;
  private final InputValues values = new InputValues();
  private final ResultMemory memory = new ResultMemory();
  private final FailureCount failures = new FailureCount();
  private final ReentrantLock turn = new ReentrantLock(true);
  private volatile @Nullable WorkerProcess worker;
  private volatile long bytes;
  private volatile boolean retired;

  /** The check in whose course the installed inputs were last found unchanged. */
  private @Nullable Object comparedFor;

  WarmTool(WorkerScript script, Path interpreter, LinterRun run) {
    this.script = script;
    this.interpreter = interpreter;
    home = script.home(run);
    directory = run.directory();
    top = run.top();
  }

  boolean serves(LinterRun run) {
    return !retired && home.equals(script.home(run));
  }

  /** An answer for each question, or empty if the command line must give them. */
  Optional<List<Answer>> ask(
      LinterRun run, List<Question> questions, Overlays overlays, boolean ahead, Object check) {
    try {
      if (!turn.tryLock(run.job().timeout().toNanos(), TimeUnit.NANOSECONDS)) {
        return Optional.empty();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
    try {
      values.show(overlays);
      Map<Input, String> changes =
          memory.changes(values::of, input -> !input.installed() || !check.equals(comparedFor));
      comparedFor = changes.keySet().stream().noneMatch(Input::installed) ? check : null;
      Map<Question, Answer> answers = new HashMap<>();
      questions.forEach(
          it -> memory.recall(it.key(), changes).ifPresent(known -> answers.put(it, known)));
      List<Question> open = questions.stream().filter(it -> !answers.containsKey(it)).toList();
      if (!open.isEmpty()) {
        if (failures.callForAPause()) {
          return Optional.empty();
        }
        Json request =
            Json.object(
                "questions", open.stream().map(Question::toJson).toList(),
                "overlays", overlays.toJson(),
                "changed", changes.keySet().stream().map(Input::toJson).toList(),
                "ahead", ahead);
        answers.putAll(fromWorker(run, open, request, changes));
        failures.reset();
      }
      return Optional.of(questions.stream().map(answers::get).toList());
    } catch (IOException | IllegalArgumentException | Problem noAnswer) {
      failures.add();
      stop();
      return Optional.empty();
    } finally {
      values.show(Overlays.NONE);
      turn.unlock();
    }
  }

  private Map<Question, Answer> fromWorker(
      LinterRun run, List<Question> questions, Json request, Map<Input, String> changes)
      throws IOException {
    if (changes.keySet().stream().anyMatch(Input::real)) {
      stop();
    }
    memory.see(changes);
    WorkerProcess earlier = worker;
    WorkerProcess current = running(run);
    // A new process takes longer than the lag to read anything.
    Instant start = current.equals(earlier) ? Instant.now().minus(CLOCK_LAG) : Instant.now();
    Json reply = current.exchange(request, run.job().timeout());
    if (reply.get("restart").isTrue()) {
      stop();
      reply = running(run).exchange(request, run.job().timeout());
    }
    List<Json> given = reply.get("answers").items();
    if (given.size() != questions.size()) {
      throw new IOException("the worker did not answer what it was asked");
    }
    bytes = reply.get("bytes").whole(0);
    noteInputs(reply.get("inputs").items(), start);
    Map<Question, Answer> answers = new HashMap<>();
    for (int i = 0; i < given.size(); i++) {
      answers.put(questions.get(i), Answer.of(given.get(i)));
      memory.remember(questions.get(i).key(), Answer.of(given.get(i)));
    }
    return answers;
  }

  /** If an input changed while the worker ran, nobody knows which value the worker saw. */
  private void noteInputs(List<Json> reported, Instant start) {
    Map<Input, String> seen = new HashMap<>();
    String unknown = Disk.randomName();
    memory
        .changes(values::of, input -> !input.installed())
        .forEach((input, _) -> seen.put(input, unknown));
    for (Json each : reported) {
      Input input = Input.of(each, top);
      if (!memory.knows(input)) {
        String value = values.of(input);
        seen.put(
            input,
            values.mayHaveChanged(input, each.get("existed").isTrue(), start) ? unknown : value);
      }
    }
    // The version of an installed file also says whether it is there.
    seen.keySet()
        .removeAll(
            seen.keySet().stream()
                .filter(
                    it ->
                        it.installed()
                            && it.aspect() == Input.Aspect.ENTRY
                            && seen.containsKey(it.content()))
                .collect(Collectors.toSet()));
    memory.see(seen);
    if (memory.inputs() > MAX_INPUTS) {
      retired = true;
    }
  }

  private synchronized WorkerProcess running(LinterRun run) throws IOException {
    if (worker != null && worker.process().ended().isDone()) {
      stop();
    }
    WorkerProcess current = worker;
    if (current == null) {
      if (retired) {
        throw new IOException("the pool has ended this worker");
      }
      current = new WorkerProcess(script.command(run, interpreter), directory, run.environment());
      worker = current;
    }
    return current;
  }

  private synchronized void stop() {
    if (worker != null) {
      worker.close();
      worker = null;
    }
  }

  @Override
  public Optional<WorkerPool.Status> status() {
    String name = script.name().toLowerCase(Locale.ROOT);
    return Optional.ofNullable(worker)
        .filter(it -> !it.process().ended().isDone())
        .map(it -> it.status(name, directory, bytes));
  }

  @Override
  public boolean isBusy() {
    return turn.isLocked();
  }

  @Override
  public synchronized void close() {
    retired = true;
    stop();
  }
}
