package dev.ironlint.shell;

import java.util.List;

/** The programs that a shell command would start. */
public final class Programs {
  private Programs() {}

  /**
   * The literal command words, less the shell's built-ins and the functions that it defines. Empty
   * if the command does not parse.
   */
  public static List<String> namedIn(String command) {
    throw new UnsupportedOperationException();
  }

  /** As {@link #namedIn}, plus the scripts handed to an interpreter, as in `python3 tools/x.py`. */
  public static List<String> withScripts(String command) {
    throw new UnsupportedOperationException();
  }
}
