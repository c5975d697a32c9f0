package dev.ironlint.guard.tests.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A run of tokens without layout, comments or the choice of quotes. Assertions are compared in this
 * form, which is the same in all languages, and which Rust's macros have in place of a tree.
 */
public record Code(List<String> tokens) {
  public static final Code EMPTY = new Code(List.of());

  /** Stands before an inlined value that may have changed since. It is not written out. */
  static final String VARIABLE = "\u0000";

  static Code of(String... tokens) {
    return new Code(List.of(tokens));
  }

  int size() {
    return tokens.size();
  }

  /**
   * Each edit compares and hashes every test of its file, and a list's iterator is slow at that.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Code code
        && size() == code.size()
        && Arrays.equals(tokens.toArray(), code.tokens.toArray());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(tokens.toArray());
  }

  public boolean isEmpty() {
    return tokens.isEmpty();
  }

  /** Empty outside the code. */
  String at(int index) {
    return index >= 0 && index < size() ? tokens.get(index) : "";
  }

  Code slice(int from, int to) {
    int end = Math.clamp(to, 0, size());
    return new Code(tokens.subList(Math.clamp(from, 0, end), end));
  }

  Code from(int index) {
    return slice(index, size());
  }

  public Code plus(Code more) {
    var all = new ArrayList<>(tokens);
    all.addAll(more.tokens);
    return new Code(all);
  }

  static boolean opens(String token) {
    return nesting(token) > 0;
  }

  static boolean closes(String token) {
    return nesting(token) < 0;
  }

  private static int nesting(String token) {
    return switch (token.length() == 1 ? token.charAt(0) : ' ') {
      case '(', '[', '{' -> 1;
      case ')', ']', '}' -> -1;
      default -> 0;
    };
  }

  public static boolean isWord(String token) {
    return !token.isEmpty()
        && (Character.isLetter(token.charAt(0))
            || token.charAt(0) == '_'
            || token.charAt(0) == '$');
  }

  public static boolean isString(String token) {
    return token.length() > 1 && (token.charAt(0) == '"' || token.charAt(0) == '`');
  }

  static boolean isNumber(String token) {
    return !token.isEmpty() && Character.isDigit(token.charAt(0));
  }

  /** The index of the bracket that closes the one at {@code open}, or the size if none does. */
  int closing(int open) {
    int depth = 0;
    for (int at = open, size = size(); at < size; at++) {
      int step = nesting(tokens.get(at));
      depth += step;
      if (step < 0 && depth == 0) {
        return at;
      }
    }
    return size();
  }

  /** The first such token outside all brackets, or -1. */
  int find(Predicate<String> wanted) {
    for (int at = 0; at < size(); at++) {
      if (wanted.test(tokens.get(at))) {
        return at;
      }
      if (opens(tokens.get(at))) {
        at = closing(at);
      }
    }
    return -1;
  }

  /** Splits at the separators that lie outside all brackets. */
  List<Code> split(String... separators) {
    Predicate<String> separates = List.of(separators)::contains;
    var parts = new ArrayList<Code>();
    Code rest = this;
    for (int at = rest.find(separates); at >= 0; at = rest.find(separates)) {
      parts.add(rest.slice(0, at));
      rest = rest.from(at + 1);
    }
    if (!rest.isEmpty()) {
      parts.add(rest);
    }
    return parts;
  }

  boolean isBracketed(String bracket) {
    return at(0).equals(bracket) && closing(0) == size() - 1;
  }

  Code inside() {
    return slice(1, size() - 1);
  }

  /** Without what does not change the value: outer parentheses, `await` and a borrow. */
  Code bare() {
    Code code = this;
    while (true) {
      if (code.at(0).equals("await") || code.at(0).equals("&")) {
        code = code.from(1);
      } else if (code.isBracketed("(") && code.inside().find(","::equals) < 0) {
        code = code.inside();
      } else {
        return code;
      }
    }
  }

  /** Strings and numbers, with a string's quotes left off so that `"1"` in a table equals `1`. */
  public Set<String> literals() {
    var found = new HashSet<String>();
    for (String token : tokens) {
      if (isString(token)) {
        found.add(token.substring(1, token.length() - 1));
      } else if (isNumber(token)) {
        found.add(token);
      }
    }
    return found;
  }

  public Set<String> words() {
    var found = new HashSet<String>();
    tokens.stream().filter(Code::isWord).forEach(found::add);
    return found;
  }

  /** Its literals and its words, which tell one row or value from another. */
  public Set<String> atoms() {
    Set<String> found = literals();
    found.addAll(words());
    return found;
  }

  /** The names that are called. */
  public Set<String> calls() {
    var found = new HashSet<String>();
    for (int at = 0; at < size(); at++) {
      if (isWord(at(at)) && at(at + 1).equals("(")) {
        found.add(at(at));
      }
    }
    return found;
  }

  /** The names that follow a dot. */
  public Set<String> members() {
    var found = new HashSet<String>();
    for (int at = 0; at < size(); at++) {
      if (isWord(at(at)) && at(at - 1).equals(".")) {
        found.add(at(at));
      }
    }
    return found;
  }

  /** The name of the last call outside all brackets, or nothing. */
  public String lastCall() {
    String name = "";
    for (int at = 0; at < size(); at++) {
      if (opens(at(at))) {
        name = at(at).equals("(") && isWord(at(at - 1)) ? at(at - 1) : name;
        at = closing(at);
      }
    }
    return name;
  }

  /** All up to the end of the first call, or nothing. */
  public Code firstCall() {
    int open = tokens.indexOf("(");
    return open < 0 ? EMPTY : slice(0, closing(open) + 1);
  }

  /** The last name outside all brackets, or nothing. */
  public String lastName() {
    String name = "";
    for (int at = 0; at < size(); at = opens(at(at)) ? closing(at) + 1 : at + 1) {
      name = isWord(at(at)) ? at(at) : name;
    }
    return name;
  }

  /** Whether a name stands somewhere other than as a member, a method or a key. */
  public boolean usesFreely(String name) {
    for (int at = 0; at < size(); at++) {
      if (at(at).equals(name) && !at(at - 1).equals(".") && !isKey(at) && !followsReceiver(at)) {
        return true;
      }
    }
    return false;
  }

  /** As in Go's `func (c *Cart) Total()`. */
  private boolean followsReceiver(int at) {
    return at(at - 1).equals(")") && slice(at - 7, at).tokens().contains("func");
  }

  /** The numbers of arguments with which a name is called. */
  public Set<Integer> arities(String name) {
    var found = new HashSet<Integer>();
    for (int at = 0; at < size(); at++) {
      if (at(at).equals(name) && at(at + 1).equals("(")) {
        found.add(slice(at + 2, closing(at + 1)).split(",").size());
      }
    }
    return found;
  }

  /** The names of the keyword arguments and of the keys of objects. */
  public Set<String> keys() {
    var found = new HashSet<String>();
    for (int at = 0; at < size(); at++) {
      if (isKey(at)) {
        found.add(at(at));
      }
    }
    return found;
  }

  boolean isKey(int at) {
    return isWord(at(at))
        && (at(at + 1).equals("=") || at(at + 1).equals(":"))
        && (opens(at(at - 1)) || at(at - 1).equals(","));
  }

  /** With a space only between two words. */
  public String text() {
    var text = new StringBuilder();
    boolean afterWord = false;
    for (String token : tokens) {
      if (!token.equals(VARIABLE)) {
        boolean word = isWord(token) || isNumber(token);
        text.append(word && afterWord ? " " : "").append(token);
        afterWord = word;
      }
    }
    return text.toString();
  }
}
