package dev.ironlint.guard.suppression;

/** Finds the comments of languages in which only strings can hide their signs. */
final class PlainScanners {
  private PlainScanners() {}

  static void go(ScanCursor in) {
    while (in.more()) {
      if (in.peek(0) == '`') {
        in.skipPast("`", 1);
      } else {
        stringOrSlashComment(in);
      }
    }
  }

  /** Takes `@SuppressWarnings` for a comment. */
  static void java(ScanCursor in) {
    while (in.more()) {
      if (in.peek(0) == '"' && in.sees("\"\"\"")) {
        in.skipPast("\"\"\"", 3);
      } else if (in.peek(0) == '@'
          && (in.sees("@SuppressWarnings") || in.sees("@java.lang.SuppressWarnings"))) {
        in.takeBlock("@", ")");
      } else {
        stringOrSlashComment(in);
      }
    }
  }

  private static void stringOrSlashComment(ScanCursor in) {
    char c = in.peek(0);
    if (c == '"' || c == '\'') {
      in.skipString(false);
    } else if (c != '/' || !in.takeSlashComment()) {
      in.at++;
    }
  }

  static void yaml(ScanCursor in) {
    while (in.more()) {
      boolean startsWord = in.peek(-1) == 0 || Character.isWhitespace(in.peek(-1));
      if (startsWord && in.peek(0) == '#') {
        in.takeLine();
      } else if (startsWord && (in.peek(0) == '"' || in.peek(0) == '\'')) {
        in.skipString(false);
      } else {
        in.at++;
      }
    }
  }

  /** Code that a page shows holds no directive. */
  static void markdown(ScanCursor in) {
    while (in.more()) {
      if (in.sees("```")) {
        in.skipPast("```", 3);
      } else if (in.peek(0) == '`') {
        in.skipString(false);
      } else if (in.sees("<!--")) {
        in.takeBlock("<!--", "-->");
      } else {
        in.at++;
      }
    }
  }
}
