package dev.ironlint.setup.agents;

import dev.ironlint.agent.Ability;
import dev.ironlint.agent.Agent;
import dev.ironlint.agent.AgentProfile;
import dev.ironlint.agent.Quirk;
import dev.ironlint.agent.SettingsDirectory;
import dev.ironlint.git.Repository;
import dev.ironlint.guard.self.switches.LoadedSettings;
import dev.ironlint.os.Disk;
import dev.ironlint.setup.InstallSite;
import dev.ironlint.setup.Installable;
import dev.ironlint.setup.Work;
import dev.ironlint.text.Problem;
import dev.ironlint.text.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** What `init` installs for one agent at one site. */
public record Wiring(Agent agent, InstallSite site) {
  /** Whether the agent has been used on this machine. */
  public boolean isDetected() {
    // The agents that load a plugin may not have made their user's directory yet.
    SettingsDirectory own = agent.profile().project();
    return Files.isDirectory(agent.userDirectory(site.environment()))
        || (agent.loadsPlugin()
            && Stream.of(site.root(), site.environment().home())
                .map(own::in)
                .anyMatch(Files::isDirectory));
  }

  /** Whether the hook file mentions IronLint, which holds for one that no longer parses too. */
  public boolean isMentioned() {
    return Disk.read(site.hookFile(agent)).filter(b -> b.latin1().contains("ironlint")).isPresent();
  }

  public Installable hook() {
    return agent.loadsPlugin()
        ? new OwnFile(agent, site, site.hookFile(agent), this::plugin)
        : new HookSettings(agent, site, site.hookFile(agent));
  }

  /**
   * Whether the team has a hook file apart from the person's, just as `init --shared` writes it.
   */
  public boolean isSharedApart() {
    Wiring team = new Wiring(agent, site.forTeam());
    try {
      return hasTwoFiles() && team.isMentioned() && team.isCurrent();
    } catch (Problem unreadable) {
      return false;
    }
  }

  /** The project's other hook file, where it has to be changed along with this site's. */
  public Optional<Installable> companion(boolean removal) {
    Wiring person = new Wiring(agent, new InstallSite(site.root(), false, site.invocation()));
    if (site.shared() && hasTwoFiles() && person.isMentioned()) {
      return Optional.of(new HookSettings(agent, site, agent.projectHookFile(site.root())));
    }
    return removal && !site.shared() && isSharedApart()
        ? Optional.of(new Wiring(agent, site.forTeam()).hook())
        : Optional.empty();
  }

  private boolean hasTwoFiles() {
    return !site.global()
        && !agent.sharedHookFile(site.root()).equals(agent.projectHookFile(site.root()));
  }

  /** Whether the hook is just what this version would install. */
  public boolean isCurrent() {
    return hook().install().effect() == Work.Effect.PRESENT;
  }

  /** Why the agent would ignore the hooks in a file that looks right, and the remedy. */
  public Optional<String> whyIgnored(Path file) {
    return new LoadedSettings(agent, site.root(), site.environment()).whyIgnored(file);
  }

  public Installable skill() {
    return new OwnFile(
        agent,
        site,
        site.skillFile(agent),
        () -> Resources.read("plugins/ironlint/skills/ironlint-config/SKILL.md"));
  }

  /** Whether the agent also loads the skill that Claude Code gets at this site. */
  public boolean readsClaudeSkills() {
    return agent.has(
        site.global() ? Ability.READS_CLAUDE_USER_SKILLS : Ability.READS_CLAUDE_PROJECT_SKILLS);
  }

  /** The step that only the person can take before the hook runs. */
  public Optional<String> personsStep() {
    boolean project = !site.global();
    Optional<Repository> repository = Repository.around(site.root()).filter(_ -> project);
    if (agent.has(Quirk.HOOKS_FROM_MAIN_CHECKOUT)
        && repository.filter(Repository::isLinked).isPresent()) {
      return Optional.of(
          "In a linked worktree it reads the main checkout's hooks. Run init there too.");
    }
    if (agent.has(Quirk.HOOKS_ONLY_AT_TOP)
        && repository.filter(found -> !found.top().equals(site.root())).isPresent()) {
      return Optional.of(
          "It reads hooks only at the repository's top. Run init there, or with --global.");
    }
    if (site.shared() && hasTwoFiles()) {
      return Optional.of(
          "Start it in this directory. To be gated below it too, run init without --shared as well.");
    }
    AgentProfile.PersonsStep step = agent.profile().personsStep();
    return Optional.of(project ? step.forProject() : step.forUser())
        .filter(text -> !text.isEmpty());
  }

  private String plugin() {
    return site.global()
        ? PluginSource.calling(agent, site.invocation().program())
        : PluginSource.searching(agent);
  }
}
