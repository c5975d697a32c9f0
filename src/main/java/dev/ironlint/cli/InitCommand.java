package dev.ironlint.cli;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.Caches;
import dev.ironlint.os.Invocation;
import dev.ironlint.setup.Init;
import dev.ironlint.setup.InstallSite;
import dev.ironlint.text.Problem;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write a starter policy and register the hooks with your agents.")
final class InitCommand implements Subcommand {
  @Mixin private DirectoryOption directory = new DirectoryOption();

  @Option(
      names = "--harness",
      paramLabel = "AGENT",
      split = ",",
      completionCandidates = Agent.Ids.class,
      description = "${COMPLETION-CANDIDATES} or all. Default: those detected.")
  private List<String> harnesses = new ArrayList<>();

  @Option(names = "--global", description = "Register the hooks for all of your projects.")
  private boolean global;

  @Option(names = "--shared", description = "Write the hook files that a team commits.")
  private boolean shared;

  @Option(
      names = {"--yes", "-y"},
      description = "Do not ask.")
  private boolean yes;

  @Option(names = "--no-hook", description = "Leave the agents alone.")
  private boolean noHook;

  @Option(names = "--hook-only", description = "Write no policy.")
  private boolean hookOnly;

  @Option(names = "--git-hook", description = "Also check each commit.")
  private boolean gitHook;

  @Option(names = "--uninstall", description = "Take the hooks and skills out. The policy stays.")
  private boolean uninstall;

  @Option(names = "--dry-run", description = "Show the plan and change nothing.")
  private boolean dryRun;

  @Override
  public int run(Invocation invocation, Caches caches) {
    if (noHook && hookOnly) {
      throw new Problem("--no-hook and --hook-only exclude each other. Give one of them.");
    }
    if (shared && global) {
      throw new Problem("--shared and --global exclude each other. Give one of them.");
    }
    boolean onlyGitHookGoes = uninstall && gitHook && harnesses.isEmpty();
    var request =
        new Init.Request(
            Init.agentsNamed(harnesses),
            /* policy= */ !hookOnly && !uninstall,
            /* agentHooks= */ !noHook && !onlyGitHookGoes,
            gitHook,
            uninstall,
            yes,
            dryRun);
    InstallSite site = new InstallSite(directory.find(invocation), global, shared, invocation);
    return new Init(request, site, caches).run() ? Exit.OK : Exit.SETUP_FAILED;
  }
}
