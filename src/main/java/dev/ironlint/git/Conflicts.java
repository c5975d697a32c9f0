package dev.ironlint.git;

import dev.ironlint.text.Bytes;
import java.util.regex.Pattern;

/** Files in which git has marked a conflict. */
public final class Conflicts {
  private static final Pattern OUTER_MARKER = Pattern.compile("(?m)^(<{7}|>{7})( |\\r?$)");

  private Conflicts() {}

  /** Both sides' lines, one after the other. */
  public static Bytes withoutMarkers(Bytes content) {
    String text = content.latin1();
    return hasMarkers(content)
        ? Bytes.ofLatin1(text.replaceAll("(?m)^([<>|]{7}( .*)?|={7})\r?\n", ""))
        : content;
  }

  /** Whether a line opens or closes a conflict. */
  public static boolean hasMarkers(Bytes content) {
    String text = content.latin1();
    return (text.contains("<<<<<<<") || text.contains(">>>>>>>"))
        && OUTER_MARKER.matcher(text).find();
  }
}
