package dev.ironlint.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileView;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A patch in each agent's reading, and after a `%` the content of every file. */
public final class PatchFuzzer {
  private static final Path PROJECT = Path.of("project").toAbsolutePath();

  private PatchFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String[] parts = Bytes.wrap(input).text().split("%", 2);
    FileView files =
        _ -> Optional.of(parts).filter(all -> all.length > 1).map(all -> Bytes.of(all[1]));
    CodexPatch.namedIn(parts[0], PROJECT);
    for (Edit edit :
        List.of(
            CodexPatch.parse(parts[0], PROJECT),
            CopilotPatch.parse(parts[0], PROJECT),
            OpenCodePatch.parse(parts[0], PROJECT))) {
      assertThat(edit.targets()).allMatch(Path::isAbsolute);
      assertThat(edit.applyTo(files)).isNotNull();
    }
  }
}
