package dev.ironlint.harness;

import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.json.Json;
import dev.ironlint.os.RealPaths;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The tools that an adapter has no rules for: harmless ones, morph's, and all that are unknown. */
public final class ForeignTools {
  private static final Pattern MORPH_EDIT = Pattern.compile("(?i).*morph.*edit([-_]?file)?");
  private static final Pattern NAMES_A_PATH =
      Pattern.compile("(?i)path|file|dir|folder|source|src|dest|target|output|cwd|^(to|from)$");
  private static final int MAX_PATHS = 256;
  private static final int MAX_PATH_LENGTH = 4096;

  private ForeignTools() {}

  public static ToolCall.Action action(
      String tool, Json arguments, Path directory, Set<String> harmless) {
    if (harmless.contains(tool)) {
      return new ToolCall.Harmless();
    }
    String file = Payloads.firstOf(arguments, EditArguments.PATH_NAMES);
    if (!file.isEmpty() && MORPH_EDIT.matcher(tool).matches()) {
      return new ToolCall.EditFiles(
          EditArguments.replacements(RealPaths.resolve(directory, file), arguments), false);
    }
    Set<Path> mentioned = new LinkedHashSet<>();
    collect("", arguments, directory, mentioned);
    return new ToolCall.Opaque(tool, List.copyOf(mentioned));
  }

  private static void collect(String name, Json value, Path directory, Set<Path> found) {
    if (found.size() >= MAX_PATHS) {
      return;
    }
    value.members().forEach((key, member) -> collect(key, member, directory, found));
    value.items().forEach(item -> collect(name, item, directory, found));
    if (value instanceof Json.Str(String text) && isPath(name, text)) {
      try {
        found.add(RealPaths.resolve(directory, text.replaceFirst("^file://", "")));
      } catch (InvalidPathException notAPath) {
        // Then it names no file that the tool could write.
      }
    }
  }

  private static boolean isPath(String name, String text) {
    return !text.isEmpty()
        && text.length() <= MAX_PATH_LENGTH
        && text.indexOf('\n') < 0
        && (text.startsWith("/")
            || text.startsWith("file://")
            || (!text.contains("://") && NAMES_A_PATH.matcher(name).find()));
  }
}
