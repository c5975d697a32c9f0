package dev.ironlint.guard.verdicts.tasks;

import dev.ironlint.guard.config.scripts.Launch;
import dev.ironlint.guard.config.scripts.ScriptCommand;
import dev.ironlint.guard.config.scripts.ScriptCommands;
import dev.ironlint.guard.config.scripts.Weight;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.verdicts.runners.ProjectVersion;
import dev.ironlint.guard.verdicts.runners.RunnerCall;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.syntax.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Follows a task through package scripts, make targets and shell scripts, to the programs that it
 * starts. Nothing is run.
 */
public final class Tasks {
  private static final int MAX_STEPS = 20_000;
  private static final int MAX_DEPTH = 32;
  private static final Pattern SHEBANG = Pattern.compile("#!.*\\b(ba|da|z)?sh\\b(.*)");

  private final ProjectVersion project;
  private final Map<String, Makefile> makefiles = new HashMap<>();
  private final List<String> open = new ArrayList<>();
  private List<TaskCommand> found = new ArrayList<>();
  private int steps;

  public Tasks(ProjectVersion project) {
    this.project = project;
  }

  ProjectVersion project() {
    return project;
  }

  /**
   * The commands that some calls of this object's other methods lead to.
   *
   * @throws BrokenConfig if a file on the way cannot be read, or there are too many
   */
  public List<TaskCommand> collect(Consumer<Tasks> calls) {
    found = new ArrayList<>();
    open.clear();
    steps = 0;
    calls.accept(this);
    return found;
  }

  /** Text for a shell that goes on after a failure, unless the text says otherwise. */
  public void shell(String text, Caller caller) {
    ScriptCommands.inText(text, caller.variables()).forEach(command -> follow(command, caller));
  }

  public Map<String, String> scripts(String manifest) {
    Map<String, String> scripts = new LinkedHashMap<>();
    project
        .data(manifest)
        .get("scripts")
        .members()
        .forEach((name, text) -> scripts.put(name, text.text().orElse("")));
    return scripts;
  }

  public void script(String manifest, String name, List<String> arguments, Caller caller) {
    Caller inside = caller.through(manifest).in(ProjectPaths.directory(manifest));
    once(
        manifest + " " + name,
        () ->
            ScriptCommands.of(name, arguments, scripts(manifest))
                .forEach(command -> follow(command, inside)));
  }

  public Makefile makefile(String path) {
    return makefiles.computeIfAbsent(path, _ -> new Makefile(project, path));
  }

  public void target(String path, String name, Caller caller) {
    once(path + " " + name, () -> makefile(path).run(name, this, caller.through(path)));
  }

  public void shellFile(String path, List<String> arguments, Caller caller) {
    String text = project.text(path);
    Matcher shebang = SHEBANG.matcher(text);
    String options = shebang.lookingAt() ? shebang.group(2) : "";
    String words = String.join(" ", arguments);
    // Husky starts its hooks with `sh -e`.
    String start = "set " + (path.contains(".husky/") ? "-e " : "") + options + "\n";
    once(
        path,
        () ->
            shell(
                start + text.replace("\"$@\"", "$@"),
                caller.through(path).setting(Map.of("@", words, "*", words))));
  }

  private void once(String task, Runnable body) {
    if (!open.contains(task) && open.size() < MAX_DEPTH) {
      open.add(task);
      body.run();
      open.removeLast();
    }
  }

  private void follow(ScriptCommand command, Caller outer) {
    if (++steps > MAX_STEPS) {
      throw new BrokenConfig("it leads to over " + MAX_STEPS + " commands");
    }
    // A script mostly changes to a computed directory in order to reach the project's root.
    String place =
        command.directory().contains(ScriptCommands.UNKNOWN)
            ? (outer.files().stream().anyMatch(file -> file.endsWith(".sh"))
                ? ""
                : outer.directory())
            : ProjectPaths.join(outer.directory(), command.directory());
    Caller caller =
        outer.in(place).atMost(command.weight(), "").setting(command.launch().variables());
    if (!followScript(command, caller)
        && !followTargets(command, caller)
        && !followShellFile(command, caller)) {
      Launch launch = command.launch();
      List<String> arguments =
          launch.arguments().stream()
              .filter(word -> !(caller.mayRewrite() && word.matches("--(fix|write)")))
              .toList();
      found.add(
          new TaskCommand(
              new ScriptCommand(
                  new Launch(
                      launch.spelling(), arguments, launch.managed(), "", caller.variables()),
                  place,
                  Weight.SURE,
                  command.inBuild()),
              caller));
      RunnerCall.of(command)
          .filter(call -> !call.wrapped().isEmpty())
          .ifPresent(
              call -> once(command.program(), () -> shell(Quoting.line(call.wrapped()), caller)));
    }
  }

  private boolean followScript(ScriptCommand command, Caller caller) {
    String name = command.launch().spelling();
    Optional<String> manifest =
        ProjectPaths.upFrom(caller.directory()).stream()
            .filter(_ -> command.launch().managed())
            .map(directory -> ProjectPaths.join(directory, "package.json"))
            .filter(project::has)
            .findFirst()
            .filter(path -> scripts(path).containsKey(name) && !open.contains(path + " " + name));
    manifest.ifPresent(path -> script(path, name, command.arguments(), caller));
    return manifest.isPresent();
  }

  private boolean followTargets(ScriptCommand command, Caller caller) {
    if (!command.program().matches("g?make|just")) {
      return false;
    }
    Options options =
        Options.of(
            command.arguments().stream().map(Argument::of).toList(), "-C -f --directory --file");
    String directory =
        Argument.texts(options.values("-C", "--directory")).stream()
            .reduce(caller.directory(), ProjectPaths::join);
    List<String> named = Argument.texts(options.values("-f", "--file"));
    Optional<String> file =
        (!named.isEmpty()
                ? named
                : command.program().equals("just") ? Makefile.JUST_NAMES : Makefile.NAMES)
            .stream()
                .map(name -> ProjectPaths.join(directory, name))
                .filter(project::has)
                .findFirst();
    if (file.isEmpty()) {
      return false;
    }
    Map<String, String> overrides = new HashMap<>();
    List<String> targets = new ArrayList<>();
    for (String word : Argument.texts(options.operands())) {
      String[] parts = word.split("=", 2);
      if (parts.length == 2) {
        overrides.put(Makefile.OVERRIDE + parts[0], parts[1]);
      } else if (!word.matches("\\d+")) {
        targets.add(word);
      }
    }
    Makefile makefile = makefile(file.get());
    List<String> goals =
        targets.isEmpty() ? makefile.targets().stream().limit(1).toList() : targets;
    Caller inside =
        caller
            .in(directory)
            .setting(overrides)
            .unless(
                options.has("-i", "--ignore-errors", "-n", "--dry-run", "-t"), "make's options");
    goals.forEach(goal -> target(file.get(), goal, inside));
    return makefile.targets().containsAll(goals);
  }

  private boolean followShellFile(ScriptCommand command, Caller caller) {
    List<String> words = new ArrayList<>(command.arguments());
    boolean interpreted = command.program().matches("(ba|z)?sh|source|\\.");
    if (interpreted) {
      words = words.stream().dropWhile(word -> word.startsWith("-")).toList();
    } else {
      words.addFirst(command.launch().spelling());
    }
    if (words.isEmpty() || (!interpreted && !words.getFirst().contains("/"))) {
      return false;
    }
    String path = ProjectPaths.join(caller.directory(), words.getFirst());
    boolean isShell =
        project.has(path)
            && (interpreted || path.endsWith(".sh") || isShellScript(project.anyText(path)));
    if (isShell) {
      shellFile(path, words.subList(1, words.size()), caller);
    }
    return isShell;
  }

  public static boolean isShellScript(String text) {
    return SHEBANG.matcher(text).lookingAt();
  }
}
