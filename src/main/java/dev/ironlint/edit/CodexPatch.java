package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import java.nio.file.Path;

/** A patch in the format of Codex's apply_patch. */
public final class CodexPatch {
  private CodexPatch() {}

  /** A patch that is malformed becomes an edit that is rejected. */
  public static Edit parse(String patch, Path directory) {
    throw new UnsupportedOperationException();
  }
}
