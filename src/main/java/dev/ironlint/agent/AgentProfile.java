package dev.ironlint.agent;

import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The facts about one agent. Setup, `doctor` and self-protection know agents only through these.
 * How an agent words its payloads is its harness's business, and how it edits is in `edit`.
 */
public interface AgentProfile {
  String title();

  /** The command that starts the agent. */
  String program();

  Set<Ability> abilities();

  ToolNames tools();

  /** The agent's name for each event that IronLint is registered for. */
  Map<HookEvent, String> events();

  /** The agent's directory in a project. */
  SettingsDirectory project();

  /** The agent's directory in a home where no variable has moved it. */
  SettingsDirectory user();

  Path userDirectory(Environment environment);

  /** The payload by which the agent would announce a new file. */
  Json announcement(String session, Path directory, Path file, String content);

  /** What only the person can do to make a project's new hooks run, or else the user's; or "". */
  String personsStep(boolean inProject);

  /** How the hook file lists a command. Empty for an agent that loads a plugin instead. */
  default Optional<HookFormat> hookFormat() {
    return Optional.empty();
  }

  /** The other agent whose hook files this one runs, if it has none of its own. */
  default Optional<Agent> runsHooksOf() {
    return Optional.empty();
  }

  /** The hook file that a team commits, below the agent's directory in a project. */
  default String sharedHookFile() {
    return project().hookFile();
  }

  default Set<Quirk> quirks() {
    return Set.of();
  }

  default List<OffSwitch> offSwitches() {
    return List.of();
  }

  /** The files, or directories of files, by which an administrator overrides all other settings. */
  default List<Path> managedSettings(Environment environment) {
    return List.of();
  }

  /** The event whose hooks can answer a permission prompt in the person's place. */
  default Optional<String> permissionEvent() {
    return Optional.empty();
  }

  /** The variable that tells a hook in which directory the session was started. */
  default Optional<String> startVariable() {
    return Optional.empty();
  }

  /** Whether the agent also loads Claude Code's skills from a project, or else from the home. */
  default boolean readsClaudeSkills(boolean inProject) {
    return false;
  }

  /** Whether the agent has left its traces on this machine or in the project. */
  default boolean isInUse(Path root, Environment environment) {
    return Files.isDirectory(userDirectory(environment));
  }
}
