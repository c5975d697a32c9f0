package dev.ironlint.check;

import dev.ironlint.verdict.Outcome;

/**
 * What came of running a shell command.
 *
 * @param status the exit status, if the outcome is a block
 * @param output stdout and then stderr, with the real name in place of a temporary file's
 * @param cut whether there was more output than that
 */
record ShellRun(Outcome outcome, int status, String output, boolean readStdin, boolean cut) {
  ShellRun with(Outcome other) {
    return new ShellRun(other, status, output, readStdin, cut);
  }
}
