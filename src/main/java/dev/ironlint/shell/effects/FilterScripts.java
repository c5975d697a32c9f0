package dev.ironlint.shell.effects;

import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether a script of sed or awk does anything but print. */
final class FilterScripts {
  static final String SED_OPTIONS = "-e -f -l -i? --expression --file --line-length";
  static final String AWK_OPTIONS = "-F -v -f -i";

  private final String script;
  private int at;

  private FilterScripts(String script) {
    this.script = script;
  }

  /** Says nothing of -i, which turns the printing into a write. */
  static boolean sedOnlyPrints(List<Argument> arguments) {
    Options options = Options.of(arguments, SED_OPTIONS);
    List<Argument> scripts =
        options.has("-e", "--expression")
            ? options.values("-e", "--expression")
            : options.operands().stream().limit(1).toList();
    return !options.has("-f", "--file")
        && scripts.stream().allMatch(Argument::isKnown)
        && new FilterScripts(String.join("\n", Argument.texts(scripts))).sed();
  }

  /** The files that a `w` command or flag names. */
  static List<Argument> sedWrites(List<Argument> arguments) {
    return Pattern.compile("(?m)(?:^|[;/0-9$])[gp]?w (\\S++)$")
        .matcher(String.join("\n", Argument.texts(arguments)))
        .results()
        .map(write -> Argument.of(write.group(1)))
        .toList();
  }

  static boolean awkOnlyPrints(List<Argument> arguments) {
    Options options = Options.leading(arguments, AWK_OPTIONS);
    String program = options.operand(0);
    // Only after `print` can an arrow or a bar send output elsewhere.
    int print = program.indexOf("print");
    String printing = print < 0 ? "" : program.substring(print).replace(">=", "").replace("||", "");
    return options.hasOnly("-F", "-v")
        && Stream.of("system", "getline", "@").noneMatch(program::contains)
        && !printing.contains(">")
        && !printing.contains("|");
  }

  private boolean sed() {
    while (at < script.length()) {
      char c = script.charAt(at++);
      boolean harmless =
          switch (c) {
            case '/' -> skipPast('/', true);
            case 's', 'y' -> at < script.length() && substitution(script.charAt(at++), c == 's');
            default -> "0123456789$,~+!I \t\n;{}=pPdDqQnNgGhHxlz".indexOf(c) >= 0;
          };
      if (!harmless) {
        return false;
      }
    }
    return true;
  }

  /** The flags that follow are read as commands; `w` and `e` are in neither list. */
  private boolean substitution(char delimiter, boolean pattern) {
    boolean closed =
        delimiter != '\\' && skipPast(delimiter, pattern) && skipPast(delimiter, false);
    while (at < script.length() && "gpiImM0123456789".indexOf(script.charAt(at)) >= 0) {
      at++;
    }
    return closed;
  }

  /** Versions of sed differ on a delimiter inside brackets, so that is no proof. */
  private boolean skipPast(char delimiter, boolean pattern) {
    int brackets = 0;
    while (at < script.length()) {
      char c = script.charAt(at++);
      if (c == delimiter) {
        return brackets == 0;
      } else if (c == '\\') {
        at++;
      } else if (pattern && c == '[') {
        brackets++;
        at += script.startsWith("]", at) ? 1 : script.startsWith("^]", at) ? 2 : 0;
      } else if (c == ']' && brackets > 0) {
        brackets--;
      }
    }
    return false;
  }
}
