package dev.ironlint.guard.suppression;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the comments of Python, and the decorator that switches type checks off. */
final class PythonScanner {
  private static final Set<String> TEMPLATE_PREFIXES = Set.of("f", "fr", "rf", "t", "tr", "rt");
  private static final Pattern NO_TYPE_CHECK = Pattern.compile("@(?:\\w++\\.)?no_type_check\\b");

  /** Python's own limit on strings within f-strings. */
  private static final int DEEPEST = 150;

  private PythonScanner() {}

  static void scan(ScanCursor in) {
    Matcher decorator = NO_TYPE_CHECK.matcher(in.text);
    while (in.more()) {
      if (in.peek(0) == '#') {
        in.takeLine();
      } else if (in.peek(0) == '@' && decorator.region(in.at, in.limit).lookingAt()) {
        in.at = decorator.end();
        in.add(decorator.start(), decorator.group());
      } else {
        token(in, 0);
      }
    }
  }

  private static void token(ScanCursor in, int depth) {
    int start = in.at;
    in.skipWord();
    if (in.peek(0) == '"' || in.peek(0) == '\'') {
      String prefix = in.text.substring(start, in.at).toLowerCase(Locale.ROOT);
      string(in, depth < DEEPEST && TEMPLATE_PREFIXES.contains(prefix), depth);
    } else if (in.at == start) {
      in.at++;
    }
  }

  private static void string(ScanCursor in, boolean hasFields, int depth) {
    char quote = in.peek(0);
    boolean triple = in.peek(1) == quote && in.peek(2) == quote;
    String closer = String.valueOf(quote).repeat(triple ? 3 : 1);
    in.at += closer.length();
    while (in.more() && !in.sees(closer)) {
      char c = in.text.charAt(in.at++);
      if (c == '\n' && !triple) {
        return;
      } else if ((c == '\\' && in.peek(0) != '{') || (c == '{' && in.peek(0) == '{')) {
        in.skipEscaped();
      } else if (c == '{' && hasFields) {
        field(in, triple, depth + 1);
      }
    }
    in.unfinished |= triple && !in.more();
    in.at += closer.length();
  }

  /** Passes the expression of a field, which may hold the string's own quotes. */
  private static void field(ScanCursor in, boolean multiline, int depth) {
    int brackets = 0;
    while (in.more() && (multiline || brackets > 0 || in.peek(0) != '\n')) {
      char c = in.peek(0);
      if (brackets == 0 && (c == '}' || c == ':')) {
        return;
      } else if (c == '#') {
        in.takeLine();
      } else {
        brackets +=
            c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
        token(in, depth);
      }
    }
  }
}
