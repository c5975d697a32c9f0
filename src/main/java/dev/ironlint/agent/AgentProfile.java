package dev.ironlint.agent;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The facts about one agent. Setup, `doctor` and self-protection know agents only through these.
 * How an agent words its payloads is its harness's business, and how it edits is in `edit`.
 *
 * @param program the command that starts the agent
 * @param events the agent's name for each event that IronLint is registered for
 * @param project the agent's directory in a project
 * @param user the agent's directory in a home where no variable has moved it
 * @param permissionEvent the event whose hooks can answer a permission prompt in the person's place
 * @param startVariable tells a hook in which directory the session was started
 * @param format how the hook file lists a command; null for an agent that loads a plugin instead
 */
public record AgentProfile(
    String title,
    String program,
    Set<Ability> abilities,
    Set<Quirk> quirks,
    ToolNames tools,
    Map<HookEvent, String> events,
    SettingsDirectory project,
    SettingsDirectory user,
    UserVariable userVariable,
    List<OffSwitch> offSwitches,
    ManagedSettings managed,
    @Nullable String permissionEvent,
    @Nullable String startVariable,
    @Nullable HookFormat format,
    PersonsStep personsStep) {

  /**
   * The variable that moves the user's directory.
   *
   * @param below where the directory then lies, relative to the variable's value
   */
  public record UserVariable(String name, String below) {}

  /** What only the person can do to make new hooks run, or "" if they run by themselves. */
  public record PersonsStep(String forProject, String forUser) {}
}
