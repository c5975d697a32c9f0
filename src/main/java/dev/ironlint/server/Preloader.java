package dev.ironlint.server;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Processes;
import dev.ironlint.policy.Guards;
import dev.ironlint.shell.Programs;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/**
 * A cold JVM spends its time initialising classes and linking call sites. While the main thread
 * does that for the JSON parser, other cores do it for what a check needs afterwards.
 */
final class Preloader {
  private Preloader() {}

  static void begin(ThreadFactory threads) {
    attempt(threads, Preloader::ofTheGate);
    attempt(threads, Processes::prepare);
  }

  /** A failure is not told: the call does the same work itself, if it needs it. */
  private static void attempt(ThreadFactory threads, Runnable work) {
    try {
      Thread thread = threads.newThread(work);
      thread.setUncaughtExceptionHandler((_, _) -> {});
      thread.start();
    } catch (OutOfMemoryError noThreadToSpare) {
      // The call is only slower.
    }
  }

  private static void ofTheGate() {
    Bytes sample = Bytes.of(JsonWriter.compact(Json.object("a", 1)));
    Fingerprint.of(sample);
    sample.sha256();
    Programs.namedIn("true");
    SuppressionGuard.review(
        List.of(new FileChange(Path.of("/a.ts"), null, sample)), Guards.Suppressions.EXPLAINED);
  }
}
