package dev.ironlint.guard.config.scripts;

import java.util.List;
import java.util.Set;

/**
 * A program that a script starts, without the launchers ahead of it.
 *
 * @param directory from the package's own
 * @param decides whether it is sure to run, and the script fails if it does
 */
record Command(String program, List<String> arguments, String directory, boolean decides) {
  private static final Set<String> IDLE = Set.of("true", "false", ":", "echo", "printf", "sleep");

  boolean isIdle() {
    return IDLE.contains(program) || (program.equals("node") && arguments.contains("-e"));
  }
}
