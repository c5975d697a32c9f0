package dev.ironlint.shell.effects;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a mode given to `chmod` does to the owner's use of a file. */
final class Modes {
  private static final Pattern OCTAL = Pattern.compile("[0-7]{0,2}([0-7])[0-7]{2}");
  private static final Pattern CLAUSE = Pattern.compile("([ugoa]*+)([-+=])([rwxXst]*+)");

  private Modes() {}

  static FileEffect.Effect effectOf(String mode) {
    Matcher octal = OCTAL.matcher(mode);
    if (octal.matches()) {
      return switch (octal.group(1)) {
        case "7" -> FileEffect.Effect.PERMIT;
        case "6" -> FileEffect.Effect.DISARM;
        default -> FileEffect.Effect.RESTRICT;
      };
    }
    boolean disarms = false;
    for (String text : mode.split(",", -1)) {
      if (text.matches("[go]+[-+=][ugo]")) {
        continue;
      }
      Matcher clause = CLAUSE.matcher(text);
      if (!clause.matches() || takes(clause, "r") || takes(clause, "w")) {
        return FileEffect.Effect.RESTRICT;
      }
      disarms |= takes(clause, "x");
    }
    return disarms ? FileEffect.Effect.DISARM : FileEffect.Effect.PERMIT;
  }

  private static boolean takes(Matcher clause, String right) {
    boolean named = clause.group(3).toLowerCase(Locale.ROOT).contains(right);
    return !clause.group(1).matches("[go]+") && clause.group(2).equals(named ? "-" : "=");
  }
}
