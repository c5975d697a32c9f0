package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An edit whose result follows from the old content of its one file. */
record FileEdit(Path path, Rule rule) implements Edit {
  @FunctionalInterface
  interface Rule {
    /** The new content, given the old or null for a missing file. */
    Bytes apply(@Nullable Bytes before) throws NoResult;
  }

  @Override
  public List<Path> targets() {
    return List.of(path);
  }

  @Override
  public Rebuilt applyTo(FileView files) {
    Bytes before = files.read(path).orElse(null);
    try {
      return new Rebuilt.Exact(List.of(new FileChange(path, before, rule.apply(before))));
    } catch (NoResult none) {
      return none.outcome();
    }
  }
}
