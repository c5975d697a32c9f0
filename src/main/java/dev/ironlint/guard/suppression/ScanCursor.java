package dev.ironlint.guard.suppression;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A scanner's position in a source text, and the comments that it has passed. */
final class ScanCursor {
  final String text;
  final List<Comment> comments = new ArrayList<>();
  int at;

  /** Where the stretch being read ends: a script block ends before its file does. */
  int limit;

  boolean inStyles;

  /** Whether a string or comment that can span lines was never closed. */
  boolean unfinished;

  /** The end of the comments that open the file, or -1 once there has been code. */
  private int headerEnd;

  ScanCursor(String text) {
    this.text = text;
    limit = text.length();
  }

  boolean more() {
    return at < limit;
  }

  /** The character at a distance from here, or NUL outside the text. */
  char peek(int distance) {
    int index = at + distance;
    return index >= 0 && index < limit ? text.charAt(index) : 0;
  }

  boolean sees(String expected) {
    return at + expected.length() <= limit && text.startsWith(expected, at);
  }

  /** The next place of a string, or the limit. */
  int find(String wanted, int from) {
    int found = from < limit ? text.indexOf(wanted, from, limit) : -1;
    return found < 0 ? limit : found;
  }

  void skipPast(String closer, int distance) {
    int end = find(closer, at + distance);
    unfinished |= end == limit;
    at = Math.min(limit, end + closer.length());
  }

  void skipWord() {
    while (isWordPart(peek(0))) {
      at++;
    }
  }

  void skipSpace() {
    while (Character.isWhitespace(peek(0))) {
      at++;
    }
  }

  /** Passes a string with backslash escapes. An unfinished one-line string ends with its line. */
  void skipString(boolean multiline) {
    char quote = text.charAt(at++);
    while (more()) {
      char c = text.charAt(at++);
      if (c == '\\') {
        skipEscaped();
      } else if (c == quote || (c == '\n' && !multiline)) {
        return;
      }
    }
    unfinished |= multiline;
  }

  /** Passes what follows a backslash. */
  void skipEscaped() {
    at = Math.min(limit, at + (sees("\r\n") ? 2 : 1));
  }

  /** Takes a `//` or slash-star comment, if one starts here. */
  boolean takeSlashComment() {
    if (sees("//")) {
      takeLine();
    } else if (sees("/*")) {
      takeBlock("/*", "*/");
    } else {
      return false;
    }
    return true;
  }

  void takeLine() {
    int start = at;
    at = find("\n", at);
    add(start, text.substring(start, at).stripTrailing());
  }

  void takeBlock(String opener, String closer) {
    int start = at;
    skipPast(closer, opener.length());
    add(start, text.substring(start, find(closer, start + opener.length())));
  }

  /** Records a comment that ends here. */
  void add(int start, String comment) {
    boolean leading = headerEnd >= 0 && isBlank(text, headerEnd, start);
    headerEnd = leading ? at : -1;
    comments.add(new Comment(start, at, comment, leading, inStyles));
  }

  /** Reads up to an end as if it were a file of its own. */
  void embedded(int end, Consumer<ScanCursor> scanner) {
    int outer = limit;
    limit = end;
    headerEnd = at;
    scanner.accept(this);
    headerEnd = -1;
    limit = outer;
    at = end;
  }

  static boolean isWordPart(char c) {
    return (c >= 'a' && c <= 'z') || c == '_' || Character.isLetterOrDigit(c);
  }

  static boolean isBlank(String text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (!Character.isWhitespace(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }
}
