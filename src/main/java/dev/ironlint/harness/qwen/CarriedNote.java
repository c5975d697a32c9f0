package dev.ironlint.harness.qwen;

import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Carries a text for the person from a call's start to its end. Qwen Code passes on nothing of an
 * answer that lets a call go ahead, and reports the end of every call that did.
 */
record CarriedNote(Path file) {
  static CarriedNote of(ToolCall call, Environment environment) {
    return new CarriedNote(
        environment.stateHome().resolve("ironlint/notes").resolve(Bytes.of(call.id()).sha256()));
  }

  void leave(String text) {
    try {
      Disk.privateDirectory(RealPaths.parent(file));
      Disk.replace(file, Bytes.of(text));
    } catch (Problem unwritable) {
      // The gate reports at the call's end that it can keep no state.
    }
  }

  /** The decision with the text added for the person, if one was left. */
  Decision addedTo(Decision decision) {
    Optional<Bytes> text = Disk.read(file);
    if (text.isEmpty()) {
      return decision;
    }
    Disk.deleteTree(file);
    return decision.alsoTelling(text.get().text());
  }
}
