package dev.ironlint.linter.run;

import java.util.List;

/**
 * How a linter's program and config are found.
 *
 * @param packageName what to install, or where the program comes from
 * @param configs in order of precedence within one directory
 * @param variables the caller's variables that the program cannot do without
 */
public record Tool(
    String program,
    Origin origin,
    String packageName,
    List<ConfigName> configs,
    List<String> variables) {

  public enum Origin {
    /** Only the project's node_modules. */
    NPM,
    /** The project's virtual environment, then PATH. */
    PYTHON,
    /** The same places, for a program that is seldom installed with pip. */
    SYSTEM
  }

  public Tool(String program, Origin origin, String packageName, List<ConfigName> configs) {
    this(program, origin, packageName, configs, List.of());
  }
}
