package dev.ironlint.guard.config.scripts;

import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.shell.syntax.Quoting;
import dev.ironlint.shell.syntax.ShellNode;
import dev.ironlint.shell.syntax.ShellParser;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.shell.syntax.Word;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the commands of a shell script, or of a script of package.json and those that it calls. */
public final class ScriptCommands {
  /** Stands in a word for an expansion whose value is not known. */
  public static final String UNKNOWN = "$?";

  private static final int MAX_COMMANDS = 10_000;
  private static final int MAX_DEPTH = 32;
  private static final int MAX_VALUE = 10_000;
  private static final String FAILING_EXIT = "(exit|return)( [^0].*)?";
  private static final Pattern USES_STATUS =
      Pattern.compile("\\b(exit|return|test) +[^0\\s]|\\[ |\\(\\(");

  /** What earlier commands of one shell have done to it. */
  private static final class Shell {
    String directory = "";
    Map<String, String> variables = Map.of();
    boolean errexit;
    boolean pipefail;

    /** Less than sure after an `exit 0`. */
    Weight reached = Weight.SURE;
  }

  private final Map<String, String> scripts;
  private final List<ScriptCommand> found = new ArrayList<>();
  private final Deque<String> open = new ArrayDeque<>();
  private final Map<String, ShellNode> functions = new HashMap<>();
  private Shell shell = new Shell();
  private boolean usesStatus;
  private int conditions;
  private int steps;

  private ScriptCommands(Map<String, String> scripts) {
    this.scripts = scripts;
  }

  static List<ScriptCommand> of(String script, Map<String, String> scripts) {
    return of(script, List.of(), scripts);
  }

  public static List<ScriptCommand> of(
      String script, List<String> arguments, Map<String, String> scripts) {
    ScriptCommands commands = new ScriptCommands(scripts);
    commands.script(script, arguments, Weight.SURE);
    return commands.found;
  }

  /** The commands of a text for the shell. A call of a package's script is one of them. */
  public static List<ScriptCommand> inText(String text, Map<String, String> variables) {
    ScriptCommands commands = new ScriptCommands(Map.of());
    commands.shell.variables = variables;
    commands.source("", text.replace("\r\n", "\n"), Weight.SURE);
    return commands.found;
  }

  /** npm appends the arguments to the script's text, and runs its "pre" and "post" scripts too. */
  private void script(String name, List<String> arguments, Weight weight) {
    String appended =
        " " + Quoting.line(arguments.stream().filter(word -> !word.equals("--")).toList());
    for (String one : List.of("pre" + name, name, "post" + name)) {
      if (scripts.containsKey(name) && scripts.containsKey(one) && !open.contains(one)) {
        source(one, scripts.get(one) + (one.equals(name) ? appended : ""), weight);
      }
    }
  }

  private void source(String name, String text, Weight weight) {
    enter(name);
    boolean outer = usesStatus;
    usesStatus = USES_STATUS.matcher(text).find();
    try {
      subshell(ShellParser.parse(text), weight, false);
    } catch (ShellSyntaxException unreadable) {
      found.add(command(Launch.of(List.of(text), Map.of(), _ -> false), weight));
    }
    usesStatus = outer;
    open.pop();
  }

  private void enter(String name) {
    if (open.size() >= MAX_DEPTH) {
      throw new BrokenConfig("its scripts call each other more than " + MAX_DEPTH + " deep");
    }
    open.push(name);
  }

  private void subshell(ShellNode body, Weight weight, boolean keepsOptions) {
    Shell outer = shell;
    shell = new Shell();
    shell.directory = outer.directory;
    shell.variables = outer.variables;
    shell.errexit = keepsOptions && outer.errexit;
    shell.pipefail = keepsOptions && outer.pipefail;
    visit(body, weight.atMost(outer.reached), true);
    shell = outer;
  }

  /**
   * @param weight what a failure that ends the shell counts for
   * @param last whether the node's status becomes the shell's, without the help of `set -e`
   */
  private void visit(ShellNode node, Weight weight, boolean last) {
    if (++steps > MAX_COMMANDS) {
      throw new BrokenConfig("a script expands to over " + MAX_COMMANDS + " commands");
    }
    Weight own = weight.onlyIf(last || shell.errexit);
    switch (node) {
      case ShellNode.Simple simple -> start(simple, weight, last);
      case ShellNode.Sequence(List<ShellNode> all) -> {
        for (int i = 0; i < all.size(); i++) {
          visit(all.get(i), weight, i == all.size() - 1 ? last : savesStatus(all.get(i + 1)));
        }
      }
      case ShellNode.Chain chain -> chain(chain, weight, last);
      case ShellNode.Pipeline(List<ShellNode> stages, boolean negated) ->
          stages.forEach(
              stage ->
                  subshell(
                      stage,
                      own.onlyIf(!negated && (shell.pipefail || stage.equals(stages.getLast()))),
                      true));
      case ShellNode.Subshell(ShellNode body) -> subshell(body, own, true);
      case ShellNode.Redirected redirected -> visit(redirected.body(), weight, last);
      case ShellNode.Choice choice -> choice(choice, weight, last);
      case ShellNode.ForEach loop -> perhaps(loop.body(), weight, last);
      case ShellNode.Loop loop -> perhaps(loop.body(), weight, last);
      case ShellNode.Definition(String name, ShellNode body) -> functions.put(name, body);
      default -> node.forEachChild(child -> perhaps(child, Weight.NONE, false));
    }
  }

  private void perhaps(ShellNode node, Weight weight, boolean last) {
    conditions++;
    visit(node, weight.atMost(Weight.CONDITIONAL), last);
    conditions--;
  }

  /** A command that is an `if`'s test counts only if a branch fails for it. */
  private void choice(ShellNode.Choice choice, Weight weight, boolean last) {
    boolean fails = choice.branches().stream().anyMatch(this::passesFailureOn);
    ShellNode test = choice.test();
    if (test instanceof ShellNode.Sequence(List<ShellNode> all) && all.size() == 1) {
      test = all.getFirst();
    }
    boolean never = last(test).equals("false");
    visit(
        test instanceof ShellNode.Pipeline negated
            ? new ShellNode.Pipeline(negated.stages(), false)
            : test,
        weight.onlyIf(fails),
        true);
    for (ShellNode branch : choice.branches()) {
      perhaps(branch, weight.onlyIf(!never), last);
      never = false;
    }
  }

  /**
   * What follows an "||" may not run, and takes the place of any failure before it. `set -e` heeds
   * only the last link.
   */
  private void chain(ShellNode.Chain chain, Weight weight, boolean last) {
    List<ShellNode.Link> links = new ArrayList<>(chain.links());
    links.addFirst(new ShellNode.Link(true, chain.first()));
    int lastRescue = -1;
    for (int i = 0; i < links.size(); i++) {
      if (!links.get(i).onSuccess() && !passesFailureOn(links.get(i).command())) {
        lastRescue = i;
      }
    }
    boolean reported = !links.getLast().onSuccess() && lastRescue < links.size() - 1;
    for (int i = 0; i < links.size(); i++) {
      ShellNode.Link link = links.get(i);
      boolean counts = last || reported || (i == links.size() - 1 && shell.errexit);
      if (i == 0 || (link.onSuccess() && !last(link.command()).equals("exit 0"))) {
        visit(link.command(), weight.onlyIf(counts && i > lastRescue), true);
      } else {
        boolean runs = link.onSuccess() || !last(links.get(i - 1).command()).matches("true|:");
        perhaps(link.command(), weight.onlyIf(counts && runs && i >= lastRescue), true);
      }
    }
  }

  private boolean passesFailureOn(ShellNode node) {
    String words = last(node);
    return words.matches("false|(die|fail|error|abort)( .*)?|" + FAILING_EXIT)
        || (words.isEmpty() && usesStatus);
  }

  /** The words of the command that a list ends with. */
  private String last(ShellNode node) {
    return switch (node) {
      case ShellNode.Simple simple -> String.join(" ", words(simple, Map.of()));
      case ShellNode.Sequence(List<ShellNode> all) -> all.isEmpty() ? UNKNOWN : last(all.getLast());
      case ShellNode.Chain chain -> last(chain.links().getLast().command());
      case ShellNode.Subshell(ShellNode body) -> last(body);
      default -> UNKNOWN;
    };
  }

  /** As in {@code status=$?} where the script goes on to use it, or in {@code exit $?}. */
  private boolean savesStatus(ShellNode node) {
    return switch (node) {
      case ShellNode.Simple simple ->
          last(simple).matches(FAILING_EXIT)
              || (usesStatus
                  && simple.words().isEmpty()
                  && simple.assignments().stream().anyMatch(one -> one.value().literal() == null));
      case ShellNode.Choice choice ->
          last(choice.test()).contains(UNKNOWN)
              && choice.branches().stream().anyMatch(this::passesFailureOn);
      default -> false;
    };
  }

  /** A word that is one unquoted variable is split, as the shell would. */
  private static List<String> words(ShellNode.Simple simple, Map<String, String> variables) {
    List<String> words = new ArrayList<>();
    for (Word word : simple.words()) {
      String text = text(word, variables);
      if (word.parts().size() == 1
          && word.parts().getFirst() instanceof Word.Variable one
          && !one.quoted()) {
        Pattern.compile("\\S+").matcher(text).results().forEach(part -> words.add(part.group()));
      } else {
        words.add(text);
      }
    }
    return words;
  }

  private static String text(Word word, Map<String, String> variables) {
    StringBuilder text = new StringBuilder();
    for (Word.Part part : word.parts()) {
      text.append(
          switch (part) {
            case Word.Text literal -> literal.text();
            case Word.Variable variable -> variables.getOrDefault(variable.name(), UNKNOWN);
            default -> UNKNOWN;
          });
    }
    return text.toString();
  }

  private void start(ShellNode.Simple simple, Weight weight, boolean last) {
    List<String> words = words(simple, shell.variables);
    Map<String, String> variables = shell.variables;
    for (ShellNode.Assignment one : simple.assignments()) {
      variables = with(variables, one.name(), text(one.value(), variables));
    }
    if (words.isEmpty()) {
      shell.variables = variables;
      return;
    }
    ShellNode function = functions.get(words.getFirst());
    if (function != null && !open.contains(words.getFirst())) {
      enter(words.getFirst());
      visit(function, weight, last);
      open.pop();
      return;
    }
    Weight own =
        weight
            .onlyIf(last || shell.errexit || words.getFirst().equals("exec"))
            .atMost(shell.reached);
    Launch launch = Launch.of(words, variables, this::isScript);
    if (launch.managed() && launch.directory().isEmpty() && isScript(launch.spelling())) {
      script(launch.spelling(), launch.arguments(), own);
    } else {
      run(command(launch, own));
    }
  }

  /** Which value a variable has after a branch is not known. */
  private Map<String, String> with(Map<String, String> variables, String name, String value) {
    Map<String, String> more = new HashMap<>(variables);
    more.put(name, conditions > 0 || value.length() > MAX_VALUE ? UNKNOWN : value);
    return more;
  }

  private boolean isScript(String name) {
    return scripts.containsKey(name) && !open.contains(name);
  }

  private ScriptCommand command(Launch launch, Weight weight) {
    boolean inBuild = open.stream().anyMatch(script -> Purpose.of(script) == Purpose.BUILD);
    return new ScriptCommand(
        launch, ProjectPaths.join(shell.directory, launch.directory()), weight, inBuild);
  }

  private void run(ScriptCommand command) {
    List<String> arguments = command.arguments();
    List<String> operands = arguments.stream().filter(word -> !word.startsWith("-")).toList();
    Weight weight = command.weight();
    switch (command.program()) {
      case "cd", "pushd" ->
          shell.directory = ProjectPaths.join(shell.directory, String.join("/", operands));
      case "popd" -> shell.directory = "";
      case "set" -> arguments.forEach(word -> setOption(word, arguments));
      case "export" ->
          operands.stream()
              .map(word -> word.split("=", 2))
              .filter(parts -> parts.length == 2)
              .forEach(parts -> shell.variables = with(shell.variables, parts[0], parts[1]));
      case "exit" -> {
        if (arguments.equals(List.of("0"))
            || (arguments.isEmpty() && found.stream().allMatch(ScriptCommand::isIdle))) {
          shell.reached = shell.reached.atMost(conditions > 0 ? Weight.CONDITIONAL : Weight.NONE);
        }
      }
      case "npm-run-all", "npm-run-all2", "run-s", "run-p" ->
          operands.forEach(names -> scriptsLike(names, weight));
      case "concurrently" ->
          operands.forEach(
              text -> {
                if (text.matches("(npm|pnpm|yarn|bun):.*")) {
                  scriptsLike(text.substring(text.indexOf(':') + 1), weight);
                } else {
                  source("", text, weight);
                }
              });
      case "sh", "bash" -> {
        if (arguments.stream().anyMatch(word -> word.matches("-[a-z]*c"))) {
          source("", inlineScript(arguments), weight);
        } else {
          found.add(command);
        }
      }
      default -> found.add(command);
    }
  }

  private void setOption(String word, List<String> all) {
    boolean on =
        !(word.matches("[-+].*") ? word : all.get(Math.max(0, all.indexOf(word) - 1)))
            .startsWith("+");
    if (word.matches("[-+][a-z]*e[a-z]*|errexit")) {
      shell.errexit = on;
    } else if (word.equals("pipefail")) {
      shell.pipefail = on;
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
  private void scriptsLike(String pattern, Weight weight) {
    int star = pattern.indexOf('*');
    List<String> names =
        scripts.keySet().stream()
            .filter(
                name ->
                    star < 0 ? name.equals(pattern) : name.startsWith(pattern.substring(0, star)))
            .toList();
    names.forEach(name -> script(name, List.of(), weight));
    if (names.isEmpty() && star < 0) {
      found.add(command(new Launch(pattern, List.of(), true, "", Map.of()), weight));
    }
  }
}
