package dev.ironlint.shell;

import dev.ironlint.shell.syntax.ShellNode;
import dev.ironlint.shell.syntax.ShellParser;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.shell.syntax.Word;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The programs that a shell command would start. */
public final class Programs {
  private static final Set<String> BUILT_INS =
      Set.of(
          (". : [ alias bg break builtin cd command continue declare dirs disown echo eval exec exit"
                  + " export false fg getopts hash jobs kill let local mapfile popd printf pushd pwd"
                  + " read readarray readonly return set shift shopt source test times trap true"
                  + " type typeset ulimit umask unalias unset wait")
              .split(" "));

  private static final Set<String> INTERPRETERS =
      Set.of(
          ". source python pypy node deno bun tsx ts-node ruby perl php lua java go pwsh rscript tclsh"
              .split(" "));

  /** Programs that take their script after -f. */
  private static final Set<String> FILTERS = Set.of("awk", "gawk", "mawk", "sed", "jq");

  private static final Set<String> INLINE_CODE = Set.of("-c", "-e", "-m", "--eval", "--print");

  /** Options that name a file that the interpreter loads before the script. */
  private static final Set<String> PRELOADING =
      Set.of("--require", "--import", "--loader", "--config");

  /** To these, `-r` is `--require`. PHP takes code after it, and Deno nothing. */
  private static final Set<String> REQUIRING = Set.of("node", "bun", "tsx", "ts-node", "ruby");

  private static final Set<String> OPTIONS_WITH_VALUE = Set.of("-o", "-W", "-X");

  private final boolean withScripts;
  private final Set<String> found = new LinkedHashSet<>();
  private final Set<String> functions = new HashSet<>();

  private Programs(boolean withScripts) {
    this.withScripts = withScripts;
  }

  /**
   * The literal command words, less the shell's built-ins and the functions that it defines. Empty
   * if the command does not parse.
   */
  public static List<String> namedIn(String command) {
    return new Programs(false).in(command);
  }

  /**
   * As {@link #namedIn}, plus what a launcher such as `env` starts, and the scripts handed to an
   * interpreter, as in `python3 tools/x.py`. A word that starts with a variable keeps it, as in
   * `$IRONLINT_ROOT/tools/x.py`.
   */
  public static List<String> withScripts(String command) {
    return new Programs(true).in(command);
  }

  private List<String> in(String command) {
    read(command);
    found.removeAll(functions);
    found.removeAll(BUILT_INS);
    found.remove("");
    return List.copyOf(found);
  }

  private void read(String command) {
    try {
      visit(ShellParser.parse(command));
    } catch (ShellSyntaxException unparsable) {
      // A command that does not parse would start nothing.
    }
  }

  private void visit(ShellNode node) {
    if (node instanceof ShellNode.Definition definition) {
      functions.add(definition.name());
    } else if (node instanceof ShellNode.Simple simple && !simple.words().isEmpty()) {
      List<String> words = simple.words().stream().map(this::spelling).toList();
      if (withScripts) {
        addWithScripts(words.stream().map(Argument::of).toList());
      } else {
        found.add(words.getFirst());
      }
    }
    node.forEachChild(this::visit);
  }

  /** The empty string for a word that is not known. */
  private String spelling(Word word) {
    StringBuilder text = new StringBuilder();
    for (Word.Part part : word.parts()) {
      if (part instanceof Word.Text literal) {
        text.append(literal.text());
      } else if (withScripts
          && text.isEmpty()
          && part instanceof Word.Variable variable
          && variable.modifier().parts().isEmpty()) {
        text.append('$').append(variable.name());
      } else {
        return "";
      }
    }
    return text.indexOf("$") == 0 && text.indexOf("/") < 0 ? "" : text.toString();
  }

  private void addWithScripts(List<Argument> words) {
    List<Argument> command = words;
    for (int depth = 0; !command.isEmpty() && depth < ShellParser.MAX_DEPTH; depth++) {
      String word = command.getFirst().text();
      // Any other word behind a launcher is on PATH, or the value of an option, such as `.env`.
      if (depth == 0 || word.contains("/") || word.endsWith(".py")) {
        found.add(word);
      }
      String program = command.getFirst().programName().replaceFirst("(?<=[a-z])[0-9.]+$", "");
      List<Argument> arguments = command.subList(1, command.size());
      addScript(program, Argument.texts(arguments));
      // A project's `./script` or `tools/watch` is not the launcher of that name.
      boolean own = word.contains("/") && !word.contains("bin/");
      command = own || INTERPRETERS.contains(program) ? List.of() : launched(program, arguments);
    }
  }

  /** The command that a launcher starts, less the assignments before it. */
  private static List<Argument> launched(String program, List<Argument> arguments) {
    if (program.equals("xargs")) {
      return Options.leading(arguments, Xargs.VALUED).operands();
    }
    Wrapper.Call call = Wrapper.call(program, arguments);
    return call == null
        ? List.of()
        : call.options().operandsFrom(call.launcher().operands()).stream()
            .dropWhile(word -> word.text().matches("(?s)--?|\\w+=.*"))
            .toList();
  }

  private void addScript(String program, List<String> arguments) {
    boolean shell = Wrapper.SHELLS.contains(program);
    boolean interpreter = shell || INTERPRETERS.contains(program);
    for (int at = 0; at < arguments.size(); at++) {
      String word = arguments.get(at);
      String next = at + 1 < arguments.size() ? arguments.get(at + 1) : "";
      if (FILTERS.contains(program) && word.equals("-f")) {
        found.add(next);
      } else if (shell && word.matches("-[a-z]*c[a-z]*")) {
        read(next);
        return;
      } else if (interpreter && !shell && takesCode(program, word)) {
        return;
      } else if (interpreter && !shell && preloads(program, word)) {
        found.add(next);
        at++;
      } else if (OPTIONS_WITH_VALUE.contains(word) || (shell && word.matches("-[a-z]+o"))) {
        at++;
      } else if (interpreter && !word.startsWith("-") && !word.equals("run")) {
        found.add(word);
        return;
      }
    }
  }

  private static boolean takesCode(String program, String option) {
    return INLINE_CODE.contains(option) || (option.equals("-r") && program.equals("php"));
  }

  private static boolean preloads(String program, String option) {
    return switch (option) {
      case "-r" -> REQUIRING.contains(program);
      case "-cp" -> program.equals("java");
      default -> PRELOADING.contains(option);
    };
  }
}
