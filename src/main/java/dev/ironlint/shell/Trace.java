package dev.ironlint.shell;

import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * All that a command may do, in order, with wrappers such as `env` and `sh -c` taken off. Text that
 * cannot be followed shows as a run of an unknown program.
 *
 * @param background whether some of it may outlive the command
 * @param exported the variables that it may leave exported in its shell
 */
public record Trace(List<Step> steps, boolean background, Map<String, String> exported) {
  public static final int MAX_LENGTH = 64 << 20;

  /**
   * Follows a command without running it.
   *
   * @param variables those of the shell that can be relied on; any other is unknown
   * @throws ShellSyntaxException only past a limit
   */
  public static Trace of(
      String command, Path directory, Map<String, String> variables, Listings listings)
      throws ShellSyntaxException {
    if (command.length() > MAX_LENGTH) {
      throw ShellSyntaxException.tooMuch("it is longer than 64 MiB");
    }
    // Shells differ on a NUL: some drop it, and some stop there.
    String text = command.replace("\0", Argument.HOLE);
    return new Walk(new ShellState(directory, variables), new Budget(text.length()), listings)
        .trace(text);
  }
}
