package dev.ironlint.setup.agents;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.Quirk;
import dev.ironlint.git.Repository;
import dev.ironlint.guard.self.switches.LoadedSettings;
import dev.ironlint.os.Disk;
import dev.ironlint.setup.InstallSite;
import dev.ironlint.setup.Installable;
import dev.ironlint.setup.Work;
import dev.ironlint.text.Resources;
import java.nio.file.Path;
import java.util.Optional;

/** What `init` installs for one agent at one site. */
public record Wiring(Agent agent, InstallSite site) {
  /** Whether the agent has been used on this machine. */
  public boolean isDetected() {
    return agent.profile().isInUse(site.root(), site.environment());
  }

  /** Whether the hook file mentions IronLint, which holds for one that no longer parses too. */
  public boolean isMentioned() {
    return Disk.read(site.hookFile(agent)).filter(b -> b.latin1().contains("ironlint")).isPresent();
  }

  public boolean usesPlugin() {
    return agent.profile().hookFormat().isEmpty();
  }

  public Installable hook() {
    return usesPlugin()
        ? new OwnFile(agent, site, site.hookFile(agent), this::plugin)
        : new HookSettings(agent, site);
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
    return agent.profile().readsClaudeSkills(!site.global());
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
    return Optional.of(agent.profile().personsStep(project)).filter(text -> !text.isEmpty());
  }

  private String plugin() {
    return site.global()
        ? PluginSource.calling(agent, site.invocation().program())
        : PluginSource.searching(agent);
  }
}
