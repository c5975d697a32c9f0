package dev.ironlint.server;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.gate.pipeline.GuardList;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Processes;
import dev.ironlint.policy.Guards;
import dev.ironlint.policy.Policy;
import dev.ironlint.policy.PolicyLoader;
import dev.ironlint.shell.Programs;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;

/**
 * A cold JVM spends its time initialising classes and linking call sites. While the main thread
 * reads a payload or asks git, other cores do that for what the call needs afterwards.
 */
final class Preloader {
  private Preloader() {}

  static void begin(Invocation invocation, ThreadFactory threads) {
    if (Call.isServed(invocation.arguments())) {
      attempt(threads, Preloader::ofTheGate);
      attempt(threads, Processes::prepare);
    } else if (invocation.arguments().indexOf("ci") == 0) {
      attempt(threads, () -> ofTheGuards(invocation));
    }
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

  private static void ofTheGuards(Invocation invocation) {
    Path root = invocation.directory();
    Policy policy =
        PolicyLoader.load(
            root.resolve(Policy.FILE_NAME), Map.of(), _ -> Optional.of(Bytes.of("checks: {}")));
    List<FileChange> changes =
        List.of(new FileChange(root.resolve("a.ts"), Bytes.of("a"), Bytes.of("b")));
    FileView nothing = _ -> Optional.empty();
    ChangeSet set = new ChangeSet(root, changes, nothing, nothing, List::of, _ -> Stream.empty());
    GuardList.of(policy, invocation).forEach(guard -> guard.review(set));
  }
}
