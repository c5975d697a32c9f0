package dev.ironlint.text;

/** Input that is refused unread, because it is past one of the stated limits. */
public final class PastLimit extends Problem {
  private static final long serialVersionUID = 1L;

  public PastLimit(String message) {
    super(message);
  }
}
