package dev.ironlint.glob;

/** A pattern over paths whose parts are joined by "/". */
public final class Glob {
  private Glob() {}

  /**
   * A star stays within one part, two cross parts, and a pattern without "/" matches at any depth.
   *
   * @throws Problem if the pattern is malformed
   */
  public static Glob compile(String pattern) {
    throw new UnsupportedOperationException();
  }

  public boolean matches(String relativePath) {
    throw new UnsupportedOperationException();
  }

  public String pattern() {
    throw new UnsupportedOperationException();
  }
}
