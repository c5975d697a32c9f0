package dev.ironlint.guard.config;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;

/**
 * Git reads {@code .git/info/exclude} as the first lines of the root's .gitignore, and so do
 * linters.
 */
final class LocalExcludes {
  static final String NAME = ".git/info/exclude";

  private LocalExcludes() {}

  /** The change of .gitignore that has the same effect as one of the excludes. */
  static ChangeSet asGitignore(FileChange excludes, ChangeSet change) {
    Path path = change.root().resolve(".gitignore");
    String own = "\n" + change.after().read(path).orElse(Bytes.EMPTY).textWithoutBom();
    List<FileChange> same =
        List.of(
            new FileChange(
                path,
                Bytes.of(excludes.beforeOrEmpty().text() + own),
                Bytes.of(excludes.afterOrEmpty().text() + own)));
    return new ChangeSet(
        change.root(),
        same,
        change.after().before(same),
        change.after().after(same),
        change.trackedFiles(),
        change.history());
  }

  static Objection blame(Objection objection, FileChange excludes) {
    return new Objection(
        objection.guard(),
        excludes.path(),
        objection.line(),
        objection.answer(),
        objection.message().replace("in .gitignore", "in " + NAME));
  }
}
