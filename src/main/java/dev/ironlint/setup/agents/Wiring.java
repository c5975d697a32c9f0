package dev.ironlint.setup.agents;

import dev.ironlint.agent.Agent;
import dev.ironlint.git.Repository;
import dev.ironlint.guard.self.switches.ProtectedFile;
import dev.ironlint.guard.self.switches.Registration;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.setup.InstallSite;
import dev.ironlint.setup.Installable;
import dev.ironlint.setup.Work;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What `init` installs for one agent at one site. */
public record Wiring(Agent agent, InstallSite site) {
  /** Whether the agent has been used on this machine. */
  public boolean isDetected() {
    Environment environment = site.environment();
    return Files.isDirectory(agent.userDirectory(environment))
        || (agent == Agent.PI && Files.isDirectory(environment.home().resolve(".pi")))
        || (agent == Agent.OPENCODE && Files.isDirectory(site.root().resolve(".opencode")));
  }

  /** Whether the hook file mentions IronLint, which holds for one that no longer parses too. */
  public boolean isMentioned() {
    return Disk.read(site.hookFile(agent)).filter(b -> b.latin1().contains("ironlint")).isPresent();
  }

  public boolean usesPlugin() {
    return agent == Agent.PI || agent == Agent.OPENCODE;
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
    return switch (agent) {
      case CLAUDE_CODE, CODEX, COPILOT -> whyNotLoaded(file);
      case PI -> {
        Path settings = RealPaths.parent(file).resolveSibling("settings.json");
        yield Registration.onDisk(ProtectedFile.PI_SETTINGS, settings)
            .whyOff()
            .map(why -> mend(settings, why));
      }
      case OPENCODE, GEMINI -> Optional.empty();
    };
  }

  private static String mend(Path file, String why) {
    return "In " + file + ", " + why + ". Mend that.";
  }

  private Optional<String> whyNotLoaded(Path file) {
    Bytes content = Disk.read(file).orElse(Bytes.EMPTY);
    String ignores = agent.title() + " ignores all of " + file + " while it has ";
    if (agent == Agent.CODEX && !content.text().equals(content.textWithoutBom())) {
      return Optional.of(ignores + "a byte-order mark. Save it without one.");
    }
    try {
      return Registration.whyClaudeDrops(JsonReader.parse(content).get("hooks"))
          .filter(_ -> agent == Agent.CLAUDE_CODE)
          .map(why -> mend(file, why));
    } catch (JsonSyntaxException notStrict) {
      return Optional.of(ignores + "comments or trailing commas. Take them out.");
    }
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
    return agent == Agent.OPENCODE || (agent == Agent.COPILOT && !site.global());
  }

  /** The step that only the person can take before the hook runs. */
  public Optional<String> personsStep() {
    boolean project = !site.global();
    Optional<Repository> repository = Repository.around(site.root()).filter(_ -> project);
    String step =
        switch (agent) {
          case CLAUDE_CODE, OPENCODE -> "Restart it if it is running.";
          case CODEX ->
              repository.filter(Repository::isLinked).isPresent()
                  ? "In a linked worktree it reads the main checkout's hooks. Run init there too."
                  : "Start it, trust the project, and approve the hooks in its review (/hooks)."
                      + " Until then it skips them without a word.";
          case PI ->
              project
                  ? "Trust the project when it asks, and start it in this directory."
                      + " Otherwise it skips the extension; --global has neither limit."
                  : "";
          case GEMINI ->
              project
                  ? "Trust the folder when it asks, and start it in this directory."
                      + " Otherwise it skips the hooks; --global has neither limit."
                  : "";
          case COPILOT ->
              repository.filter(r -> !r.top().equals(site.root())).isPresent()
                  ? "It reads hooks only at the repository's top. Run init there, or with --global."
                  : project
                      ? "Trust the folder when it asks. Until then `copilot -p` skips the hooks."
                      : "";
        };
    return Optional.of(step).filter(text -> !text.isEmpty());
  }

  private String plugin() {
    return site.global()
        ? PluginSource.calling(agent, site.invocation().program())
        : PluginSource.searching(agent);
  }
}
