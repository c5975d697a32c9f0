package dev.ironlint.guard.suppression;

/** Finds the comments of style sheets, and of components with their scripts and styles. */
final class MarkupScanner {
  private MarkupScanner() {}

  /** Takes `//` comments too, for Sass and Less. */
  static void styles(ScanCursor in) {
    in.inStyles = true;
    while (in.more()) {
      char c = in.peek(0);
      if (c == '"' || c == '\'') {
        in.skipString(false);
      } else if (c == 'u' && in.sees("url(") && in.peek(4) != '"' && in.peek(4) != '\'') {
        in.skipPast(")", 4);
      } else if (c != '/' || !in.takeSlashComment()) {
        in.at += c == '\\' ? 2 : 1;
      }
    }
    in.inStyles = false;
  }

  static void vue(ScanCursor in) {
    markup(in, "{{", false);
  }

  static void svelte(ScanCursor in) {
    markup(in, "{", false);
  }

  static void astro(ScanCursor in) {
    in.skipSpace();
    if (in.sees("---")) {
      in.at += 3;
      in.embedded(in.find("\n---", in.at), ScriptScanner::withoutJsx);
    }
    markup(in, "{", true);
  }

  /** For one line of a component, not knowing which block it is in. */
  static void line(ScanCursor in) {
    in.skipSpace();
    if (in.sees("<")) {
      vue(in);
    } else {
      ScriptScanner.withoutJsx(in);
    }
  }

  private static void markup(ScanCursor in, String expressionOpener, boolean jsx) {
    while (in.more()) {
      if (in.sees("<!--")) {
        in.takeBlock("<!--", "-->");
      } else if (in.peek(0) == '<' && Character.isLetter(in.peek(1))) {
        element(in, jsx);
      } else if (in.sees(expressionOpener) && !closesSvelteBlock(in)) {
        ScriptScanner.braces(in, jsx);
      } else {
        in.at++;
      }
    }
  }

  private static boolean closesSvelteBlock(ScanCursor in) {
    return in.peek(1) == '/' && Character.isLetter(in.peek(2));
  }

  private static void element(ScanCursor in, boolean jsx) {
    int start = in.at++;
    in.skipWord();
    String name = in.peek(0) == '-' ? "" : in.text.substring(start + 1, in.at);
    while (in.more() && in.peek(0) != '>') {
      char c = in.peek(0);
      if (c == '"' || c == '\'') {
        in.skipPast(String.valueOf(c), 1);
      } else if (c == '{') {
        ScriptScanner.braces(in, jsx);
      } else if (!in.takeSlashComment()) {
        in.at++;
      }
    }
    if (!in.more() || in.peek(-1) == '/') {
      return;
    }
    in.at++;
    if (name.equals("style")) {
      in.embedded(in.find("</style", in.at), MarkupScanner::styles);
    } else if (name.equals("script")) {
      boolean jsxScript = in.text.indexOf("sx", start, in.at) >= 0; // lang="jsx" or "tsx"
      in.embedded(
          in.find("</script", in.at),
          jsxScript ? ScriptScanner::withJsx : ScriptScanner::withoutJsx);
    }
  }
}
