package dev.ironlint.guard.config.scripts;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A program that a script starts, without the launchers ahead of it.
 *
 * @param directory from the package's own
 * @param decides whether it is sure to run, and the script fails if it does
 * @param inBuild whether it is reached through a build script
 */
record ScriptCommand(
    String program, List<String> arguments, String directory, boolean decides, boolean inBuild) {
  private static final Pattern IDLE =
      Pattern.compile(
          "true|false|:|echo|printf|sleep|ls|cat|pwd|which|test|\\[|touch|mkdir|rm|rimraf");
  private static final Pattern CHECKING =
      Pattern.compile(
          "lint(?!-staged)|\\b((type-?)?check|tsp?c|biome|prettier|ruff|mypy|pyright|standard|xo|wireit)\\b");

  boolean isIdle() {
    return IDLE.matcher(program).matches() || (program.equals("node") && arguments.contains("-e"));
  }

  /** Whether the script fails with this command, and it can fail. */
  boolean counts() {
    return decides && !isIdle();
  }

  /** As {@code turbo run lint} does: not a {@link Checker}, but it may well start one. */
  boolean soundsLikeACheck() {
    return !isIdle()
        && CHECKING.matcher(program + " " + String.join(" ", arguments)).find()
        && Checker.ALL.stream().allMatch(checker -> checker.arguments(this).isEmpty());
  }
}
