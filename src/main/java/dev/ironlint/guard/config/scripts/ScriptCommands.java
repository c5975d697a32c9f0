package dev.ironlint.guard.config.scripts;

import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.shell.syntax.ShellNode;
import dev.ironlint.shell.syntax.ShellParser;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Finds the commands of a script of package.json, and of the scripts that it calls. */
final class ScriptCommands {
  private static final int MAX_COMMANDS = 10_000;
  private static final int MAX_DEPTH = 32;
  private static final String UNKNOWN = "$?";
  private static final String FAILING_EXIT = "exit( [^0].*)?";

  /** What earlier commands of one shell have done to it. */
  private static final class Shell {
    String directory;
    boolean errexit;
    boolean pipefail;
    boolean mayHaveEnded;

    Shell(String directory) {
      this.directory = directory;
    }
  }

  private final Map<String, String> scripts;
  private final List<ScriptCommand> found = new ArrayList<>();
  private final Deque<String> open = new ArrayDeque<>();
  private Shell shell = new Shell("");
  private int steps;

  private ScriptCommands(Map<String, String> scripts) {
    this.scripts = scripts;
  }

  static List<ScriptCommand> of(String script, Map<String, String> scripts) {
    ScriptCommands commands = new ScriptCommands(scripts);
    commands.script(script, List.of(), true);
    return commands.found;
  }

  /** npm appends the arguments to the script's text, and runs its "pre" and "post" scripts too. */
  private void script(String name, List<String> arguments, boolean decides) {
    String appended =
        arguments.stream()
            .filter(word -> !word.equals("--"))
            .map(word -> " '" + word + "'")
            .collect(Collectors.joining());
    for (String one : List.of("pre" + name, name, "post" + name)) {
      if (scripts.containsKey(name) && scripts.containsKey(one) && !open.contains(one)) {
        source(one, scripts.get(one) + (one.equals(name) ? appended : ""), decides);
      }
    }
  }

  private void source(String name, String text, boolean decides) {
    if (open.size() >= MAX_DEPTH) {
      throw new BrokenConfig("its scripts call each other more than " + MAX_DEPTH + " deep");
    }
    open.push(name);
    try {
      subshell(ShellParser.parse(text), decides);
    } catch (ShellSyntaxException unreadable) {
      found.add(command(text, List.of(), decides));
    }
    open.pop();
  }

  private void subshell(ShellNode body, boolean decides) {
    Shell outer = shell;
    shell = new Shell(outer.directory);
    visit(body, decides && !outer.mayHaveEnded);
    shell = outer;
  }

  private void visit(ShellNode node, boolean decides) {
    if (++steps > MAX_COMMANDS) {
      throw new BrokenConfig("a script expands to over " + MAX_COMMANDS + " commands");
    }
    switch (node) {
      case ShellNode.Simple simple -> start(words(simple), decides && !shell.mayHaveEnded);
      case ShellNode.Sequence(List<ShellNode> all) -> {
        for (int i = 0; i < all.size(); i++) {
          boolean counts =
              i == all.size() - 1
                  || shell.errexit
                  || last(all.get(i)).matches(FAILING_EXIT)
                  || savesStatus(all.get(i + 1));
          visit(all.get(i), decides && counts);
        }
      }
      case ShellNode.Chain chain -> chain(chain, decides);
      case ShellNode.Pipeline(List<ShellNode> stages, boolean negated) ->
          stages.forEach(
              stage ->
                  subshell(
                      stage,
                      decides && !negated && (shell.pipefail || stage.equals(stages.getLast()))));
      case ShellNode.Subshell(ShellNode body) -> subshell(body, decides);
      case ShellNode.Redirected redirected -> visit(redirected.body(), decides);
      default -> node.forEachChild(child -> visit(child, false));
    }
  }

  /** What follows an "||" may not run, and takes the place of any failure before it. */
  private void chain(ShellNode.Chain chain, boolean decides) {
    List<ShellNode.Link> links = new ArrayList<>(chain.links());
    links.addFirst(new ShellNode.Link(true, chain.first()));
    int lastRescue = -1;
    for (int i = 0; i < links.size(); i++) {
      if (!links.get(i).onSuccess()
          && !last(links.get(i).command()).matches("false|" + FAILING_EXIT)
          && !savesStatus(links.get(i).command())) {
        lastRescue = i;
      }
    }
    for (int i = 0; i < links.size(); i++) {
      ShellNode.Link link = links.get(i);
      visit(link.command(), decides && link.onSuccess() && i > lastRescue);
    }
  }

  /** The words of the command that a list ends with. */
  private static String last(ShellNode node) {
    return switch (node) {
      case ShellNode.Simple simple -> String.join(" ", words(simple));
      case ShellNode.Sequence(List<ShellNode> all) -> all.isEmpty() ? "" : last(all.getLast());
      case ShellNode.Chain chain -> last(chain.links().getLast().command());
      case ShellNode.Subshell(ShellNode body) -> last(body);
      default -> "";
    };
  }

  /** As in {@code status=$?}, or {@code exit $?}. */
  private static boolean savesStatus(ShellNode node) {
    return node instanceof ShellNode.Simple simple
        && (last(simple).matches(FAILING_EXIT)
            || (simple.words().isEmpty()
                && simple.assignments().stream().anyMatch(one -> one.value().literal() == null)));
  }

  private static List<String> words(ShellNode.Simple simple) {
    return simple.words().stream()
        .map(word -> Objects.requireNonNullElse(word.literal(), UNKNOWN))
        .toList();
  }

  private void start(List<String> words, boolean decides) {
    if (words.isEmpty()) {
      return;
    }
    Launch launch = Launch.of(words, name -> scripts.containsKey(name) && !open.contains(name));
    if (launch.isScript()) {
      script(launch.name(), launch.arguments(), decides);
    } else {
      run(command(launch.name(), launch.arguments(), decides));
    }
  }

  private ScriptCommand command(String program, List<String> arguments, boolean decides) {
    boolean inBuild = open.stream().anyMatch(script -> Purpose.of(script) == Purpose.BUILD);
    return new ScriptCommand(program, arguments, shell.directory, decides, inBuild);
  }

  private void run(ScriptCommand command) {
    List<String> arguments = command.arguments();
    List<String> operands = arguments.stream().filter(word -> !word.startsWith("-")).toList();
    boolean decides = command.decides();
    switch (command.program()) {
      case "cd" -> shell.directory = ProjectPaths.join(shell.directory, String.join("/", operands));
      case "set" -> {
        shell.errexit |=
            arguments.stream().anyMatch(word -> word.matches("-[a-z]*e[a-z]*|errexit"));
        shell.pipefail |= arguments.contains("pipefail");
      }
      case "exit" ->
          shell.mayHaveEnded |=
              arguments.equals(List.of("0"))
                  || (arguments.isEmpty() && found.stream().allMatch(ScriptCommand::isIdle));
      case "npm-run-all", "npm-run-all2", "run-s", "run-p" ->
          operands.forEach(names -> scriptsLike(names, decides));
      case "concurrently" ->
          operands.forEach(
              text -> {
                if (text.matches("(npm|pnpm|yarn|bun):.*")) {
                  scriptsLike(text.substring(text.indexOf(':') + 1), decides);
                } else {
                  source("", text, decides);
                }
              });
      case "sh", "bash" -> {
        if (arguments.stream().anyMatch(word -> word.matches("-[a-z]*c"))) {
          source("", inlineScript(arguments), decides);
        } else {
          found.add(command);
        }
      }
      default -> found.add(command);
    }
  }

  /** The text after "-c", led by the options that came before it. */
  private static String inlineScript(List<String> arguments) {
    List<String> options =
        arguments.stream().takeWhile(word -> word.matches("-.*|pipefail")).toList();
    String text = arguments.stream().skip(options.size()).findFirst().orElse("");
    return "set " + String.join(" ", options) + "\n" + text;
  }

  /** Runs a script, or all that a name such as "lint:*" stands for. */
  private void scriptsLike(String pattern, boolean decides) {
    int star = pattern.indexOf('*');
    List<String> names =
        scripts.keySet().stream()
            .filter(
                name ->
                    star < 0 ? name.equals(pattern) : name.startsWith(pattern.substring(0, star)))
            .toList();
    names.forEach(name -> script(name, List.of(), decides));
    if (names.isEmpty() && star < 0) {
      found.add(command(pattern, List.of(), decides));
    }
  }
}
