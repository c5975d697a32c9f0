package dev.ironlint.shell.syntax;

/** Text that a shell would not accept, or that is past the parser's limits. */
public final class ShellSyntaxException extends Exception {
  private static final long serialVersionUID = 1L;

  private final boolean pastLimit;

  ShellSyntaxException(String reason, boolean pastLimit) {
    super(reason, null, false, false);
    this.pastLimit = pastLimit;
  }

  /** The reason is a clause about the command, such as "it has too many steps". */
  public static ShellSyntaxException tooMuch(String reason) {
    return new ShellSyntaxException(reason, true);
  }

  /** Whether the text may be valid, but is too large or too deeply nested to be read. */
  public boolean pastLimit() {
    return pastLimit;
  }
}
