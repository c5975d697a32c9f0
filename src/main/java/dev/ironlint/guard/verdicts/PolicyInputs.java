package dev.ironlint.guard.verdicts;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.guard.verdicts.runners.ProjectVersion;
import dev.ironlint.guard.verdicts.tasks.Caller;
import dev.ironlint.guard.verdicts.tasks.TaskCommand;
import dev.ironlint.guard.verdicts.tasks.Tasks;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Judges changes to what the policy's own checks need: their tools, and the files that they name.
 */
record PolicyInputs(Policy policy, ReviewedChange evidence) {
  private static final Pattern REQUIREMENT = Pattern.compile("[\\w.-]+");
  private static final int MAX_SHOWN = 3;

  static List<String> commands(Policy policy) {
    return policy.checks().stream()
        .flatMap(
            check ->
                check.method() instanceof Method.Shell shell
                    ? shell.steps().stream()
                    : Stream.empty())
        .map(Method.Step::command)
        .toList();
  }

  void review() {
    List<TaskCommand> commands;
    try {
      commands =
          new Tasks(evidence.before)
              .collect(
                  tasks -> commands(policy).forEach(command -> tasks.shell(command, Caller.ROOT)));
    } catch (BrokenConfig listedWithTheTasks) {
      commands = List.of();
    }
    for (String path : evidence.changed.keySet()) {
      if (VerdictFiles.isManifest(path)) {
        refuseRemovedTools(path, commands);
      } else if (isNamed(path, commands)
          && !VerdictFiles.isConfig(path)
          && !VerdictFiles.isTaskFile(path, Bytes.EMPTY)) {
        listUnlessItShrinks(path);
      }
    }
  }

  /** Source that a check is given is what it judges. A script that it runs may name a file too. */
  private boolean isNamed(String path, List<TaskCommand> commands) {
    boolean source = VerdictFiles.isPlainSource(path);
    for (TaskCommand task : commands) {
      String program =
          ProjectPaths.join(task.caller().directory(), task.command().launch().spelling());
      Stream<String> words =
          task.command().arguments().stream()
              .map(
                  word ->
                      ProjectPaths.join(
                          task.caller().directory(), word.replaceFirst("^(-.*?=|\\$\\?/)", "")));
      if (program.equals(path)
          || (!source
              && (words.anyMatch(path::equals)
                  || evidence.before.anyText(program).contains(ProjectPaths.last(path))))) {
        return true;
      }
    }
    return !source && commands(policy).stream().anyMatch(command -> command.contains(path));
  }

  private void listUnlessItShrinks(String path) {
    String before = evidence.before.anyText(path);
    for (FileChange move : evidence.changed.values()) {
      if (move.movedFrom() != null) {
        before =
            before.replace(
                RealPaths.relative(policy.root(), move.movedFrom()),
                RealPaths.relative(policy.root(), move.path()));
      }
    }
    Set<String> known = entries(before).collect(Collectors.toSet());
    List<String> added =
        entries(evidence.after.anyText(path)).filter(line -> !known.contains(line)).toList();
    boolean script = VerdictFiles.isPlainSource(path);
    if (script || !added.isEmpty() || !evidence.after.has(path)) {
      evidence.raise(
          path,
          "named",
          Answer.LIST,
          "changed, and a check of the policy "
              + (script ? "runs it" : "reads it")
              + (script || added.isEmpty()
                  ? ""
                  : ". New: "
                      + Printable.shortened(
                          String.join(", ", added.subList(0, Math.min(MAX_SHOWN, added.size()))),
                          120)));
    }
  }

  private static Stream<String> entries(String text) {
    return text.lines()
        .map(line -> line.strip().replaceFirst(",$", ""))
        .filter(line -> !line.isEmpty() && !line.startsWith("#"));
  }

  private void refuseRemovedTools(String manifest, List<TaskCommand> commands) {
    try {
      Set<String> removed = declared(evidence.before, manifest);
      removed.removeAll(declared(evidence.after, manifest));
      removed.retainAll(removed.isEmpty() ? Set.of() : tools(commands));
      for (String other : removed.isEmpty() ? List.<String>of() : evidence.after.names()) {
        boolean serves =
            evidence.changed.containsKey(other)
                || ProjectPaths.isBelow(manifest, ProjectPaths.directory(other));
        removed.removeAll(
            serves && VerdictFiles.isManifest(other) ? declared(evidence.after, other) : Set.of());
      }
      if (evidence.after.has(manifest) || !manifest.contains("/")) {
        removed.forEach(
            tool ->
                evidence.raise(
                    manifest,
                    tool,
                    Answer.REFUSE,
                    "removes "
                        + tool
                        + ", which a check of the policy runs (to move it to another manifest, add it there first)"));
      }
    } catch (BrokenConfig nothingInstallsFromIt) {
      // Its repair is compared with the start of the turn.
    }
  }

  private Set<String> tools(List<TaskCommand> commands) {
    Set<String> tools = new HashSet<>();
    for (Check check : policy.checks()) {
      if (check.method() instanceof Method.Uses(String name)) {
        tools.add(Specs.named(name).packageName());
      }
    }
    for (TaskCommand task : commands) {
      String program = task.command().program();
      tools.add(program);
      Specs.all().stream()
          .filter(spec -> spec.program().equals(program))
          .forEach(spec -> tools.add(spec.packageName()));
    }
    return tools;
  }

  private static Set<String> declared(ProjectVersion project, String manifest) {
    Set<String> names = new TreeSet<>();
    if (manifest.endsWith(".json") || manifest.endsWith(".toml")) {
      collect(project.data(manifest), false, names);
    } else {
      project.anyText(manifest).lines().forEach(line -> addRequirement(line, names));
    }
    return names;
  }

  /** Below a key for dependencies, a package is a key, or the start of a list's item. */
  private static void collect(Json value, boolean inside, Set<String> names) {
    value
        .members()
        .forEach(
            (key, member) -> {
              if (inside) {
                names.add(key);
              }
              collect(member, inside || key.matches("(?i).*dependenc.*"), names);
            });
    if (inside && value instanceof Json.Arr) {
      Values.strings(value).forEach(item -> addRequirement(item, names));
    }
  }

  private static void addRequirement(String line, Set<String> names) {
    Matcher name = REQUIREMENT.matcher(line.strip());
    if (name.lookingAt()) {
      names.add(name.group().toLowerCase(Locale.ROOT));
    }
  }
}
