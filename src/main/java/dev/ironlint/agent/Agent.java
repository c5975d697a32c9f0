package dev.ironlint.agent;

import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The coding agents that IronLint gates. What is known of each is in its {@link AgentProfile}. */
@SuppressWarnings("ImmutableEnumChecker") // A profile never changes.
public enum Agent {
  CLAUDE_CODE("claude-code", AgentProfiles.CLAUDE_CODE),
  CODEX("codex", AgentProfiles.CODEX),
  PI("pi", AgentProfiles.PI),
  OPENCODE("opencode", AgentProfiles.OPENCODE),
  GEMINI("gemini", AgentProfiles.GEMINI),
  COPILOT("copilot", AgentProfiles.COPILOT),
  VSCODE("vscode", AgentProfiles.VSCODE),
  QWEN("qwen", AgentProfiles.QWEN);

  private static final List<Agent> WITH_OWN_HOOKS =
      Arrays.stream(values()).filter(agent -> agent.hookOwner() == agent).toList();

  private final String id;
  private final AgentProfile profile;

  Agent(String id, AgentProfile profile) {
    this.id = id;
    this.profile = profile;
  }

  public static Optional<Agent> withId(String id) {
    return Arrays.stream(values()).filter(agent -> agent.id.equals(id)).findFirst();
  }

  /** The agents that have hook files of their own. */
  public static List<Agent> withOwnHooks() {
    return WITH_OWN_HOOKS;
  }

  /** Whether a command starts one of the agents. */
  public static boolean isProgram(String name) {
    for (Agent agent : values()) {
      if (agent.profile.program().equals(name)) {
        return true;
      }
    }
    return false;
  }

  public String id() {
    return id;
  }

  public AgentProfile profile() {
    return profile;
  }

  /** The agent whose hook files this one runs, which is usually itself. */
  public Agent hookOwner() {
    return this == VSCODE ? COPILOT : this;
  }

  public String title() {
    return profile.title();
  }

  public boolean has(Ability ability) {
    return profile.abilities().contains(ability);
  }

  public boolean has(Quirk quirk) {
    return profile.quirks().contains(quirk);
  }

  /** The directory in which the session was started, if the agent tells its hooks. */
  public Optional<Path> startDirectory(Invocation invocation) {
    return Optional.ofNullable(profile.startVariable())
        .flatMap(invocation.environment()::get)
        .map(invocation::resolve);
  }

  /** The file in a project that registers the hook for one person. */
  public Path projectHookFile(Path root) {
    return profile.project().in(root).resolve(profile.project().hookFile());
  }

  /** The file in a project that registers the hook for a whole team. */
  public Path sharedHookFile(Path root) {
    return profile.project().in(root).resolve(profile.project().sharedHookFile());
  }

  /** The file that registers the hook for all of a user's projects. */
  public Path userHookFile(Environment environment) {
    return userDirectory(environment).resolve(profile.user().hookFile());
  }

  /** Where the agent keeps a user's settings. */
  public Path userDirectory(Environment environment) {
    AgentProfile.UserVariable variable = profile.userVariable();
    return environment
        .get(variable.name())
        .map(Path::of)
        .map(
            moved ->
                (moved.isAbsolute() ? moved : environment.home().resolve(moved))
                    .resolve(variable.below()))
        .orElseGet(() -> profile.user().in(environment.home()));
  }

  /** Whether it loads a plugin of IronLint's, having no hook commands. */
  public boolean loadsPlugin() {
    return profile.format() == null;
  }

  /** The ids, for the help of the commands that take one. */
  public static final class Ids implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Arrays.stream(values()).map(Agent::id).iterator();
    }
  }
}
