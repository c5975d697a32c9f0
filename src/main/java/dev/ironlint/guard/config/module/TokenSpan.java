package dev.ironlint.guard.config.module;

import dev.ironlint.guard.config.module.ScriptToken.Kind;
import dev.ironlint.guard.config.source.BrokenConfig;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * A run of tokens whose brackets are balanced. Positions count from its start.
 *
 * @param partners for each bracket in {@code tokens}, the index of its other half
 */
@SuppressWarnings("ArrayRecordComponent") // Spans are never compared, and share the one array.
record TokenSpan(List<ScriptToken> tokens, int[] partners, int from, int to) {
  private static final ScriptToken END = new ScriptToken(Kind.PUNCTUATION, "", 0, false);
  private static final Set<String> DECLARATIONS =
      Set.of("const", "let", "var", "export", "import", "function", "module");
  private static final Set<String> CONTINUATIONS =
      Set.of("as", "satisfies", "instanceof", "in", "else", "catch", "finally", "from", "with");
  private static final Set<String> PREFIXES =
      Set.of(
          "as",
          "satisfies",
          "default",
          "export",
          "const",
          "let",
          "var",
          "else",
          "do",
          "from",
          "new",
          "await",
          "typeof");
  private static final Set<String> CONDITIONS = Set.of("if", "for", "while");

  static TokenSpan of(String source) {
    List<ScriptToken> tokens = Tokenizer.tokens(source);
    int[] partners = new int[tokens.size()];
    Deque<Integer> open = new ArrayDeque<>();
    TokenSpan all = new TokenSpan(tokens, partners, 0, tokens.size());
    for (int i = 0; i < tokens.size(); i++) {
      ScriptToken token = tokens.get(i);
      if (token.opens()) {
        open.push(i);
        if (open.size() > Tokenizer.MAX_NESTING) {
          throw all.broken(i, "brackets nest more than " + Tokenizer.MAX_NESTING + " deep");
        }
      } else if (token.closes()) {
        if (open.isEmpty()
            || !"() [] {}".contains(tokens.get(open.element()).text() + token.text())) {
          throw all.broken(i, "nothing opens this " + token.text());
        }
        partners[i] = open.pop();
        partners[partners[i]] = i;
      }
    }
    if (!open.isEmpty()) {
      throw all.broken(open.element(), "this " + all.get(open.element()).text() + " is not closed");
    }
    return all;
  }

  int size() {
    return to - from;
  }

  boolean isEmpty() {
    return from == to;
  }

  /** Outside the span there is a token that equals nothing. */
  ScriptToken get(int position) {
    return position >= 0 && position < size() ? tokens.get(from + position) : END;
  }

  TokenSpan slice(int start, int end) {
    int last = Math.min(end, size());
    return new TokenSpan(tokens, partners, from + Math.min(start, last), from + last);
  }

  TokenSpan rest(int start) {
    return slice(start, size());
  }

  /** The position after a token or, for an opening bracket, after its other half. */
  int after(int position) {
    return (get(position).opens() ? partners[from + position] - from : position) + 1;
  }

  /** What lies between the bracket at a position and its other half. */
  TokenSpan inside(int position) {
    return slice(position + 1, after(position) - 1);
  }

  /** The first position of a token outside all brackets, or the size. */
  int find(String spelling) {
    int position = 0;
    while (position < size() && !get(position).is(spelling)) {
      position = after(position);
    }
    return position;
  }

  boolean has(String spelling) {
    return find(spelling) < size();
  }

  /** The parts between commas, less empty ones. A comma between a type's angles is no divider. */
  List<TokenSpan> items() {
    List<TokenSpan> items = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= size(); i = get(i).is("<") ? afterAngles(i) : after(i)) {
      if (i == size() || get(i).is(",")) {
        if (i > start) {
          items.add(slice(start, i));
        }
        start = i + 1;
      }
    }
    return items;
  }

  /** The position after type arguments, or after the "<" itself if it is a comparison. */
  int afterAngles(int position) {
    int depth = 0;
    for (int i = position; i < Math.min(size(), position + Tokenizer.MAX_NESTING); i = after(i)) {
      ScriptToken token = get(i);
      depth += token.is("<") ? 1 : token.is(">") ? -1 : 0;
      if (depth == 0) {
        return i + 1;
      } else if (token.is(":") || token.is("?") || token.is("&&") || token.is("||")) {
        break;
      }
    }
    return position + 1;
  }

  /** The statements, which end in a semicolon or where JavaScript would insert one. */
  List<TokenSpan> statements() {
    List<TokenSpan> statements = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= size(); i = after(i)) {
      boolean semicolon = get(i).is(";");
      if (i == size() || semicolon || (i > start && startsStatement(i))) {
        if (i > start) {
          statements.add(slice(start, i));
        }
        start = semicolon ? i + 1 : i;
      }
    }
    return statements;
  }

  private boolean startsStatement(int position) {
    ScriptToken last = get(position - 1);
    ScriptToken next = get(position);
    if (!next.isWord() || next.isAny(CONTINUATIONS)) {
      return false;
    }
    boolean condition =
        last.is(")") && get(partners[from + position - 1] - from - 1).isAny(CONDITIONS);
    boolean complete =
        last.kind() == Kind.PUNCTUATION
            ? (last.closes() && !condition) || (last.is(">") && next.isAny(DECLARATIONS))
            : !last.isAny(PREFIXES) || get(position - 2).is("as") || get(position - 2).is(".");
    return complete && (next.startsLine() || (last.is("}") && next.isAny(DECLARATIONS)));
  }

  BrokenConfig broken(int position, String reason) {
    int line =
        tokens.isEmpty() ? 1 : tokens.get(Math.min(from + position, tokens.size() - 1)).line();
    return new BrokenConfig("line " + line + ": " + reason);
  }
}
