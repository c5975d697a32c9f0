package dev.ironlint.gate.pipeline;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** $IRONLINT_PROPOSED_MANIFEST: shows a check the other files of the patch that it is judging. */
public record ProposedManifest(@Nullable Scratch directory) implements AutoCloseable {
  public static final String VARIABLE = "IRONLINT_PROPOSED_MANIFEST";

  /** With no files, there is no manifest. */
  static ProposedManifest of(List<ChangedFile> patch, Invocation invocation) {
    List<ChangedFile> files = patch.stream().filter(file -> !file.isDeletion()).toList();
    if (files.isEmpty()) {
      return new ProposedManifest(null);
    }
    Scratch directory = invocation.scratchDirectory();
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i).path();
      Path copy = directory.path().resolve(Integer.toString(i)).resolve(RealPaths.name(file));
      Disk.replace(copy, files.get(i).current().bytes());
      lines.append(file).append('\t').append(copy).append('\n');
    }
    Disk.replace(directory.path().resolve("manifest"), Bytes.of(lines.toString()));
    return new ProposedManifest(directory);
  }

  Map<String, String> variables() {
    return directory == null
        ? Map.of()
        : Map.of(VARIABLE, directory.path().resolve("manifest").toString());
  }

  @Override
  public void close() {
    if (directory != null) {
      directory.close();
    }
  }
}
