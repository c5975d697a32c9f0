package dev.ironlint.guard.suppression;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** Finds the comments of JavaScript and TypeScript, past strings, regexes and JSX text. */
final class ScriptScanner {
  private static final Set<String> BEFORE_OPERAND =
      Set.of("return typeof case default in of do else void delete throw yield await".split(" "));
  private static final Set<String> BEFORE_CONDITION = Set.of("if", "while", "for", "with");

  private enum Within {
    BRACES,
    PARENTHESES,
    CONDITION,
    TEMPLATE,
    TAG,
    ELEMENT
  }

  private final ScanCursor in;
  private final boolean jsx;
  private final Deque<Within> nesting = new ArrayDeque<>();

  /** Whether a slash would start a regex here, and an angle bracket an element. */
  private boolean operandNext = true;

  private boolean conditionNext;

  /** A slash that found no partner is not searched from again on the same line. */
  private int noRegexBefore;

  private ScriptScanner(ScanCursor in, boolean jsx) {
    this.in = in;
    this.jsx = jsx;
  }

  static void withoutJsx(ScanCursor in) {
    new ScriptScanner(in, false).file();
  }

  static void withJsx(ScanCursor in) {
    int start = in.at;
    int known = in.comments.size();
    var scanner = new ScriptScanner(in, true);
    scanner.file();
    if (scanner.nesting.contains(Within.ELEMENT) || scanner.nesting.contains(Within.TAG)) {
      // An element that never closes must not hide the comments after it.
      in.comments.subList(known, in.comments.size()).clear();
      in.at = start;
      in.unfinished = false;
      in.embedded(in.limit, ScriptScanner::withoutJsx);
    }
  }

  /** Reads from an opening brace in markup to its partner. */
  static void braces(ScanCursor in, boolean jsx) {
    var scanner = new ScriptScanner(in, jsx);
    do {
      scanner.step();
    } while (in.more() && !scanner.nesting.isEmpty());
    in.unfinished |= !scanner.nesting.isEmpty();
  }

  private void file() {
    if (in.sees("#!")) {
      in.takeLine();
    }
    while (in.more()) {
      step();
    }
    in.unfinished |= nesting.contains(Within.TEMPLATE);
  }

  private void step() {
    Within within = nesting.peek();
    char c = in.peek(0);
    if (within == Within.TEMPLATE) {
      template(c);
    } else if (within == Within.ELEMENT) {
      element(c);
    } else if (c <= ' ') {
      in.at++;
    } else if (c == '/' && (in.peek(1) == '/' || in.peek(1) == '*')) {
      in.takeSlashComment();
    } else if (within == Within.TAG) {
      tag(c);
    } else if (ScanCursor.isWordPart(c)) {
      word();
    } else {
      punctuation(c);
      conditionNext = false;
    }
  }

  private void word() {
    int start = in.at;
    boolean member = in.peek(-1) == '.';
    in.skipWord();
    int end = in.at;
    in.skipSpace();
    char next = in.peek(0);
    // Most words need no look-up, as what follows them reads the same either way.
    boolean matters = !member && (next == '/' || next == '<' || next == '(');
    operandNext = matters && BEFORE_OPERAND.contains(in.text.substring(start, end));
    conditionNext = matters && BEFORE_CONDITION.contains(in.text.substring(start, end));
  }

  private void punctuation(char c) {
    if (c == '"' || c == '\'') {
      in.skipString(false);
      operandNext = false;
      return;
    }
    in.at++;
    switch (c) {
      case '`' -> open(Within.TEMPLATE);
      case '{' -> open(Within.BRACES);
      case '(' -> open(conditionNext ? Within.CONDITION : Within.PARENTHESES);
      case '}' -> closeBraces();
      case ')' -> {
        operandNext = nesting.peek() == Within.CONDITION;
        if (operandNext || nesting.peek() == Within.PARENTHESES) {
          nesting.pop();
        }
      }
      case ']', '$' -> operandNext = false;
      case '/' -> operandNext = !(operandNext && skipRegex());
      case '<' -> angleBracket();
      case '!' -> operandNext |= in.peek(-2) <= ' '; // `count! / 2` divides
      case '+', '-' -> {
        if (in.peek(0) == c) {
          in.at++;
        } else {
          operandNext = true;
        }
      }
      default -> operandNext = true;
    }
  }

  private void open(Within within) {
    nesting.push(within);
    operandNext = true;
  }

  private void close() {
    nesting.pop();
    operandNext = false;
  }

  private void closeBraces() {
    while (!nesting.isEmpty() && nesting.peek() != Within.BRACES) {
      nesting.pop();
    }
    nesting.poll();
    operandNext = true;
  }

  private void angleBracket() {
    char next = in.peek(0);
    if (next == '<') {
      in.at++;
    } else if (jsx && operandNext && (next == '>' || Character.isLetter(next))) {
      nesting.push(Within.TAG);
    }
    operandNext = true;
  }

  private boolean skipRegex() {
    if (in.at < noRegexBefore) {
      return false;
    }
    boolean inClass = false;
    int i = in.at;
    for (; i < in.limit && in.text.charAt(i) != '\n'; i++) {
      char c = in.text.charAt(i);
      if (c == '\\') {
        i++;
      } else if (c == '[' || c == ']') {
        inClass = c == '[';
      } else if (c == '/' && !inClass) {
        in.at = i + 1;
        return true;
      }
    }
    noRegexBefore = i;
    return false;
  }

  private void template(char c) {
    in.at++;
    if (c == '\\') {
      in.skipEscaped();
    } else if (c == '`') {
      close();
    } else if (c == '$' && in.peek(0) == '{') {
      in.at++;
      open(Within.BRACES);
    }
  }

  private void tag(char c) {
    if (c == '"' || c == '\'') {
      in.skipPast(String.valueOf(c), 1);
    } else if (c == '<') {
      skipTypeArguments();
    } else if (in.sees("/>")) {
      in.at += 2;
      close();
    } else if (c == ',' || c == '(' || in.sees("extends ")) {
      close(); // The type parameters of an arrow function.
    } else {
      in.at++;
      if (c == '{') {
        open(Within.BRACES);
      } else if (c == '>') {
        nesting.pop();
        nesting.push(Within.ELEMENT);
      }
    }
  }

  private void skipTypeArguments() {
    int depth = 0;
    do {
      char c = in.peek(0);
      depth += c == '<' ? 1 : c == '>' && in.peek(-1) != '=' ? -1 : 0;
      in.at++;
    } while (depth > 0 && in.more());
  }

  private void element(char c) {
    if (c == '>' || c == '}') {
      close(); // JSX text cannot hold these, so this was a type such as `<T>(x: T) => T`.
    } else if (c == '<' && in.peek(1) == '/') {
      in.skipPast(">", 2);
      close();
    } else {
      in.at++;
      if (c == '{' || c == '<') {
        open(c == '{' ? Within.BRACES : Within.TAG);
      }
    }
  }
}
