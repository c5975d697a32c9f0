package dev.ironlint.shell.syntax;

/**
 * One redirection.
 *
 * @param descriptor the one that it opens: as written, else the operator's own
 * @param target the file, the descriptor to copy, or the text of a here-document or here-string
 */
public record Redirection(int descriptor, Kind kind, Word target) {
  /** The descriptor of {@code {name}>file}, which the shell picks. */
  static final int PICKED = -1;

  public enum Kind {
    READ,
    READ_WRITE,
    WRITE,
    APPEND,
    /** {@code &>}: standard output and standard error. */
    WRITE_BOTH,
    APPEND_BOTH,
    /** {@code <&} or {@code >&}. With a file's name for a target, bash reads it as {@code &>}. */
    COPY,
    HERE_DOCUMENT,
    HERE_STRING
  }
}
