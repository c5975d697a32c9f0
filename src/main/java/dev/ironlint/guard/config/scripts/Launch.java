package dev.ironlint.guard.config.scripts;

import dev.ironlint.shell.Wrapper;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a command line starts once wrappers, interpreters and package managers are set aside.
 *
 * @param spelling the word that names it, which may be a path
 * @param managed whether a package manager was asked for it, so that it may be a script
 * @param directory where the package manager was told to work
 * @param variables those that the wrappers set
 */
public record Launch(
    String spelling,
    List<String> arguments,
    boolean managed,
    String directory,
    Map<String, String> variables) {
  private static final Pattern MANAGER = Pattern.compile("npm|pnpm|yarn|bun");
  private static final Pattern RUN = Pattern.compile("run|run-script|--run");
  private static final Pattern OTHER_PACKAGES =
      Pattern.compile("-(r|F|ws?)|--(workspaces?|recursive|filter)(=.*)?|workspaces?");
  private static final Pattern DIRECTORY_OPTION =
      Pattern.compile("(-C|--dir|--cwd|--prefix)(=.*)?");
  private static final Pattern INTERPRETER = Pattern.compile("node|tsx|python[\\d.]*");
  private static final Pattern INTERPRETER_VALUE =
      Pattern.compile("-[rWX]|--(require|import|loader)");
  private static final Pattern NO_FILE = Pattern.compile("-[ecp]|--(eval|print|test)");
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)\\w+=.*");

  /** The program without its directory and version, or the name of a script. */
  public String name() {
    return managed && !spelling.startsWith(".")
        ? spelling.replaceFirst("(?<=.)@.*", "")
        : spelling.replaceFirst(".*/(?=.)", "").replaceFirst("(?<=.)@.*|\\.(js|cmd)$", "");
  }

  /**
   * @param words at least one
   * @param scripts tells the names of the package's scripts
   */
  static Launch of(List<String> words, Map<String, String> variables, Predicate<String> scripts) {
    Launch launch = new Launch(words.getFirst(), rest(words, 1), false, "", variables);
    for (Launch inner = launch.inner(); inner != null; inner = launch.inner()) {
      launch = inner;
      if (launch.managed && scripts.test(launch.spelling)) {
        break;
      }
    }
    return launch;
  }

  private @Nullable Launch inner() {
    String name = name();
    if (MANAGER.matcher(name).matches()
        || (name.equals("node") && arguments.indexOf("--run") == 0)) {
      return managedBy(name);
    }
    return INTERPRETER.matcher(name).matches()
        ? interpreted()
        : wrapped(Wrapper.commandOf(name, arguments));
  }

  private @Nullable Launch wrapped(List<String> command) {
    Map<String, String> set = new HashMap<>(variables);
    int at = 0;
    for (; at < command.size() && ASSIGNMENT.matcher(command.get(at)).matches(); at++) {
      String[] parts = command.get(at).split("=", 2);
      set.put(parts[0], parts[1]);
    }
    return at == command.size()
        ? null
        : new Launch(command.get(at), rest(command, at + 1), false, directory, set);
  }

  private @Nullable Launch interpreted() {
    int at = 0;
    for (; at < arguments.size() && arguments.get(at).startsWith("-"); at++) {
      if (NO_FILE.matcher(arguments.get(at)).matches()) {
        return null;
      }
      at += INTERPRETER_VALUE.matcher(arguments.get(at)).matches() ? 1 : 0;
    }
    return wrapped(rest(arguments, at));
  }

  /** Null if the manager works in other packages, which are not followed. */
  private @Nullable Launch managedBy(String manager) {
    String place = directory;
    String task = null;
    int at = 0;
    // npm keeps the flags ahead of "--" for itself, also those after the script's name.
    for (;
        at < arguments.size()
            && (task == null || (manager.equals("npm") && arguments.get(at).matches("-(?!-$).*")));
        at++) {
      String word = arguments.get(at);
      if (OTHER_PACKAGES.matcher(word).matches()) {
        return null;
      } else if (DIRECTORY_OPTION.matcher(word).matches()
          && (word.contains("=") || at + 1 < arguments.size())) {
        place = word.contains("=") ? word.split("=", 2)[1] : arguments.get(++at);
      } else if (task == null && word.matches("exec|dlx|x")) {
        return new Launch("npx", rest(arguments, at + 1), false, place, variables);
      } else if (!word.startsWith("-") && !RUN.matcher(word).matches()) {
        task = word;
      }
    }
    boolean builtIn =
        task != null
            && arguments.stream().noneMatch(RUN.asMatchPredicate())
            && switch (manager) {
              case "npm" -> !task.matches("t|test|start");
              case "bun" -> task.matches("test|install|add");
              default -> task.matches("i|install|add|audit|pack|publish");
            };
    return task == null || builtIn
        ? null
        : new Launch(task.equals("t") ? "test" : task, rest(arguments, at), true, place, variables);
  }

  private static List<String> rest(List<String> words, int from) {
    return words.subList(Math.min(from, words.size()), words.size());
  }
}
