package dev.ironlint.report.watch;

import java.io.IOException;

/** What a key press asks for. */
enum Key {
  SWITCH,
  UP,
  DOWN,
  PAGE_UP,
  PAGE_DOWN,
  FIRST,
  LAST,
  ENTER,
  QUIT,
  OTHER;

  private static final int ESCAPE = 0x1b;

  /** The characters that follow at once; negative when there are no more. */
  interface Pending {
    int next() throws IOException;
  }

  /** Reads the rest of the key that starts with a character. */
  static Key read(int first, Pending pending) throws IOException {
    if (first != ESCAPE) {
      return switch (first) {
        case '\t', 'h', 'l' -> SWITCH;
        case 'k' -> UP;
        case 'j' -> DOWN;
        case '\r', '\n' -> ENTER;
        // Ctrl-C and Ctrl-\ arrive as characters, since the terminal is raw.
        case 'q', 'Q', 0x03, 0x1c -> QUIT;
        default -> OTHER;
      };
    }
    int second = pending.next();
    if (second < 0 || second == ESCAPE) {
      return QUIT;
    }
    return second == '[' || second == 'O' ? sequence(pending) : OTHER;
  }

  private static Key sequence(Pending pending) throws IOException {
    StringBuilder parameters = new StringBuilder();
    int last = pending.next();
    for (; last >= ' ' && last < '@'; last = pending.next()) {
      parameters.append((char) last);
    }
    return switch (last == '~' ? parameters.toString() : String.valueOf((char) last)) {
      case "A" -> UP;
      case "B" -> DOWN;
      case "C", "D", "Z" -> SWITCH;
      case "5" -> PAGE_UP;
      case "6" -> PAGE_DOWN;
      case "H", "1", "7" -> FIRST;
      case "F", "4", "8" -> LAST;
      default -> OTHER;
    };
  }
}
