package dev.ironlint.guard.suppression;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;

/** Finds the comments of a shell script, past quotes, expansions and here-documents. */
final class ShellScanner {
  private static final String SEPARATORS = " \t\r\n;&|()<>";

  private enum Within {
    COMMANDS,
    BACKTICKS,
    QUOTES,
    PARAMETER,
    ARITHMETIC
  }

  private final ScanCursor in;
  private final Deque<Within> nesting = new ArrayDeque<>();

  /** The delimiters of the here-documents that start on the next line. */
  private final Deque<String> delimiters = new ArrayDeque<>();

  private ShellScanner(ScanCursor in) {
    this.in = in;
  }

  static void scan(ScanCursor in) {
    var scanner = new ShellScanner(in);
    while (in.more()) {
      scanner.step(in.peek(0), Objects.requireNonNullElse(scanner.nesting.peek(), Within.COMMANDS));
    }
    in.unfinished |= !scanner.nesting.isEmpty();
  }

  private void step(char c, Within within) {
    if (c == '\\') {
      in.at++;
      in.skipEscaped();
    } else if (c == closer(within)) {
      nesting.poll();
      in.at++;
    } else if (c == '$' && in.peek(1) == '{') {
      open(Within.PARAMETER, 2);
    } else if (c == '$' && in.peek(1) == '(') {
      in.at++;
      parenthesis(within);
    } else if (c == '`' || c == '"') {
      open(c == '`' ? Within.BACKTICKS : Within.QUOTES, 1);
    } else if (within == Within.QUOTES) {
      in.at++;
    } else if (c == '\'') {
      singleQuotes(within);
    } else if (within == Within.PARAMETER) {
      in.at++;
    } else if (c == '(') {
      parenthesis(within);
    } else if (within == Within.ARITHMETIC) {
      in.at++;
    } else {
      command(c, within);
    }
  }

  private static char closer(Within within) {
    return switch (within) {
      case COMMANDS, ARITHMETIC -> ')';
      case BACKTICKS -> '`';
      case QUOTES -> '"';
      case PARAMETER -> '}';
    };
  }

  private void open(Within within, int length) {
    nesting.push(within);
    in.at += length;
  }

  private void parenthesis(Within within) {
    open(within == Within.ARITHMETIC || in.sees("((") ? Within.ARITHMETIC : Within.COMMANDS, 1);
  }

  private void singleQuotes(Within within) {
    if (in.peek(-1) == '$') {
      in.skipString(true);
    } else if (within == Within.PARAMETER && in.text.startsWith("}\"", apostropheWordEnd())) {
      in.at++; // In "${name:-it's}" the apostrophe is plain text.
    } else {
      in.skipPast("'", 1);
    }
  }

  private int apostropheWordEnd() {
    int distance = 1;
    while (ScanCursor.isWordPart(in.peek(distance)) || in.peek(distance) == ' ') {
      distance++;
    }
    return in.at + distance;
  }

  private void command(char c, Within within) {
    if (c == '#' && (in.at == 0 || " \t\n;&|(".indexOf(in.peek(-1)) >= 0)) {
      comment(within);
    } else if (c == '<' && in.sees("<<<")) {
      in.at += 3;
    } else if (c == '<' && in.sees("<<")) {
      delimiter();
    } else {
      in.at++;
      while (c == '\n' && !delimiters.isEmpty()) {
        hereDocument(delimiters.remove());
      }
    }
  }

  private void comment(Within within) {
    int start = in.at;
    while (in.more() && in.peek(0) != '\n' && !(within == Within.BACKTICKS && in.peek(0) == '`')) {
      in.at++;
    }
    in.add(start, in.text.substring(start, in.at).stripTrailing());
  }

  private void delimiter() {
    in.at += in.peek(2) == '-' ? 3 : 2;
    while (in.peek(0) == ' ' || in.peek(0) == '\t') {
      in.at++;
    }
    var word = new StringBuilder();
    char quote = 0;
    for (; in.more() && in.peek(0) != '\n'; in.at++) {
      char c = in.peek(0);
      if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
        quote = c == quote ? 0 : c;
      } else if (quote == 0 && SEPARATORS.indexOf(c) >= 0) {
        break;
      } else if (c != '\\' || quote != 0) {
        word.append(c);
      }
    }
    delimiters.add(word.toString());
  }

  private void hereDocument(String delimiter) {
    while (in.more()) {
      int start = in.at;
      in.at = Math.min(in.limit, in.find("\n", start) + 1);
      String line = in.text.substring(start, in.at);
      if (!line.startsWith(" ") && line.strip().equals(delimiter)) {
        return;
      }
    }
    in.unfinished = true;
  }
}
