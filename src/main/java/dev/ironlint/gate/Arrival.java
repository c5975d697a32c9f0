package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.Subject;
import dev.ironlint.gate.state.Touch;
import java.nio.file.Path;

/**
 * A touched file as it is now.
 *
 * @param change from before the call, where that is known, or else from the baseline
 * @param unjudged whether the guards and `write` checks have yet to see this content
 */
record Arrival(
    FileChange change, Touch touch, String fingerprint, boolean unjudged, Subject subject) {
  Path file() {
    return change.path();
  }
}
