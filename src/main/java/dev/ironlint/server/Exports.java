package dev.ironlint.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.text.Bytes;
import java.util.HashMap;
import java.util.Map;

/** Reads the environment from what bash's `export -p` prints. */
final class Exports {
  private static final String ESCAPES = "abeEfnrtv";
  private static final String ESCAPED = "\007\b\033\033\f\n\r\t\013";

  private final String listing;
  private int at;

  private Exports(String listing) {
    this.listing = listing;
  }

  /** Each line is `declare -x NAME="value"`, `... NAME=$'value'`, or a name with no value. */
  static Map<String, String> parse(Bytes listing) {
    Map<String, String> variables = new Exports(listing.latin1()).variables();
    // Old versions of bash put the byte 1 before the bytes 1 and 127, as the probe then shows.
    if ("\001\177".equals(variables.remove("_il_probe"))) {
      variables.replaceAll((_, value) -> value.replaceAll("\001([\001\177])", "$1"));
    }
    return variables;
  }

  private Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>();
    int nameStart = 0;
    while (at < listing.length()) {
      char c = listing.charAt(at++);
      if (c == ' ' || c == '\n') {
        nameStart = at;
      } else if (c == '=' && (listing.startsWith("\"", at) || listing.startsWith("$'", at))) {
        // Some names, such as PIPESTATUS, are bash's arrays: `NAME=([0]="value")`.
        String name = listing.substring(nameStart, at - 1);
        String value = value();
        if (!name.endsWith("]")) {
          variables.put(name, value);
        }
      }
    }
    return variables;
  }

  private String value() {
    StringBuilder bytes = new StringBuilder();
    boolean ansi = listing.startsWith("$'", at);
    at += ansi ? 2 : 1;
    while (at < listing.length()) {
      char c = listing.charAt(at++);
      if (c == (ansi ? '\'' : '"')) {
        break;
      }
      if (c == '\\' && at < listing.length()) {
        c = ansi ? ansiEscape() : listing.charAt(at++);
      }
      bytes.append(c);
    }
    return new String(bytes.toString().getBytes(ISO_8859_1), UTF_8);
  }

  private char ansiEscape() {
    int start = at;
    while (at < listing.length() && at < start + 3 && Character.digit(listing.charAt(at), 8) >= 0) {
      at++;
    }
    if (at > start) {
      return (char) Integer.parseInt(listing, start, at, 8);
    }
    char c = listing.charAt(at++);
    return ESCAPES.indexOf(c) < 0 ? c : ESCAPED.charAt(ESCAPES.indexOf(c));
  }
}
