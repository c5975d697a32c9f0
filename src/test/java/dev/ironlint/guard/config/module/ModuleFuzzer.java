package dev.ironlint.guard.config.module;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.config.Project;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The text as a linter's module config, both coming and going. */
public final class ModuleFuzzer {
  private static final Path ROOT = Path.of("").toAbsolutePath();
  private static final Bytes PLAIN = Bytes.of("export default { rules: { eqeqeq: 'error' } };");

  private ModuleFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    for (String name : List.of("eslint.config.mjs", "oxlint.config.ts")) {
      review(new FileChange(ROOT.resolve(name), PLAIN, Bytes.wrap(input)));
      review(new FileChange(ROOT.resolve(name), Bytes.wrap(input), PLAIN));
    }
  }

  private static void review(FileChange change) {
    FileView nothing = _ -> Optional.empty();
    List<FileChange> changes = List.of(change);
    Project.review(
        new ChangeSet(
            ROOT,
            changes,
            nothing.before(changes),
            nothing.after(changes),
            () -> List.of("src/a.js"),
            _ -> Stream.empty()));
  }
}
