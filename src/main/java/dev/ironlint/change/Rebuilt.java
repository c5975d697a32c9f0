package dev.ironlint.change;

import java.util.List;

/** What an edit would leave on disk. */
public sealed interface Rebuilt {
  /** The bytes that the agent would write, with one entry for each file. */
  record Exact(List<FileChange> changes) implements Rebuilt {}

  /** The agent's own tool will turn the call down and write nothing. */
  record Rejected(String reason) implements Rebuilt {}

  /** Something may be written, but the payload does not say what. */
  record Unknown(String reason) implements Rebuilt {}
}
