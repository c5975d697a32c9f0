package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * VS Code's replacements, in one file or in several. Only a text that fits letter for letter in one
 * place is rebuilt, since VS Code may have a model mend any other.
 */
public record VsCodeEdits(Map<Path, List<Replacement>> byFile) implements Edit {
  @Override
  public List<Path> targets() {
    return List.copyOf(byFile.keySet());
  }

  @Override
  public Rebuilt applyTo(FileView files) {
    List<FileChange> changes = new ArrayList<>();
    try {
      for (var file : byFile.entrySet()) {
        Bytes before = files.read(file.getKey()).orElse(null);
        changes.add(new FileChange(file.getKey(), before, replaced(before, file.getValue())));
      }
    } catch (NoResult none) {
      return none.outcome();
    }
    return new Rebuilt.Exact(changes);
  }

  /** The editor gives a whole file the line end that most of its lines have. */
  private static Bytes replaced(@Nullable Bytes before, List<Replacement> replacements)
      throws NoResult {
    String original = before == null ? "" : before.text();
    String text = Texts.withLf(original);
    for (Replacement asked : replacements) {
      String old = Texts.withLf(asked.oldText());
      int at = Search.indexOf(text, old, 0);
      if (at < 0 || (!text.isEmpty() && Search.indexOf(text, old, at + 1) >= 0)) {
        throw NoResult.unknown("the text to replace is not in the file exactly once");
      }
      text =
          text.substring(0, at) + Texts.withLf(asked.newText()) + text.substring(at + old.length());
    }
    return Utf8.encode(Texts.isMostlyCrlf(original) ? Texts.withCrlf(text) : text);
  }
}
