package dev.ironlint.guard.verdicts.tasks;

import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.verdicts.runners.ProjectVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The targets of a Makefile, or the recipes of a justfile. Both sides of a conditional are read,
 * and a function's value is not known.
 */
public final class Makefile {
  public static final List<String> NAMES = List.of("GNUmakefile", "makefile", "Makefile");
  public static final List<String> JUST_NAMES = List.of("justfile", "Justfile", ".justfile");

  /** Ahead of a variable's name, it says that make's command line gave the value. */
  static final String OVERRIDE = "make ";

  private static final int MAX_DEPTH = 10;
  private static final int MAX_LINE = 100_000;
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?:export |override )?\\s*([\\w.-]+)\\s*(:{0,2}|[?+!])=\\s*(.*)");
  private static final Pattern RULE = Pattern.compile("([^:#]+)::?(?!=)([^;]*);?(.*)");
  private static final Pattern REFERENCE =
      Pattern.compile(
          "\\$\\$|\\$[({]((?:[^(){}]++|[({][^(){}]*+[)}])*+)[)}]|\\{\\{\\s*([^}]*?)\\s*}}");

  /** A recipe's line, and the file that has it. */
  private record RecipeLine(String text, String file) {}

  private record Recipe(List<String> prerequisites, List<RecipeLine> lines) {}

  private final ProjectVersion project;
  private final String directory;
  private final boolean just;
  private final Map<String, String> variables = new HashMap<>(Map.of("MAKE", "make"));
  private final Map<String, Recipe> recipes = new LinkedHashMap<>();
  private final Set<String> included = new LinkedHashSet<>();

  Makefile(ProjectVersion project, String path) {
    this.project = project;
    directory = ProjectPaths.directory(path);
    just = JUST_NAMES.contains(ProjectPaths.last(path));
    read(path);
  }

  public List<String> targets() {
    return recipes.keySet().stream().filter(name -> !name.startsWith(".")).toList();
  }

  private void read(String path) {
    List<Recipe> current = List.of();
    String text = included.add(path) ? project.text(path) : "";
    for (String whole : text.replace("\\\n", " ").split("\n", -1)) {
      if (whole.startsWith("\t") || (just && whole.startsWith(" "))) {
        current.forEach(recipe -> recipe.lines().add(new RecipeLine(whole.strip(), path)));
        continue;
      }
      String line = whole.replaceFirst("(^|\\s)#.*", "").strip();
      Matcher assignment = ASSIGNMENT.matcher(line);
      Matcher rule = RULE.matcher(line);
      if (assignment.matches()) {
        assign(
            assignment.group(1),
            assignment.group(2),
            just ? assignment.group(3).replaceAll("^[\"']|[\"']$", "") : assignment.group(3));
        current = List.of();
      } else if (line.matches("-?include .*")) {
        words(line).stream().skip(1).forEach(name -> read(ProjectPaths.join(directory, name)));
      } else if (rule.matches()) {
        current =
            words(rule.group(1)).stream()
                .limit(just ? 1 : Long.MAX_VALUE)
                .map(
                    name ->
                        recipes.computeIfAbsent(
                            name.replace("@", ""),
                            _ -> new Recipe(new ArrayList<>(), new ArrayList<>())))
                .toList();
        for (Recipe recipe : current) {
          recipe.prerequisites().addAll(words(rule.group(2)));
          recipe.lines().add(new RecipeLine(rule.group(3).strip(), path));
        }
      }
    }
  }

  private void assign(String name, String operator, String value) {
    switch (operator) {
      case "+" -> variables.merge(name, value, (old, more) -> old + " " + more);
      case "?" -> variables.putIfAbsent(name, value);
      case "!" -> variables.remove(name);
      default -> variables.put(name, value);
    }
  }

  private List<String> words(String text) {
    return Pattern.compile("\\S+")
        .matcher(expanded(text, Map.of(), 0))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  private String expanded(String text, Map<String, String> outer, int depth) {
    StringBuilder result = new StringBuilder();
    Matcher reference = REFERENCE.matcher(text);
    while (reference.find()) {
      String name = reference.group(just ? 2 : 1);
      String value = name == null ? null : outer.getOrDefault(OVERRIDE + name, variables.get(name));
      String unknown = name != null ? "${UNKNOWN}" : just ? reference.group() : "$";
      reference.appendReplacement(
          result,
          Matcher.quoteReplacement(
              value == null || depth > MAX_DEPTH ? unknown : expanded(value, outer, depth + 1)));
      if (result.length() > MAX_LINE) {
        throw new BrokenConfig("a line of it expands to over " + MAX_LINE + " characters");
      }
    }
    return reference.appendTail(result).toString();
  }

  void run(String target, Tasks tasks, Caller outer) {
    Recipe recipe = recipes.get(target);
    if (recipe == null) {
      return;
    }
    String path = outer.files().getLast();
    recipe.prerequisites().forEach(first -> tasks.target(path, first, outer));
    Caller caller =
        outer
            .unless(ignoresErrors(target), "make's setting to ignore errors")
            .unless(isUpToDate(target, recipe), "a path named " + target + ", without .PHONY")
            .setting(exported());
    String options =
        "set "
            + variables.getOrDefault(".SHELLFLAGS", "")
            + " "
            + variables.getOrDefault("SHELL", "")
            + "\n";
    List<RecipeLine> lines =
        recipe.lines().stream().filter(line -> !line.text().isEmpty()).toList();
    if (!lines.isEmpty()
        && (recipes.containsKey(".ONESHELL") || lines.getFirst().text().startsWith("#!"))) {
      String script =
          lines.stream()
              .map(line -> line.text().replaceFirst("^[@+-]+", ""))
              .collect(Collectors.joining("\n"));
      lines = List.of(new RecipeLine(script, lines.getFirst().file()));
    }
    for (RecipeLine line : lines) {
      String text = expanded(line.text(), outer.variables(), 0);
      String command = text.replaceFirst("^[-@+\\s]*", "");
      boolean ignored = text.substring(0, text.length() - command.length()).contains("-");
      tasks.shell(
          options + command, caller.through(line.file()).unless(ignored, "the `-` before it"));
    }
  }

  /** The variables, for a runner that takes arguments from one. */
  private Map<String, String> exported() {
    Map<String, String> plain = new HashMap<>(variables);
    plain.values().removeIf(value -> value.contains("$"));
    return plain;
  }

  private boolean ignoresErrors(String target) {
    Recipe ignore = recipes.get(".IGNORE");
    return (ignore != null
            && (ignore.prerequisites().isEmpty() || ignore.prerequisites().contains(target)))
        || variables
            .getOrDefault("MAKEFLAGS", "")
            .matches("(.* )?(-[ks]*[in][ks]*|--ignore-errors|--dry-run)( .*)?")
        || variables.getOrDefault("SHELL", "").matches("(.*/)?(true|echo)");
  }

  private boolean isUpToDate(String target, Recipe recipe) {
    Recipe phony = recipes.get(".PHONY");
    String path = ProjectPaths.join(directory, target);
    return !just
        && recipe.prerequisites().isEmpty()
        && (phony == null || !phony.prerequisites().contains(target))
        && project.names().stream()
            .anyMatch(
                name -> (name.equals(path) || name.startsWith(path + "/")) && project.has(name));
  }
}
