package dev.ironlint.guard.suppression;

import java.util.Set;

/** Finds the comments and attributes of Rust. */
final class RustScanner {
  private static final Set<String> RAW_PREFIXES = Set.of("r", "br", "cr");

  private static final int MOST_HASHES = 255;

  private RustScanner() {}

  static void scan(ScanCursor in) {
    while (in.more()) {
      int start = in.at;
      if (in.peek(0) == '#') {
        attribute(in);
      } else if (skipComment(in)) {
        in.add(start, in.text.substring(start, in.at).stripTrailing());
      } else {
        token(in);
      }
    }
  }

  /** Records it without spaces and comments, and with only the words of its strings. */
  private static void attribute(ScanCursor in) {
    int start = in.at++;
    in.skipSpace();
    var text = new StringBuilder("#");
    if (in.peek(0) == '!') {
      text.append('!');
      in.at++;
      in.skipSpace();
    }
    if (in.peek(0) != '[') {
      return;
    }
    int depth = 0;
    do {
      int from = in.at;
      char c = in.peek(0);
      if (Character.isWhitespace(c)) {
        in.at++;
      } else if (!skipComment(in)) {
        depth += c == '[' ? 1 : c == ']' ? -1 : 0;
        boolean literal = token(in);
        for (int i = from; i < in.at; i++) {
          char part = in.text.charAt(i);
          text.append(literal && !ScanCursor.isWordPart(part) ? ' ' : part);
        }
      }
    } while (depth > 0 && in.more());
    in.unfinished |= depth > 0;
    in.add(start, text.toString());
  }

  private static boolean skipComment(ScanCursor in) {
    if (in.sees("//")) {
      in.at = in.find("\n", in.at);
      return true;
    }
    if (!in.sees("/*")) {
      return false;
    }
    int depth = 0;
    do {
      int change = in.sees("/*") ? 1 : in.sees("*/") ? -1 : 0;
      depth += change;
      in.at += change == 0 ? 1 : 2;
    } while (depth > 0 && in.more());
    in.unfinished |= depth > 0;
    return true;
  }

  /** Passes one token, and says whether it was a string or a character. */
  private static boolean token(ScanCursor in) {
    char c = in.peek(0);
    if (c == '"' || (c == '\'' && !isLifetime(in))) {
      in.skipString(c == '"');
      return true;
    }
    if (!ScanCursor.isWordPart(c)) {
      in.at++;
      return false;
    }
    int start = in.at;
    in.skipWord();
    int hashes = 0;
    while (hashes < MOST_HASHES && in.peek(hashes) == '#') {
      hashes++;
    }
    if (in.peek(hashes) == '"' && RAW_PREFIXES.contains(in.text.substring(start, in.at))) {
      in.skipPast("\"" + "#".repeat(hashes), hashes + 1);
      return true;
    }
    return false;
  }

  private static boolean isLifetime(ScanCursor in) {
    return ScanCursor.isWordPart(in.peek(1)) && in.peek(2) != '\'';
  }
}
