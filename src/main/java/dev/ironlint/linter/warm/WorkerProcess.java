package dev.ironlint.linter.warm;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Coprocess;
import dev.ironlint.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program that stays running, and is given up as soon as it fails to answer. */
final class WorkerProcess implements AutoCloseable {
  /** A worker that owes an answer, and has used no processor time for this long, is stuck. */
  private static final Duration MAX_STANDSTILL = Duration.ofSeconds(2);

  private static final int MAX_REPLY_BYTES = 64 << 20;
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+)");

  private final Coprocess process;

  /** A thread of its own talks, so that a write to a stuck worker blocks no caller. */
  private final ExecutorService talker =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());

  WorkerProcess(List<String> command, Path directory, Map<String, String> environment)
      throws IOException {
    process = Coprocess.start(command, directory, environment);
  }

  Coprocess process() {
    return process;
  }

  /**
   * Only Linux tells a process's memory without a command, so elsewhere the worker's word counts.
   */
  WorkerPool.Status status(String tool, Path directory, long reportedBytes) {
    Matcher resident = RESIDENT.matcher(kernelStatus());
    long bytes = resident.find() ? Long.parseLong(resident.group(1)) * 1024 : reportedBytes;
    return new WorkerPool.Status(tool, directory, process.pid(), bytes);
  }

  /**
   * Holds one conversation with the worker, after those that came before it.
   *
   * @throws IOException if the worker dies, stands still, talks nonsense or takes too long
   */
  <T> T converse(Callable<T> conversation, Duration limit) throws IOException {
    long deadline = System.nanoTime() + limit.toNanos();
    try {
      Future<T> outcome = talker.submit(conversation);
      Optional<Duration> worked = Optional.empty();
      while (true) {
        long left = deadline - System.nanoTime();
        try {
          return outcome.get(Math.min(left, MAX_STANDSTILL.toNanos()), TimeUnit.NANOSECONDS);
        } catch (TimeoutException slow) {
          Optional<Duration> before = worked;
          worked = ProcessHandle.of(process.pid()).flatMap(it -> it.info().totalCpuDuration());
          // On a busy machine, a worker may be ready to run and get no turn.
          boolean stuck =
              worked.isPresent() && worked.equals(before) && !kernelStatus().contains("State:\tR");
          if (left <= MAX_STANDSTILL.toNanos() || stuck) {
            throw new IOException(slow);
          }
        }
      }
    } catch (ExecutionException | RejectedExecutionException e) {
      throw new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    }
  }

  /** Sends one line of JSON, and reads one back. */
  Json exchange(Json request, Duration limit) throws IOException {
    return converse(
        () -> {
          process.stdin().write(Bytes.of(JsonWriter.compact(request) + "\n").array());
          process.stdin().flush();
          ByteArrayOutputStream line = new ByteArrayOutputStream();
          byte[] block = new byte[1 << 16];
          for (int read = 0; read == 0 || block[read - 1] != '\n'; line.write(block, 0, read)) {
            read = process.stdout().read(block);
            if (read < 0 || line.size() > MAX_REPLY_BYTES) {
              throw new IOException("the worker gave no reply");
            }
          }
          return JsonReader.parse(Bytes.wrap(line.toByteArray()));
        },
        limit);
  }

  @Override
  public void close() {
    process.close();
    talker.shutdownNow();
  }

  /** Empty except on Linux. */
  private String kernelStatus() {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/status"));
    } catch (IOException notLinux) {
      return "";
    }
  }
}
