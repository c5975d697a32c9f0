package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.TrackedFile;
import java.nio.file.Path;

/**
 * A touched file as it is now.
 *
 * @param change from before the call, where that is known, or else from the baseline
 * @param unjudged whether the guards and `write` checks have yet to see this content
 */
record Arrival(
    FileChange change,
    TrackedFile touch,
    String fingerprint,
    boolean unjudged,
    ChangedFile subject) {
  Path file() {
    return change.path();
  }
}
