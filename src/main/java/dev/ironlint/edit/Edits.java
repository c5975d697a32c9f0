package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import java.nio.file.Path;
import java.util.List;

/** The edits that need no agent's rules. */
public final class Edits {
  /** An edit whose outcome does not depend on the files. */
  record Settled(List<Path> targets, Rebuilt outcome) implements Edit {
    @Override
    public Rebuilt applyTo(FileView files) {
      return outcome;
    }
  }

  private Edits() {}

  /** Stores the text as UTF-8, whatever the file held. */
  public static Edit verbatim(Path file, String content) {
    return new FileEdit(file, _ -> Utf8.encode(content));
  }

  /** A call that names a file and asks for no change to it. */
  public static Edit none(Path file) {
    return new Settled(List.of(file), new Rebuilt.Exact(List.of()));
  }

  public static Edit unknown(List<Path> targets, String reason) {
    return new Settled(targets, new Rebuilt.Unknown(reason));
  }

  public static Edit rejected(List<Path> targets, String reason) {
    return new Settled(targets, new Rebuilt.Rejected(reason));
  }
}
