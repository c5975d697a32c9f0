package dev.ironlint.server;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.guard.config.LintConfigGuard;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Processes;
import dev.ironlint.policy.Guards;
import dev.ironlint.shell.Programs;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/**
 * A cold JVM spends its time initialising classes and linking call sites. While the main thread
 * does that for the JSON parser, other cores do it for what a check needs afterwards.
 */
final class HeadStart {
  private HeadStart() {}

  static void begin() {
    Thread.ofPlatform().daemon().start(HeadStart::ofTheGate);
    Thread.ofPlatform().daemon().start(Processes::prepare);
  }

  private static void ofTheGate() {
    Bytes sample = Bytes.of(JsonWriter.compact(Json.object("a", 1)));
    Fingerprint.of(sample);
    sample.sha256();
    Path file = Path.of("/a.ts");
    // The first record to be compared links what all the others share.
    FileChange change = new FileChange(file, null, sample);
    var _ = new HashSet<>(List.of(change, new FileChange(file, null, sample)));
    Programs.namedIn("true");
    SuppressionGuard.review(List.of(change), Guards.Suppressions.EXPLAINED);
    LintConfigGuard.concerns(Path.of("/a"), Path.of("/"), _ -> Optional.empty(), false);
  }
}
