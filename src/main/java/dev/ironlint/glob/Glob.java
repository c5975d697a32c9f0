package dev.ironlint.glob;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pattern over paths whose parts are joined by "/". */
public final class Glob {
  private final String pattern;
  private final Branch[] branches;
  private final int size;

  private Glob(String pattern, Branch[] branches, int size) {
    this.pattern = pattern;
    this.branches = branches;
    this.size = size;
  }

  /**
   * A star stays within one part, two cross parts, and a pattern without "/" matches at any depth.
   * A leading "/" or "./" only anchors the pattern, and a closing "/" means all that lies below.
   *
   * @throws Problem if the pattern is malformed
   */
  public static Glob compile(String pattern) {
    List<List<GlobToken>> parsed = PatternParser.glob(pattern);
    int size = 0;
    Branch[] branches = new Branch[parsed.size()];
    for (int i = 0; i < branches.length; i++) {
      branches[i] = new Branch(fromTheRoot(parsed.get(i)), pattern.indexOf('/') < 0);
      size += 1 + parsed.get(i).size();
    }
    return new Glob(pattern, branches, size);
  }

  public boolean matches(String relativePath) {
    for (Branch branch : branches) {
      if (branch.matches(relativePath)) {
        return true;
      }
    }
    return false;
  }

  /** How many items it has with its braces written out. */
  public int size() {
    return size;
  }

  public String pattern() {
    return pattern;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Glob glob && pattern.equals(glob.pattern);
  }

  @Override
  public int hashCode() {
    return pattern.hashCode();
  }

  @Override
  public String toString() {
    return pattern;
  }

  /** Drops empty and "." parts, which no relative path has. */
  private static List<GlobToken> fromTheRoot(List<GlobToken> tokens) {
    List<GlobToken> kept = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      boolean startsPart = kept.isEmpty() || Branch.isSlash(kept, kept.size() - 1);
      boolean dot = Branch.is(tokens, i, ".") && Branch.isSlash(tokens, i + 1);
      if (!startsPart || !(dot || Branch.isSlash(tokens, i))) {
        kept.add(tokens.get(i));
      }
    }
    if (Branch.isSlash(tokens, tokens.size() - 1)) {
      kept.add(GlobToken.Run.ACROSS_PARTS);
    }
    return kept;
  }
}
