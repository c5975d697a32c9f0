package dev.ironlint.guard;

import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;

/**
 * A built-in judge of changes. It stores and prints nothing, and does not know the moment: it is
 * shown one call's changes, and a whole turn's or branch's, in the same way.
 */
public interface Guard {
  /** The name in brackets that a refusal starts with. */
  String id();

  /** Whether an edit of this file must be known beforehand. */
  boolean watches(Path file);

  /**
   * Whether it compares this file's text with its earlier text. Of other files the gate keeps no
   * content, and the guard may be shown a stand-in that only says whether the file changed.
   */
  default boolean reads(Path file, Bytes content) {
    return watches(file);
  }

  /** Whether one objection may be pinned on any of several files, as on a config or its base. */
  default boolean pinsOnAnyFile() {
    return false;
  }

  /** Must be quick for files that are none of this guard's business, since every edit asks. */
  List<Objection> review(ChangeSet changes);
}
