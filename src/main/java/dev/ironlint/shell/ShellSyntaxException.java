package dev.ironlint.shell;

/** Text that a shell would not accept, or that is past the parser's limits. */
public final class ShellSyntaxException extends Exception {
  private static final long serialVersionUID = 1L;

  private final boolean pastLimit;

  ShellSyntaxException(String reason, boolean pastLimit) {
    super(reason, null, false, false);
    this.pastLimit = pastLimit;
  }

  /** Whether the text may be valid, but is too large or too deeply nested to be read. */
  public boolean pastLimit() {
    return pastLimit;
  }
}
