package dev.ironlint.glob;

import dev.ironlint.glob.GlobToken.Literal;
import dev.ironlint.glob.GlobToken.OneOf;
import dev.ironlint.glob.GlobToken.Run;
import java.util.ArrayList;
import java.util.List;

/**
 * A pattern without braces. Its literal ends settle most paths; the rest takes time in proportion
 * to the path's length times the pattern's.
 */
final class Branch {
  private final String prefix;
  private final String suffix;
  private final GlobToken[] middle;

  Branch(List<GlobToken> tokens, boolean anyDepth) {
    List<GlobToken> rest = simplified(tokens, anyDepth);
    prefix = !rest.isEmpty() && rest.getFirst() instanceof Literal(String text) ? text : "";
    if (!prefix.isEmpty()) {
      rest.removeFirst();
    }
    suffix = !rest.isEmpty() && rest.getLast() instanceof Literal(String text) ? text : "";
    if (!suffix.isEmpty()) {
      rest.removeLast();
    }
    middle = rest.toArray(new GlobToken[0]);
  }

  boolean matches(String path) {
    int from = prefix.length();
    int to = path.length() - suffix.length();
    if (from > to || !path.endsWith(suffix) || !path.startsWith(prefix)) {
      return false;
    }
    if (middle.length == 1 && middle[0] instanceof Run run) {
      return switch (run) {
        case ACROSS_PARTS -> true;
        case WITHIN_PART -> path.indexOf('/', from, to) < 0;
        case DIRECTORIES -> from == to || path.charAt(to - 1) == '/';
      };
    }
    for (GlobToken token : middle) {
      if (token instanceof Literal(String text) && path.indexOf(text, from, to) < 0) {
        return false;
      }
    }
    return middleMatches(path.substring(from, to));
  }

  /** Tracks every offset that the tokens so far can reach, so nothing is tried twice. */
  private boolean middleMatches(String text) {
    boolean[] reached = new boolean[text.length() + 1];
    reached[0] = true;
    for (GlobToken token : middle) {
      if (token instanceof Run run) {
        spread(run, text, reached);
      } else {
        step(token, text, reached);
      }
    }
    return reached[text.length()];
  }

  private static void spread(Run run, String text, boolean[] reached) {
    boolean running = false;
    for (int i = 0; i < text.length(); i++) {
      boolean slash = text.charAt(i) == '/';
      running = (running || reached[i]) && !(slash && run == Run.WITHIN_PART);
      reached[i + 1] |= running && (slash || run != Run.DIRECTORIES);
    }
  }

  private static void step(GlobToken token, String text, boolean[] reached) {
    for (int i = text.length(); i >= 0; i--) {
      int width = reached[i] && i < text.length() ? width(token, text, i) : 0;
      reached[i] = false;
      if (width > 0) {
        reached[i + width] = true;
      }
    }
  }

  /** How many chars the token takes at an offset; 0 if it does not match there. */
  private static int width(GlobToken token, String text, int at) {
    if (token instanceof Literal(String literal)) {
      return text.startsWith(literal, at) ? literal.length() : 0;
    }
    int character = text.codePointAt(at);
    boolean secondHalf = Character.isLowSurrogate(text.charAt(at));
    return !secondHalf && ((OneOf) token).accepts(character) ? Character.charCount(character) : 0;
  }

  /** Joins neighbouring literals and runs, which leaves the common shapes with a single run. */
  private static List<GlobToken> simplified(List<GlobToken> tokens, boolean anyDepth) {
    List<GlobToken> result = new ArrayList<>(anyDepth ? List.of(Run.DIRECTORIES) : List.of());
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < tokens.size(); i++) {
      GlobToken token = tokens.get(i);
      if (token instanceof Literal(String literal)) {
        text.append(literal);
        continue;
      }
      flush(text, result);
      if (token == Run.ACROSS_PARTS && isDirectoryPart(tokens, i)) {
        token = Run.DIRECTORIES;
        i++;
      }
      if (token instanceof Run run && !result.isEmpty() && result.getLast() == Run.DIRECTORIES) {
        result.removeLast();
        token = run == Run.DIRECTORIES ? run : Run.ACROSS_PARTS;
      }
      result.add(token);
    }
    flush(text, result);
    return result;
  }

  private static boolean isDirectoryPart(List<GlobToken> tokens, int index) {
    return (index == 0 || isSlash(tokens, index - 1)) && isSlash(tokens, index + 1);
  }

  static boolean isSlash(List<GlobToken> tokens, int index) {
    return is(tokens, index, "/");
  }

  static boolean is(List<GlobToken> tokens, int index, String character) {
    return index >= 0
        && index < tokens.size()
        && tokens.get(index) instanceof Literal(String text)
        && text.equals(character);
  }

  private static void flush(StringBuilder text, List<GlobToken> result) {
    if (!text.isEmpty()) {
      result.add(new Literal(text.toString()));
      text.setLength(0);
    }
  }
}
