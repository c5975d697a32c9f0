package dev.ironlint.glob;

import dev.ironlint.glob.GlobToken.Literal;
import dev.ironlint.glob.GlobToken.OneOf;
import dev.ironlint.glob.GlobToken.Run;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Turns a pattern into one list of tokens for each way through its braces. */
final class PatternParser {
  private static final int MAX_LENGTH = 4096;
  private static final int MAX_BRANCHES = 1024;
  private static final int MAX_DEPTH = 32;

  /** Each pair of characters is a range. */
  private static final Map<String, String> NAMED_CLASSES =
      Map.ofEntries(
          Map.entry("[:alnum:]", "09AZaz"),
          Map.entry("[:alpha:]", "AZaz"),
          Map.entry("[:blank:]", "  \t\t"),
          Map.entry("[:cntrl:]", "\0\37\177\177"),
          Map.entry("[:digit:]", "09"),
          Map.entry("[:graph:]", "!~"),
          Map.entry("[:lower:]", "az"),
          Map.entry("[:print:]", " ~"),
          Map.entry("[:punct:]", "!/:@[`{~"),
          Map.entry("[:space:]", "\t\r  "),
          Map.entry("[:upper:]", "AZ"),
          Map.entry("[:xdigit:]", "09AFaf"));

  private final String pattern;
  private final boolean asGit;
  private int at;

  private PatternParser(String pattern, boolean asGit) {
    this.pattern = pattern;
    this.asGit = asGit;
    if (pattern.length() > MAX_LENGTH) {
      throw new Problem("a glob is longer than " + MAX_LENGTH + " characters. Split it up.");
    }
  }

  static List<List<GlobToken>> glob(String pattern) {
    return new PatternParser(pattern, false).sequence(0);
  }

  /** Git knows no braces, and its two stars cross parts only when they fill a part. */
  static List<GlobToken> gitignore(String pattern) {
    return new PatternParser(pattern, true).sequence(0).getFirst();
  }

  private List<List<GlobToken>> sequence(int depth) {
    List<List<GlobToken>> branches = List.of(new ArrayList<>());
    while (at < pattern.length() && !(depth > 0 && (sees(',') || sees('}')))) {
      if (!asGit && take('{')) {
        branches = product(branches, choices(depth + 1));
      } else {
        GlobToken token = token();
        for (List<GlobToken> branch : branches) {
          branch.add(token);
        }
      }
    }
    return branches;
  }

  private List<List<GlobToken>> choices(int depth) {
    if (depth > MAX_DEPTH) {
      throw malformed("nests braces more than " + MAX_DEPTH + " deep. Split it up.");
    }
    List<List<GlobToken>> choices = new ArrayList<>();
    do {
      choices.addAll(sequence(depth));
      limitBranches(choices.size());
    } while (take(','));
    if (!take('}')) {
      throw malformed("has a { that is not closed. Write \\{ for the character itself.");
    }
    return choices;
  }

  private List<List<GlobToken>> product(List<List<GlobToken>> heads, List<List<GlobToken>> tails) {
    limitBranches(heads.size() * tails.size());
    if (tails.size() == 1) {
      // Copying the heads for each such pair would take time in the square of the length.
      heads.forEach(head -> head.addAll(tails.getFirst()));
      return heads;
    }
    List<List<GlobToken>> joined = new ArrayList<>();
    for (List<GlobToken> head : heads) {
      for (List<GlobToken> tail : tails) {
        joined.add(new ArrayList<>(head));
        joined.getLast().addAll(tail);
      }
    }
    return joined;
  }

  private void limitBranches(int count) {
    if (count > MAX_BRANCHES) {
      throw malformed("expands to more than " + MAX_BRANCHES + " patterns. Use fewer braces.");
    }
  }

  private GlobToken token() {
    if (sees('*')) {
      return stars();
    }
    if (take('?')) {
      return OneOf.ANY;
    }
    if (take('[')) {
      return characterClass();
    }
    if (!asGit && sees('}')) {
      throw malformed("has a } that nothing opens. Write \\} for the character itself.");
    }
    return new Literal(Character.toString(character()));
  }

  private Run stars() {
    int start = at;
    while (sees('*')) {
      at++;
    }
    boolean fillsPart =
        (start == 0 || pattern.charAt(start - 1) == '/') && (at == pattern.length() || sees('/'));
    return at - start > 1 && (fillsPart || !asGit) ? Run.ACROSS_PARTS : Run.WITHIN_PART;
  }

  private OneOf characterClass() {
    boolean negated = take('!') || take('^');
    List<Integer> ranges = new ArrayList<>();
    do {
      if (at == pattern.length()) {
        throw malformed("has a [ that is not closed. Write \\[ for the character itself.");
      }
      if (!namedClass(ranges)) {
        range(ranges);
      }
    } while (!take(']'));
    return new OneOf(ranges, negated);
  }

  private boolean namedClass(List<Integer> ranges) {
    String name = pattern.substring(at, Math.max(at, pattern.indexOf(']', at) + 1));
    String pairs = NAMED_CLASSES.get(name);
    if (pairs != null) {
      pairs.chars().forEach(ranges::add);
      at += name.length();
    }
    return pairs != null;
  }

  private void range(List<Integer> ranges) {
    int lowest = character();
    int highest = lowest;
    if (at + 1 < pattern.length() && pattern.charAt(at + 1) != ']' && take('-')) {
      highest = character();
    }
    if (highest < lowest && !asGit) {
      throw malformed("has a range that runs backwards. Put the lower character first.");
    }
    ranges.add(lowest);
    ranges.add(Math.max(lowest, highest));
  }

  private int character() {
    if (take('\\') && at == pattern.length()) {
      throw malformed("ends in a backslash. Write / between directories.");
    }
    int character = pattern.codePointAt(at);
    at += Character.charCount(character);
    return character;
  }

  private boolean sees(char expected) {
    return at < pattern.length() && pattern.charAt(at) == expected;
  }

  private boolean take(char expected) {
    boolean seen = sees(expected);
    if (seen) {
      at++;
    }
    return seen;
  }

  private Problem malformed(String complaint) {
    return new Problem("the glob \"" + Printable.line(pattern) + "\" " + complaint);
  }
}
