package dev.ironlint.os;

import java.io.InputStream;
import java.io.PrintStream;

/**
 * A caller's standard streams.
 *
 * @param terminals the digits of the descriptors that are terminals, such as "012"
 */
public record Streams(InputStream in, PrintStream out, PrintStream err, String terminals) {
  public boolean inIsTerminal() {
    return terminals.contains("0");
  }

  public boolean outIsTerminal() {
    return terminals.contains("1");
  }

  public boolean errIsTerminal() {
    return terminals.contains("2");
  }
}
