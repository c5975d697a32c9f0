package dev.ironlint.guard.suppression;

/** Finds the comments of Go. */
final class GoScanner {
  private GoScanner() {}

  static void scan(ScanCursor in) {
    while (in.more()) {
      char c = in.peek(0);
      if (c == '"' || c == '\'') {
        in.skipString(false);
      } else if (c == '`') {
        in.skipPast("`", 1);
      } else if (c != '/' || !in.takeSlashComment()) {
        in.at++;
      }
    }
  }
}
