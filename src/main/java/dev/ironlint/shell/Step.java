package dev.ironlint.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One thing that a command does. */
public sealed interface Step {
  Path directory();

  /** Whether the step happens, once and in its turn, if the commands that seldom fail succeed. */
  boolean certain();

  /**
   * A program or a built-in starts.
   *
   * @param program its {@link Argument#programName}
   * @param spelling the command word as it was written
   * @param environment the variables that the command itself has exported to it
   */
  record Run(
      String program,
      Argument spelling,
      List<Argument> arguments,
      Map<String, String> environment,
      StreamContent input,
      Path directory,
      boolean certain)
      implements Step {}

  /** A redirection writes a file. */
  record Write(
      Argument target, boolean append, StreamContent content, Path directory, boolean certain)
      implements Step {}
}
