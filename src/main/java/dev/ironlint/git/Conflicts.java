package dev.ironlint.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ironlint.text.Bytes;

/** Files in which git has marked a conflict. */
public final class Conflicts {
  private Conflicts() {}

  /** Both sides' lines, one after the other. */
  public static Bytes withoutMarkers(Bytes content) {
    String text = content.latin1();
    return text.contains("<<<<<<<")
        ? Bytes.wrap(text.replaceAll("(?m)^([<>|]{7}( .*)?|={7})\r?\n", "").getBytes(ISO_8859_1))
        : content;
  }
}
