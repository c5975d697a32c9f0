package dev.ironlint.bench;

/**
 * A command to time.
 *
 * @param stdin with a new number for each NONCE so that no cache can answer
 * @param before a shell command that runs untimed before each run
 */
record Run(String command, String stdin, String before, int status) {
  static Run of(String command) {
    return new Run(command, "", "", 0);
  }

  Run fed(String input) {
    return new Run(command, input, before, status);
  }

  Run after(String preparation) {
    return new Run(command, stdin, preparation, status);
  }

  Run exiting(int expected) {
    return new Run(command, stdin, before, expected);
  }
}
