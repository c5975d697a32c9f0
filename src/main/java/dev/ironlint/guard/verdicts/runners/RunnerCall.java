package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.guard.config.scripts.ScriptCommand;
import dev.ironlint.guard.config.scripts.ScriptCommands;
import dev.ironlint.json.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One start of a runner, with its arguments as settings.
 *
 * @param start the words that name it
 * @param wrapped the command that it starts in turn, if it only measures coverage
 */
public record RunnerCall(
    Runner runner, String start, List<RunnerSetting> settings, List<String> wrapped) {
  private static final int MAX_LINE = 1000;
  private static final Pattern HELP = Pattern.compile("--help|--version|-h");
  private static final Pattern TEST_PATH =
      Pattern.compile(
          "(?!.*(\\.(xml|json|html|out|txt|toml|ini|cfg|ya?ml)|config\\.\\w+)$).*(/|test|spec|::).*");

  public static Optional<RunnerCall> of(ScriptCommand command) {
    List<String> words = new ArrayList<>(command.arguments());
    words.addFirst(command.program());
    Optional<RunnerCall> call = of(words, command);
    if (call.isEmpty() && command.launch().managed()) {
      words.addFirst("run");
      return of(words, command);
    }
    return call;
  }

  private static Optional<RunnerCall> of(List<String> words, ScriptCommand command) {
    String line = String.join(" ", words.stream().map(word -> word.replace(' ', '_')).toList());
    for (Runner runner : Runner.ALL) {
      Matcher start = runner.starts().matcher(line).region(0, Math.min(line.length(), MAX_LINE));
      if (start.lookingAt() && words.stream().noneMatch(HELP.asMatchPredicate())) {
        List<String> arguments =
            new ArrayList<>(words.subList(start.group().split(" ", -1).length, words.size()));
        arguments.addAll(
            0,
            split(
                command
                    .launch()
                    .variables()
                    .getOrDefault(runner.fact("variable").text().orElse(""), "")));
        return Optional.of(parse(runner, start.group(), arguments));
      }
    }
    return Optional.empty();
  }

  /** The words of a text, as a shell would split them. */
  static List<String> split(String text) {
    return ScriptCommands.inText(
            "program " + text.replaceAll("(?m)^\\s*#.*", "").replace('\n', ' '), Map.of())
        .stream()
        .limit(1)
        .flatMap(command -> command.arguments().stream())
        .toList();
  }

  static RunnerCall parse(Runner runner, String start, List<String> arguments) {
    List<RunnerSetting> settings = new ArrayList<>();
    Deque<String> rest = new ArrayDeque<>(arguments);
    String operands = runner.fact("operands").text().orElse("");
    boolean mayBeAValue = false;
    while (!rest.isEmpty() && (rest.element().startsWith("-") || !operands.equals("command"))) {
      String word = rest.remove();
      if (word.startsWith("-")) {
        Optional<RunnerSetting> flag = flag(runner, word, rest);
        flag.ifPresent(settings::add);
        mayBeAValue =
            flag.isEmpty()
                && !operands.equals("package")
                && word.matches("-[^=]{2,}")
                && !word.matches("-v+|--no-.*");
      } else {
        if (!operands.isEmpty()
            && !word.matches("\\d+")
            && (!word.contains(ScriptCommands.UNKNOWN) || operands.equals("package"))
            && (!mayBeAValue || operands.equals("only") || TEST_PATH.matcher(word).matches())) {
          addOperand(word, operands, settings);
        }
        mayBeAValue = false;
      }
    }
    return new RunnerCall(runner, start, settings, List.copyOf(rest));
  }

  private static Optional<RunnerSetting> flag(Runner runner, String word, Deque<String> rest) {
    String[] parts = word.split("=", 2);
    Optional<Runner.Spelling> spelling = runner.spelling(parts[0]);
    if (spelling.isEmpty() && word.matches("-\\w.+")) {
      // The value of a short flag may follow it at once, as in -Dwarnings.
      return runner
          .spelling(word.substring(0, 2))
          .filter(Runner.Spelling::valued)
          .map(one -> one.with(word.substring(0, 2), word.substring(2), true, 0));
    }
    return spelling.map(
        one -> {
          boolean follows =
              !rest.isEmpty()
                  && (one.valued()
                      || rest.element().matches("true|false")
                      || (word.equals("--cov") && !rest.element().startsWith("-")));
          String value = parts.length > 1 ? parts[1] : follows ? rest.remove() : "true";
          return one.with(parts[0], value, !value.contains(ScriptCommands.UNKNOWN), 0);
        });
  }

  private static void addOperand(String word, String kind, List<RunnerSetting> settings) {
    if (kind.equals("only") || word.contains("::")) {
      settings.add(
          new RunnerSetting("operand", "", SettingEffect.ONLY, PathSyntax.GLOB, word, true, 0));
    }
    if (!kind.equals("only")) {
      PathSyntax syntax = PathSyntax.valueOf(kind.toUpperCase(Locale.ROOT));
      settings.add(new RunnerSetting("operand", "", SettingEffect.ROOTS, syntax, word, true, 0));
    }
  }

  public Optional<RunnerSetting> silencer() {
    return settings.stream().filter(RunnerSetting::silences).findFirst();
  }

  /** The files that its arguments leave in, of those that its config collects. */
  public Predicate<String> files(String directory) {
    boolean onePackage =
        runner.fact("operands").equals(Json.of("package"))
            && start.equals("go test")
            && settings.stream().noneMatch(one -> one.effect() == SettingEffect.ROOTS);
    return FileSelection.of(
        settings, directory, onePackage ? PathSyntax.PACKAGE.matcher(directory, ".") : _ -> true);
  }
}
