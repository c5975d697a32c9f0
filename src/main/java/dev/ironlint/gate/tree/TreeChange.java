package dev.ironlint.gate.tree;

import dev.ironlint.change.FileChange;

/** One thing that a call did to a file, and how. */
public record TreeChange(FileChange change, Origin origin) {
  public enum Origin {
    /** The call wrote it. */
    WRITTEN,
    /** The call wrote it, on top of a version that it had checked out. */
    WRITTEN_ON_CHECKOUT,
    /** The call wrote it into a commit or a stash, and it is not on disk. */
    SHELVED,
    /** A checkout, pull, merge, rebase or reset brought it. */
    CHECKED_OUT,
    /** It came out of the stash. */
    UNSTASHED,
    /** Git left it with a conflict. */
    CONFLICTED,
    /** It went back to a version that git had. */
    RESTORED,
    /** It is too large to be read, or its name is not UTF-8, and the change has no contents. */
    UNREAD,
    /** It is past the {@link ReadLimit}, and the change has no contents. */
    LEFT_OUT
  }
}
