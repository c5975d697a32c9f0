package dev.ironlint.edit;

import dev.ironlint.change.Edit;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Copilot CLI's create and edit. Its rules are known only from watching it, so whatever was not
 * seen to hold is unknown, and left to the check after the write.
 */
public final class CopilotEdits {
  private CopilotEdits() {}

  /** Only the disk says that the file exists: Copilot reports no end of a call that failed. */
  public static Edit create(Path file, String content) {
    return new FileEdit(
        file,
        before -> {
          if (before != null && Files.exists(file)) {
            throw NoResult.rejected("the file exists");
          }
          return Utf8.encode(content);
        });
  }

  public static Edit replace(Path file, String old, String fresh) {
    return new FileEdit(
        file,
        before -> {
          if (before == null) {
            throw NoResult.rejected("the file does not exist");
          }
          return Utf8.encode(replace(before.text(), old, fresh));
        });
  }

  private static String replace(String text, String old, String fresh) throws NoResult {
    if (old.isEmpty()) {
      if (!text.isEmpty()) {
        throw NoResult.rejected("the text to replace is empty, and the file is not");
      }
      return fresh;
    }
    int[] places = Texts.occurrences(text, old, 0, 2);
    if (places.length != 1) {
      throw NoResult.unknown("the text to replace is not in the file exactly once");
    }
    return text.substring(0, places[0]) + fresh + text.substring(places[0] + old.length());
  }

  public static Edit patch(String patch, Path directory) {
    return Edits.unknown(
        CodexPatch.namedIn(patch, directory), "Copilot's patch rules are not known");
  }
}
