package dev.ironlint.guard;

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

  /** Must be quick for files that are none of this guard's business, since every edit asks. */
  List<Objection> review(ChangeSet changes);
}
