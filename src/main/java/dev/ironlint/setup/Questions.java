package dev.ironlint.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.agent.Agent;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Asks the person at the terminal. The end of input is a no. */
final class Questions {
  private final BufferedReader answers;
  private final PrintStream out;

  Questions(Invocation invocation) {
    answers = new BufferedReader(new InputStreamReader(invocation.in(), UTF_8));
    out = invocation.out();
  }

  boolean confirm(String question) {
    return ask(question + " [Y/n] ").filter(answer -> answer.matches("y?|yes")).isPresent();
  }

  List<Agent> agents(List<Agent> detected) {
    out.println("Agents: " + names(List.of(Agent.values())));
    while (true) {
      String answer =
          ask("Which to gate (names, all or none)? Enter takes [" + names(detected) + "] ")
              .orElse("none");
      try {
        return switch (answer) {
          case "", "y", "yes" -> detected;
          case "none", "n", "no" -> List.of();
          default -> Init.agentsNamed(List.of(answer.split("[\\s,]+")));
        };
      } catch (Problem unknown) {
        out.println(Printable.line(Problem.describe(unknown)));
      }
    }
  }

  static String names(List<Agent> agents) {
    return agents.isEmpty() ? "none" : String.join(", ", agents.stream().map(Agent::id).toList());
  }

  private Optional<String> ask(String prompt) {
    out.print(prompt);
    out.flush();
    try {
      return Optional.ofNullable(answers.readLine()).map(a -> a.strip().toLowerCase(Locale.ROOT));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
