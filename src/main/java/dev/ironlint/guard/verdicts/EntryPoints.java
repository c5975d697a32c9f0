package dev.ironlint.guard.verdicts;

import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.verdicts.EntryPoint.Rank;
import dev.ironlint.guard.verdicts.tasks.Caller;
import dev.ironlint.guard.verdicts.tasks.GitlabJobs;
import dev.ironlint.guard.verdicts.tasks.HookJobs;
import dev.ironlint.guard.verdicts.tasks.Makefile;
import dev.ironlint.guard.verdicts.tasks.PythonTasks;
import dev.ironlint.guard.verdicts.tasks.TaskCommand;
import dev.ironlint.guard.verdicts.tasks.Tasks;
import dev.ironlint.guard.verdicts.tasks.Workflows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the entry points that a change of task files may have touched. */
final class EntryPoints {
  private static final Pattern MAIN =
      Pattern.compile("tests?|check|lint|ci|verify|validate|typecheck");
  private static final Pattern PART =
      Pattern.compile(
          "(?!.*(watch|update|dev|debug|ui|fix|snap|bench))(.*[:_-])?(tests?|e2e|unit|cov(erage)?|ci)([:_-].*)?");

  private final ReviewedChange evidence;
  private final Tasks before;
  private final Tasks after;
  private final List<String> changed;
  private final List<EntryPoint> found = new ArrayList<>();

  private EntryPoints(ReviewedChange evidence, List<String> changed) {
    this.evidence = evidence;
    this.changed = changed;
    before = new Tasks(evidence.before);
    after = new Tasks(evidence.after);
  }

  /**
   * @param commands those of the policy's checks
   */
  static List<EntryPoint> of(ReviewedChange evidence, List<String> commands) {
    List<String> changed =
        evidence.changed.entrySet().stream()
            .filter(file -> VerdictFiles.isTaskFile(file.getKey(), file.getValue().beforeOrEmpty()))
            .map(Map.Entry::getKey)
            .toList();
    EntryPoints points = new EntryPoints(evidence, changed);
    if (!changed.isEmpty()) {
      points.addAll(commands);
    }
    return points.found;
  }

  private void addAll(List<String> commands) {
    gate(
        "the policy's checks",
        tasks -> commands.forEach(command -> tasks.shell(command, Caller.ROOT)));
    gate("a pull request", tasks -> Workflows.run(tasks, true));
    gate(
        "CI",
        tasks -> {
          Workflows.run(tasks, false);
          GitlabJobs.run(tasks);
        });
    gate("the git hooks", HookJobs::run);
    for (String path : changed) {
      String name = ProjectPaths.last(path);
      if (PythonTasks.isTaskFile(name) && evidence.after.has(path)) {
        gate(path, tasks -> PythonTasks.run(tasks, path));
      } else if (MAIN.matcher(name.replaceFirst("^run[_-]?|\\.sh$", "").replace(".sh", ""))
              .matches()
          && evidence.after.has(path)) {
        gate(path, tasks -> tasks.shellFile(path, List.of(), Caller.ROOT));
      }
    }
    changed.stream()
        .flatMap(path -> ProjectPaths.upFrom(ProjectPaths.directory(path)).stream())
        .distinct()
        .forEach(this::addTasksIn);
  }

  private void gate(String name, Consumer<Tasks> calls) {
    readable(
        () ->
            found.add(
                new EntryPoint(
                    name,
                    Rank.GATE,
                    true,
                    before.collect(calls),
                    after.collect(calls),
                    List.of(),
                    List.of())));
  }

  /**
   * The scripts and targets of one directory are neighbours, so that a check may move among them.
   */
  private void addTasksIn(String directory) {
    readable(
        () -> {
          Map<String, List<TaskCommand>> old = tasksIn(before, directory);
          Map<String, List<TaskCommand>> now = tasksIn(after, directory);
          Set<List<String>> known =
              old.values().stream()
                  .flatMap(commands -> identities(commands).stream())
                  .collect(Collectors.toSet());
          old.forEach(
              (title, commands) -> {
                String name = title.substring(title.indexOf('`') + 1, title.length() - 1);
                Rank rank = MAIN.matcher(name).matches() ? Rank.MAIN : Rank.PART;
                if (rank == Rank.MAIN || PART.matcher(name).matches()) {
                  List<TaskCommand> neighbours =
                      now.entrySet().stream()
                          .filter(other -> !other.getKey().equals(title))
                          .filter(
                              other ->
                                  rank == Rank.PART
                                      || !now.containsKey(title)
                                      || !identities(other.getValue())
                                          .equals(
                                              identities(
                                                  old.getOrDefault(other.getKey(), List.of()))))
                          .flatMap(other -> other.getValue().stream())
                          .toList();
                  found.add(
                      new EntryPoint(
                          title,
                          rank,
                          now.containsKey(title),
                          commands,
                          now.getOrDefault(title, List.of()),
                          neighbours,
                          neighbours.stream()
                              .filter(one -> !known.contains(one.identity()))
                              .toList()));
                }
              });
        });
  }

  private static List<List<String>> identities(List<TaskCommand> commands) {
    return commands.stream().map(TaskCommand::identity).toList();
  }

  private static Map<String, List<TaskCommand>> tasksIn(Tasks tasks, String directory) {
    Map<String, List<TaskCommand>> all = new LinkedHashMap<>();
    Caller caller = Caller.ROOT.in(directory);
    String manifest = ProjectPaths.join(directory, "package.json");
    for (String name : tasks.scripts(manifest).keySet()) {
      all.put(
          "the script `" + name + "`",
          tasks.collect(_ -> tasks.script(manifest, name, List.of(), caller)));
    }
    for (String file :
        Stream.concat(Makefile.NAMES.stream(), Makefile.JUST_NAMES.stream()).toList()) {
      String path = ProjectPaths.join(directory, file);
      for (String name : tasks.makefile(path).targets()) {
        all.put("the target `" + name + "`", tasks.collect(_ -> tasks.target(path, name, caller)));
      }
    }
    return all;
  }

  private void readable(Runnable reading) {
    try {
      reading.run();
    } catch (BrokenConfig broken) {
      (changed.contains(broken.file()) ? List.of(broken.file()) : changed)
          .forEach(
              path ->
                  evidence.raise(
                      path,
                      "unread",
                      Answer.LIST,
                      "changed, and "
                          + (broken.file().isEmpty() || broken.file().equals(path)
                              ? ""
                              : broken.file() + " ")
                          + "cannot be read: "
                          + broken.reason()));
    }
  }
}
