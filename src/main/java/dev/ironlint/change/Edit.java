package dev.ironlint.change;

import java.nio.file.Path;
import java.util.List;

/** What a tool call asks to be done to files, with the rules by which its agent would do it. */
public interface Edit {
  /** Every file that the edit may create, change or delete, by absolute path. */
  List<Path> targets();

  Rebuilt applyTo(FileView files);
}
