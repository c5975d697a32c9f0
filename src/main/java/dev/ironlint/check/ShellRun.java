package dev.ironlint.check;

import dev.ironlint.verdict.Outcome;

/**
 * What came of running a shell command.
 *
 * @param cut whether the message holds only the start of the output
 */
record ShellRun(Outcome outcome, boolean readStdin, boolean cut) {}
