package dev.ironlint.report.completion;

import dev.ironlint.policy.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What can follow one command's name, as far as a shell can help with it. */
public record Usage(String name, String description, List<Flag> flags, Values operands) {
  /**
   * One spelling of an option.
   *
   * @param values null if it takes none
   */
  record Flag(String name, String description, @Nullable Values values) {}

  sealed interface Values {}

  /** One of these. If there are none, anything goes and nothing is offered. */
  record Words(List<String> words) implements Values {
    String spaced() {
      return String.join(" ", words);
    }
  }

  enum Paths implements Values {
    FILES,
    DIRECTORIES
  }

  public static List<Usage> ofCommands(CommandSpec program) {
    return program.subcommands().values().stream()
        .map(command -> of(command.getCommandSpec()))
        .toList();
  }

  private static Usage of(CommandSpec command) {
    List<Flag> flags = new ArrayList<>();
    for (OptionSpec option : command.options()) {
      for (String name : option.names()) {
        if (!option.hidden() && name.startsWith("--")) {
          Values values = option.arity().max() == 0 ? null : values(option);
          flags.add(new Flag(name, firstSentence(option.description()), values));
        }
      }
    }
    Values operands =
        command.positionalParameters().stream()
            .findFirst()
            .map(Usage::values)
            .orElse(new Words(List.of()));
    return new Usage(
        command.name(), firstSentence(command.usageMessage().description()), flags, operands);
  }

  private static Values values(ArgSpec argument) {
    String label = argument.paramLabel();
    if (label.matches("[a-z-]+(\\|[a-z-]+)+")) {
      return new Words(List.of(label.split("\\|")));
    }
    List<String> words = new ArrayList<>();
    if (argument.completionCandidates() != null) {
      argument
          .completionCandidates()
          .forEach(word -> words.add(word.toLowerCase(Locale.ROOT).replace('_', '-')));
    }
    return switch (words.isEmpty() ? label : "") {
      case "FILE", "FILE|-", "PATH" -> Paths.FILES;
      case "DIR" -> Paths.DIRECTORIES;
      case "EVENT" -> new Words(Arrays.stream(Event.values()).map(Event::id).toList());
      default -> new Words(words);
    };
  }

  private static String firstSentence(String[] description) {
    return String.join(" ", description).replaceFirst("(?s)(\\.( |$)|%n|\n).*", "");
  }
}
