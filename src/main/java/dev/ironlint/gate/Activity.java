package dev.ironlint.gate;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.Records;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import dev.ironlint.policy.Profile;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What agents have been doing in a project, for the person's reports. */
public final class Activity {
  public record Owed(Agent agent, String session, Debt debt) {}

  private Activity() {}

  public static List<Owed> owed(Path root, Environment environment) {
    List<Owed> owed = new ArrayList<>();
    for (TurnState session : TurnState.all(Profile.PROJECT, environment)) {
      Json owner = session.owner().orElse(Json.object());
      Stream<Debt> debts =
          session.authors().stream()
              .flatMap(
                  author ->
                      Stream.concat(
                          author.tracked().stream()
                              .filter(file -> file.root().equals(root))
                              .flatMap(file -> file.debts().stream()),
                          author
                              .stopAttempts()
                              .owed()
                              .getOrDefault(root.toString(), List.of())
                              .stream()));
      Agent.withId(owner.string("agent"))
          .ifPresent(
              agent ->
                  debts.forEach(debt -> owed.add(new Owed(agent, owner.string("session"), debt))));
    }
    return owed;
  }

  /** When an agent's hook last really ran for the project. */
  public static Optional<Instant> lastCall(Path root, Agent agent, Environment environment) {
    long millis = mark(root, agent, environment).toFile().lastModified();
    return millis == 0 ? Optional.empty() : Optional.of(Instant.ofEpochMilli(millis));
  }

  static void noteCall(Path root, Agent agent, Environment environment) {
    Path mark = mark(root, agent, environment);
    try {
      if (!mark.toFile().setLastModified(System.currentTimeMillis())) {
        Records.writeContent(mark, Bytes.EMPTY);
      }
    } catch (Problem unwritable) {
      // Only `doctor` misses it.
    }
  }

  private static Path mark(Path root, Agent agent, Environment environment) {
    return Records.home(environment)
        .resolve("last-call")
        .resolve(agent.id() + "-" + Fingerprint.key(root));
  }
}
