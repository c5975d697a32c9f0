package dev.ironlint.shell.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks the commands out of text that does not parse, since a shell may still run some of it. */
public final class PlainSight {
  private static final Pattern FRAGMENT = Pattern.compile("[^\n;&|(){}`]+");
  private static final Pattern KEYWORDS =
      Pattern.compile("^(?:\\s*+(?:if|then|elif|else|while|until|do)\\s){1,9}");
  private static final int MAX_FRAGMENTS = 100_000;

  private PlainSight() {}

  public static ShellNode commandsIn(String text) throws ShellSyntaxException {
    List<ShellNode> commands = new ArrayList<>();
    Matcher fragments = FRAGMENT.matcher(text);
    for (int count = 0; fragments.find(); count++) {
      if (count > MAX_FRAGMENTS) {
        throw ShellSyntaxException.tooMuch("it does not parse, and has too many steps to search");
      }
      String fragment = KEYWORDS.matcher(fragments.group()).replaceFirst("");
      if (!add(fragment, commands)) {
        add(fragment.replaceAll("['\"<]|>\\s*+$", " "), commands);
      }
    }
    return new ShellNode.Sequence(commands);
  }

  private static boolean add(String fragment, List<ShellNode> commands) {
    try {
      return commands.add(ShellParser.parse(fragment));
    } catch (ShellSyntaxException noCommand) {
      return false;
    }
  }
}
