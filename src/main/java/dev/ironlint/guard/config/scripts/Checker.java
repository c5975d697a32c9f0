package dev.ironlint.guard.config.scripts;

import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.linter.spec.ScriptUse;
import dev.ironlint.linter.spec.Specs;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A linter that scripts run, and what its flags do. There is one instance for each. */
final class Checker {
  static final List<Checker> ALL = Specs.scriptUses().stream().map(Checker::new).toList();

  private final ScriptUse use;
  private final Pattern start;
  private final Pattern strict;
  private final Pattern lax;
  private final Pattern valued;

  private Checker(ScriptUse use) {
    this.use = use;
    start = Pattern.compile(use.starts());
    strict = anyOf(use.strict().stream());
    lax = anyOf(use.lax().stream());
    valued =
        anyOf(
            Stream.of(use.strict(), use.lax(), use.others())
                .flatMap(List::stream)
                .filter(flag -> flag.endsWith("=")));
  }

  private static Pattern anyOf(Stream<String> flags) {
    return Pattern.compile(
        flags.map(flag -> flag.replace("=", "")).collect(Collectors.joining("|")));
  }

  /** The arguments after the subcommand, if the command starts this checker. */
  Optional<List<String>> arguments(ScriptCommand command) {
    List<String> arguments = command.arguments();
    if (start.matcher(command.program()).matches()) {
      return Optional.of(arguments);
    }
    return !arguments.isEmpty()
            && start.matcher(command.program() + " " + arguments.getFirst()).matches()
        ? Optional.of(arguments.subList(1, arguments.size()))
        : Optional.empty();
  }

  /** Whether this one does the other's job, so that a project may move to it. */
  boolean replaces(Checker other) {
    return other.use.jobs().stream().limit(1).anyMatch(use.jobs()::contains);
  }

  /** The usual spelling of a flag. */
  String spelling(String flag) {
    return use.spellings().entrySet().stream()
        .filter(spelling -> flag.matches(spelling.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(flag);
  }

  boolean givesVerdict(Collection<String> flags) {
    return use.verdictFlag().isEmpty() || flags.contains(use.verdictFlag());
  }

  boolean checks(String file) {
    return use.extensions().contains(ProjectPaths.extension(file));
  }

  boolean isStrict(String flag) {
    return strict.matcher(flag).matches();
  }

  boolean isLax(String flag) {
    return lax.matcher(flag).matches();
  }

  boolean takesValue(String flag) {
    return valued.matcher(flag).matches();
  }

  ScriptUse use() {
    return use;
  }

  String word() {
    return use.name();
  }
}
