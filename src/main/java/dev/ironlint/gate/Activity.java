package dev.ironlint.gate;

import dev.ironlint.agent.Agent;
import dev.ironlint.os.Environment;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What agents have been doing in a project, for the person's reports. */
public final class Activity {
  /** Calls with this session are `doctor`'s: they leave no log line, debt or time of last call. */
  public static final String PROBE_SESSION = "ironlint-doctor";

  public record Owed(Agent agent, String session, Debt debt) {}

  private Activity() {}

  public static List<Owed> owed(Path root, Environment environment) {
    return List.of();
  }

  /** When an agent's hook last really ran for the project. */
  public static Optional<Instant> lastCall(Path root, Agent agent, Environment environment) {
    return Optional.empty();
  }
}
