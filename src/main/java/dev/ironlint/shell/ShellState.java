package dev.ironlint.shell;

import dev.ironlint.shell.syntax.ShellNode;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.shell.syntax.VariableNames;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The state of one shell process. Its maps are replaced, never changed, so a copy is cheap. */
final class ShellState {
  private static final int MAX_VARIABLES = 500;

  /** Names that are usually exported already, so that a plain assignment reaches programs. */
  private static final List<String> AMBIENT =
      List.of("PATH", "HOME", "ENV", "BASH_", "LD_", "DYLD_", "GIT_", "XDG_", "PAGER", "RIPGREP_");

  private final Map<String, String> inherited;
  private Map<String, Argument> variables = Map.of();

  /** What may have been exported. Unlike a variable, it is kept after a branch that set it. */
  Map<String, String> environment = Map.of();

  Map<String, ShellNode> functions = Map.of();
  @Nullable List<Argument> positional;
  Path directory;
  @Nullable Path previousDirectory;

  /** Whether the shell may have exited by now, or be in another directory. */
  boolean adrift;

  boolean exitsOnError;
  boolean exportsAll;

  /** Whether `echo` and `printf` are bash's own. */
  boolean bash;

  ShellState(Path directory, Map<String, String> inherited) {
    this.directory = directory;
    this.inherited = inherited;
    this.bash = !inherited.getOrDefault("SHELL", "").endsWith("zsh");
  }

  ShellState copy() {
    ShellState copy = new ShellState(directory, inherited);
    copy.variables = variables;
    copy.environment = environment;
    copy.functions = functions;
    copy.positional = positional;
    copy.previousDirectory = previousDirectory;
    copy.adrift = adrift;
    copy.exitsOnError = exitsOnError;
    copy.exportsAll = exportsAll;
    copy.bash = bash;
    return copy;
  }

  /** Makes this the state of a shell that it has just started. */
  void keepOnlyExported() {
    variables = new HashMap<>(variables);
    variables.keySet().retainAll(environment.keySet());
    exitsOnError = false;
  }

  Argument value(String name) {
    if (name.length() == 1 && VariableNames.isDigit(name.charAt(0))) {
      int index = name.charAt(0) - '1';
      boolean given = positional != null && index >= 0 && index < positional.size();
      return given ? Objects.requireNonNull(positional).get(index) : Argument.UNKNOWN;
    }
    Argument assigned = variables.get(name);
    if (assigned != null) {
      return assigned;
    }
    boolean here = name.equals("PWD") && Argument.isKnown(directory);
    return Argument.of(here ? directory.toString() : inherited.getOrDefault(name, Argument.HOLE));
  }

  boolean splitsAtBlanks() {
    return !variables.containsKey("IFS");
  }

  void assign(String name, Argument value) throws ShellSyntaxException {
    variables = with(variables, name, value);
    if (exportsAll
        || environment.containsKey(name)
        || AMBIENT.stream().anyMatch(name::startsWith)) {
      export(name);
    }
  }

  void export(String name) throws ShellSyntaxException {
    environment = with(environment, name, value(name).text());
  }

  void unset(String name) throws ShellSyntaxException {
    variables = with(variables, name, Argument.UNKNOWN);
    environment = new HashMap<>(environment);
    environment.remove(name);
    withhold(name);
  }

  /** As `env -i` does. A tilde still leads to the account's home. */
  void withholdInherited() {
    environment = new HashMap<>(environment);
    inherited.keySet().forEach(this::withhold);
  }

  /** To lose an inherited variable is a change too, which shows as an empty value. */
  private void withhold(String name) {
    if (!inherited.getOrDefault(name, "").isEmpty()) {
      environment.put(name, "");
    }
  }

  /** Takes back the assignments that were made for one command only. */
  void restore(List<String> names, ShellState before) {
    variables = new HashMap<>(variables);
    environment = new HashMap<>(environment);
    for (String name : names) {
      variables.compute(name, (_, _) -> before.variables.get(name));
      environment.compute(name, (_, _) -> before.environment.get(name));
    }
  }

  void define(String name, ShellNode body) throws ShellSyntaxException {
    functions = with(functions, name, body);
  }

  void forgetVariables() {
    variables = new HashMap<>(variables);
    variables.replaceAll((_, _) -> Argument.UNKNOWN);
  }

  void moveTo(Path target) {
    previousDirectory = directory;
    directory = target.normalize();
  }

  /**
   * Ends a stretch that may not have run: what it changed is no longer known.
   *
   * @return whether that lost a value that was known before it
   */
  boolean joinWith(ShellState before) {
    adrift |= !directory.equals(before.directory);
    boolean lost = !Objects.equals(positional, before.positional);
    positional = lost ? null : positional;
    if (!variables.equals(before.variables)) {
      variables = new HashMap<>(variables);
      for (var variable : variables.entrySet()) {
        Argument earlier = before.value(variable.getKey());
        if (!earlier.equals(variable.getValue())) {
          lost |=
              !earlier.equals(Argument.UNKNOWN) && !(earlier.source() instanceof Argument.Guess);
          variable.setValue(Argument.guess(variable.getValue().guessed()));
        }
      }
    }
    return lost;
  }

  private static <V> Map<String, V> with(Map<String, V> map, String name, V value)
      throws ShellSyntaxException {
    if (map.size() > MAX_VARIABLES) {
      throw ShellSyntaxException.tooMuch("it defines more than " + MAX_VARIABLES + " names");
    }
    Map<String, V> changed = new HashMap<>(map);
    changed.put(name, value);
    return changed;
  }
}
