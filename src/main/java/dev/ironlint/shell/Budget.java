package dev.ironlint.shell;

import dev.ironlint.shell.syntax.ShellParser;
import dev.ironlint.shell.syntax.ShellSyntaxException;

/** Keeps loops, functions and variables from making a short command long to follow. */
final class Budget {
  /** What an argument or a variable costs beyond its text. */
  static final int OVERHEAD = 32;

  private static final int MAX_COMMANDS = 200_000;
  private static final int MAX_DEPTH = 3 * ShellParser.MAX_DEPTH;
  private static final int SPARE_CHARACTERS = 16 << 20;

  private long characters;
  private int commands;
  private int depth;

  Budget(int length) {
    characters = SPARE_CHARACTERS + 8L * length;
  }

  void enter() throws ShellSyntaxException {
    if (++depth > MAX_DEPTH) {
      throw ShellSyntaxException.tooMuch("its scripts, functions and wrappers nest too deep");
    }
    if (++commands > MAX_COMMANDS) {
      throw ShellSyntaxException.tooMuch("it has too many steps");
    }
  }

  void leave() {
    depth--;
  }

  /** Accounts for text that is made or read once more. */
  void spend(long length) throws ShellSyntaxException {
    characters -= length;
    if (characters < 0) {
      throw ShellSyntaxException.tooMuch("it expands to too much text");
    }
  }
}
