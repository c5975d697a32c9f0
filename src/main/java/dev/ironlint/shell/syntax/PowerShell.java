package dev.ironlint.shell.syntax;

import java.util.regex.Pattern;

/** A rough reading of PowerShell: enough to see the commands and the paths, never to predict. */
public final class PowerShell {
  private static final Pattern SIGNS =
      Pattern.compile("(?im)\\$env:|^\\s?& |\\w\\\\[\\w.]|\\.\\\\[\\w.]");
  private static final Pattern HERE_STRING = Pattern.compile("(?s)@(['\"])\r?\n.*?(?:\n\\1@|\\z)");
  private static final Pattern SET_VARIABLE = Pattern.compile("(?i)\\$env:(\\w++)\\s*+=\\s*+");
  private static final Pattern CALL = Pattern.compile("(?m)(^|[;|]) ?& ");

  private PowerShell() {}

  /** Whether the text has something that PowerShell would read differently from bash. */
  public static boolean mayBe(String text) {
    boolean hint = text.indexOf('\\') >= 0 || text.contains("$env:") || text.contains("$Env:");
    return hint && SIGNS.matcher(text).find();
  }

  public static String asPosix(String text) {
    String posix = HERE_STRING.matcher(text).replaceAll("''");
    posix = SET_VARIABLE.matcher(posix).replaceAll("export $1=");
    return CALL.matcher(posix)
        .replaceAll("$1 ")
        .replaceAll("(?i)\\$env:USERPROFILE", "\\$HOME")
        .replaceAll("(?i)\\$env:", "\\$")
        .replaceAll("(?<=[\\w.~])\\\\(?=[\\w.*])", "/")
        .replace("\r\n", "\n")
        .replace("`\n", " ");
  }
}
