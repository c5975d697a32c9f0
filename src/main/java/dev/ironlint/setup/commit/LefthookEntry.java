package dev.ironlint.setup.commit;

import dev.ironlint.setup.settings.MarkedLines;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splices IronLint's command into the text of a lefthook config, and takes it out. */
final class LefthookEntry {
  private static final String HOOK = "pre-commit:";
  private static final String LIST = "commands:";
  private static final String NAME = "ironlint:";

  /** Follows a key that has a block below it; the group is that block's indentation. */
  private static final String OPENS_BLOCK = "[ \t]*(?:#.*)?\r?\n(?=(?:\\s*#.*\r?\n|\\s*\n)*+( +))";

  private LefthookEntry() {}

  /** Adds the entry below as much of `pre-commit: commands:` as the text already has. */
  static String addTo(String text, String command) {
    String entry = NAME + "\n  run: " + command;
    String commands = LIST + "\n" + entry.indent(2).stripTrailing();
    Matcher hook = Pattern.compile("(?m)^" + HOOK + OPENS_BLOCK).matcher(text);
    if (!hook.find()) {
      String whole = HOOK + "\n" + commands.indent(2).stripTrailing();
      return MarkedLines.insert(text, text.length(), "", whole);
    }
    Matcher nextHook = Pattern.compile("(?m)^[^\\s#]").matcher(text);
    int end = nextHook.find(hook.end()) ? nextHook.start() : text.length();
    Matcher list = Pattern.compile("(?m)^" + hook.group(1) + LIST + OPENS_BLOCK).matcher(text);
    return list.region(hook.end(), end).find()
        ? MarkedLines.insert(text, list.end(), list.group(1), entry)
        : MarkedLines.insert(text, hook.end(), hook.group(1), commands);
  }

  /** A person's commands stay, even between the marks, and so do the keys that lead to them. */
  static String removeFrom(String text) {
    Deque<String> below = new ArrayDeque<>();
    boolean marked = false;
    for (String line : List.of(text.split("(?<=\n)")).reversed()) {
      String key = marked ? line.strip() : "";
      if (MarkedLines.isMark(line)) {
        marked = !marked;
      } else if (key.equals(NAME)) {
        childrenOf(line, below).forEach(below::removeFirstOccurrence);
      } else if (!(key.equals(HOOK) || key.equals(LIST)) || !childrenOf(line, below).isEmpty()) {
        below.addFirst(line);
      }
    }
    String rest = String.join("", below);
    // A file that had no final newline gets none back.
    String withoutBlock = MarkedLines.remove(text, _ -> true);
    return rest.equals(withoutBlock + "\n") ? withoutBlock : rest;
  }

  private static List<String> childrenOf(String key, Deque<String> below) {
    return below.stream()
        .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
        .takeWhile(line -> indentOf(line) > indentOf(key))
        .toList();
  }

  private static int indentOf(String line) {
    return line.length() - line.stripLeading().length();
  }
}
