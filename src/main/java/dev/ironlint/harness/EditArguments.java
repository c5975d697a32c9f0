package dev.ironlint.harness;

import dev.ironlint.change.Edit;
import dev.ironlint.edit.ClaudeEdits;
import dev.ironlint.edit.Edits;
import dev.ironlint.edit.Replacement;
import dev.ironlint.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The arguments of Claude Code's edit tools, which other tools imitate. */
public final class EditArguments {
  public static final List<String> PATH_NAMES =
      List.of("file_path", "target_file", "target_filepath", "path", "notebook_path");

  private EditArguments() {}

  public static Edit content(Path file, Json arguments) {
    return arguments.get("content") instanceof Json.Str(String content)
        ? ClaudeEdits.write(file, content)
        : nothingReadable(file, arguments);
  }

  /** One pair of old and new text, or a list of them. */
  public static Edit replacements(Path file, Json arguments) {
    boolean finds = !arguments.has("edits") && arguments.has("file_edits");
    String oldName = finds ? "find" : "old_string";
    String newName = finds ? "replace" : "new_string";
    Json list = arguments.get(finds ? "file_edits" : "edits");
    if (arguments.has("code_edit") || !(list instanceof Json.Arr || list instanceof Json.Null)) {
      return unreadable(file);
    }
    List<Replacement> replacements = new ArrayList<>();
    for (Json entry : list instanceof Json.Arr ? list.items() : List.of(arguments)) {
      if (entry.get(oldName) instanceof Json.Str(String old)
          && entry.get(newName) instanceof Json.Str(String text)) {
        replacements.add(new Replacement(old, text, entry.get("replace_all").isTrue()));
      } else if (!(entry instanceof Json.Obj) || entry.has(oldName) || entry.has(newName)) {
        return unreadable(file);
      } else if (list instanceof Json.Arr && !entry.members().isEmpty()) {
        return unreadable(file);
      }
    }
    if (!replacements.isEmpty()) {
      return ClaudeEdits.replace(file, replacements);
    }
    return list instanceof Json.Arr ? Edits.none(file) : nothingReadable(file, arguments);
  }

  private static Edit nothingReadable(Path file, Json arguments) {
    return PATH_NAMES.containsAll(arguments.members().keySet())
        ? Edits.none(file)
        : unreadable(file);
  }

  public static Edit unreadable(Path file) {
    return Edits.unknown(List.of(file), "the tool's arguments do not spell out the new content");
  }
}
