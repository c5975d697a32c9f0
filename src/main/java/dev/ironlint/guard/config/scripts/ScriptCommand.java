package dev.ironlint.guard.config.scripts;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A program that a script starts, without the launchers ahead of it.
 *
 * @param directory from the package's own
 * @param inBuild whether it is reached through a build script
 */
public record ScriptCommand(Launch launch, String directory, Weight weight, boolean inBuild) {
  private static final Pattern IDLE =
      Pattern.compile(
          "true|false|:|echo|printf|sleep|ls|cat|pwd|which|test|\\[|touch|mkdir|rm|rimraf");
  private static final Pattern CHECKING =
      Pattern.compile(
          "lint(?!-staged)|\\b((type-?)?check|tsp?c|biome|prettier|ruff|mypy|pyright|standard|xo|wireit)\\b");

  public String program() {
    return launch.name();
  }

  public List<String> arguments() {
    return launch.arguments();
  }

  /** Whether it is sure to run, and the script fails if it does. */
  boolean decides() {
    return weight == Weight.SURE;
  }

  public boolean isIdle() {
    return !launch.managed()
        && (IDLE.matcher(launch.spelling().replaceFirst("^(/usr)?/bin/", "")).matches()
            || (program().equals("node") && arguments().contains("-e")));
  }

  /** Whether the script fails with this command, and it can fail. */
  boolean counts() {
    return decides() && !isIdle();
  }

  /** As {@code turbo run lint} does: not a {@link Checker}, but it may well start one. */
  public boolean soundsLikeACheck() {
    return !isIdle()
        && CHECKING.matcher(program() + " " + String.join(" ", arguments())).find()
        && Checker.ALL.stream().allMatch(checker -> checker.arguments(this).isEmpty());
  }
}
