package dev.ironlint.setup;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.Caches;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.setup.agents.Wiring;
import dev.ironlint.setup.commit.GitHook;
import dev.ironlint.setup.starter.Starter;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.InstallMark;
import dev.ironlint.trust.PolicyStatus;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Sets a project up, or takes the hooks out again: chooses, shows the plan, asks, and acts. */
public final class Init {
  /**
   * What the command line asks for.
   *
   * @param agents those that it names; none means the detected ones
   */
  public record Request(
      List<Agent> agents,
      boolean policy,
      boolean agentHooks,
      boolean gitHook,
      boolean uninstall,
      boolean yes,
      boolean dryRun) {}

  private final Request request;
  private final InstallSite site;
  private final Caches caches;
  private final Invocation invocation;
  private final Questions questions;
  private final boolean asks;

  public Init(Request request, InstallSite site, Caches caches) {
    this.request = request;
    this.site = site;
    this.caches = caches;
    invocation = site.invocation();
    questions = new Questions(invocation);
    asks = invocation.streams().inIsTerminal() && !request.yes() && !request.dryRun();
  }

  /** Reads agents' names, of which `all` stands for every one. */
  public static List<Agent> agentsNamed(List<String> names) {
    List<Agent> all = List.of(Agent.values());
    for (String name : names) {
      if (!name.equals("all") && Agent.withId(name).isEmpty()) {
        throw new Problem(
            "unknown agent `" + name + "`. Choose from: " + Questions.names(all) + ", all.");
      }
    }
    return all.stream()
        .filter(each -> names.contains("all") || names.contains(each.id()))
        .map(Agent::hookOwner)
        .distinct()
        .toList();
  }

  /** Returns whether every step that was asked for worked. */
  public boolean run() {
    List<Wiring> wirings = chosenAgents().stream().map(agent -> new Wiring(agent, site)).toList();
    List<PlanRow> steps = steps(wirings);
    Optional<Starter> starter = starter();
    if (request.uninstall() && request.agentHooks() && !site.global()) {
      pointToTheProjectAbove();
    }
    showPlan(starter, steps);
    if (request.dryRun()) {
      say("Dry run: nothing was changed.");
      return true;
    }
    if (asks && (starter.isPresent() || !steps.isEmpty()) && !questions.confirm("Proceed?")) {
      say("Nothing was changed.");
      return true;
    }
    boolean worked =
        starter
            .map(
                s ->
                    attempt(
                        "policy",
                        () ->
                            s.scaffold(this::say, question -> asks && questions.confirm(question))))
            .orElse(true);
    if (!request.uninstall() && !site.global()) {
      worked &= attempt("mark", () -> InstallMark.leave(site.root()));
    }
    if (steps.isEmpty()) {
      return worked;
    }
    if (!asks && !request.yes() && request.agents().isEmpty()) {
      say("No hook was changed, as there is no terminal to ask at. Add --yes or --harness NAME.");
      return worked && !request.gitHook();
    }
    Set<String> failed = new HashSet<>();
    for (PlanRow step : steps) {
      if (!attempt(step.label(), () -> say(step.take()))) {
        failed.add(step.label());
      }
    }
    if (!request.uninstall()) {
      worked &= attempt("launcher", () -> Launcher.leaveSignpost(invocation));
      advise(wirings.stream().filter(wiring -> !failed.contains(wiring.agent().id())).toList());
    }
    if (request.uninstall() && leavesNoHookInTheClone()) {
      InstallMark.remove(site.root());
    }
    return worked && failed.isEmpty();
  }

  private boolean leavesNoHookInTheClone() {
    return !site.global()
        && allWirings().noneMatch(wiring -> wiring.isMentioned() || wiring.isSharedApart())
        && GitHook.of(site)
            .filter(hook -> !hook.isWired() && !hook.servesMoreThan(site.root()))
            .isPresent();
  }

  private List<Agent> chosenAgents() {
    if (!request.agentHooks() || !request.agents().isEmpty()) {
      return request.agentHooks() ? request.agents() : List.of();
    }
    List<Agent> found =
        allWirings()
            .filter(
                wiring ->
                    wiring.isMentioned()
                        || wiring.isSharedApart()
                        || wiring.isDetected()
                        || (request.uninstall() && Files.exists(wiring.skill().file())))
            .map(Wiring::agent)
            .toList();
    if (found.isEmpty() && !asks) {
      say(
          "No agent was detected. Name one with --harness: "
              + Questions.names(List.of(Agent.values())));
    }
    return asks ? questions.agents(found) : found;
  }

  private List<PlanRow> steps(List<Wiring> wirings) {
    boolean removal = request.uninstall();
    boolean withClaude = wirings.stream().anyMatch(each -> each.agent() == Agent.CLAUDE_CODE);
    List<PlanRow> steps = new ArrayList<>();
    for (Wiring wiring : wirings) {
      steps.add(new PlanRow(wiring.agent().id(), wiring.hook(), removal));
      wiring
          .companion(removal)
          .ifPresent(
              other ->
                  steps.add(
                      new PlanRow(
                          wiring.agent().id() + " (" + RealPaths.name(other.file()) + ")",
                          other,
                          removal)));
      if (removal || !withClaude || !wiring.readsClaudeSkills()) {
        steps.add(new PlanRow(wiring.agent().id() + " skill", wiring.skill(), removal));
      }
    }
    gitHook(wirings).ifPresent(hook -> steps.add(new PlanRow("git-hook", hook, removal)));
    return steps;
  }

  private Optional<GitHook> gitHook(List<Wiring> wirings) {
    if (request.gitHook()) {
      return Optional.of(
          GitHook.of(site)
              .orElseThrow(
                  () -> new Problem("--git-hook needs a repository. Run `git init` first.")));
    }
    if (site.global() || !request.agentHooks() || !(asks || request.uninstall())) {
      return Optional.empty();
    }
    return GitHook.of(site)
        .filter(
            hook ->
                request.uninstall()
                    ? goesWith(wirings, hook)
                    : !hook.isWired() && questions.confirm("Check each commit too?"));
  }

  /** The git hook goes unasked only with all of a project's hooks, and if it serves no other. */
  private boolean goesWith(List<Wiring> chosen, GitHook hook) {
    boolean everything =
        allWirings()
            .filter(wiring -> wiring.isMentioned() || !request.agents().isEmpty())
            .allMatch(chosen::contains);
    if (!everything || hook.uninstall().effect() != Work.Effect.REMOVE) {
      return false;
    }
    boolean shared = hook.servesMoreThan(site.root());
    if (shared) {
      say(
          "The git hook stays, as it serves more than this project. To take it out, add --git-hook.");
    }
    return !shared;
  }

  private Stream<Wiring> allWirings() {
    return Agent.withOwnHooks().stream().map(agent -> new Wiring(agent, site));
  }

  private Optional<Starter> starter() {
    Path file = site.root().resolve(Policy.FILE_NAME);
    if (!request.policy()) {
      return Optional.empty();
    }
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      say("config: " + file + " already present (skipped)");
      if (caches.policies().statusOf(file, invocation) instanceof PolicyStatus.Unusable unusable) {
        invocation.out().println(Printable.block(unusable.reason()));
      }
      return Optional.empty();
    }
    return Optional.of(new Starter(site.root(), invocation, caches));
  }

  private void pointToTheProjectAbove() {
    caches
        .policies()
        .governing(site.root(), invocation)
        .map(status -> RealPaths.parent(status.file()))
        .filter(root -> !root.equals(site.root()))
        .ifPresent(
            root -> say("This is a subdirectory of " + root + ", whose hooks stay. Run it there."));
  }

  private void showPlan(Optional<Starter> starter, List<PlanRow> steps) {
    if (starter.isPresent() || !steps.isEmpty()) {
      say("Plan:");
    }
    starter.ifPresent(
        each -> {
          say("  write a starter policy: " + site.root().resolve(Policy.FILE_NAME));
          each.linters().forEach(linter -> say("  try " + linter + ", and add it if it runs"));
        });
    steps.forEach(step -> say("  " + step.planned()));
  }

  private void advise(List<Wiring> wirings) {
    say("Left for you:");
    Launcher.pathTrouble(invocation).ifPresent(trouble -> say("  " + trouble));
    for (Wiring wiring : wirings) {
      wiring.whyIgnored(site.hookFile(wiring.agent())).ifPresent(why -> say("  " + why));
      wiring.personsStep().ifPresent(step -> say("  " + wiring.agent().title() + ": " + step));
    }
    if (!request.gitHook() && !asks && Repository.around(site.root()).isPresent()) {
      say("  To check each commit too, run `ironlint init --git-hook`.");
    }
    if (site.shared()) {
      say(
          "  Commit the policy and these files. Each teammate who has IronLint runs `ironlint trust`.");
    }
    say("  Run `ironlint doctor` to prove the gate.");
  }

  private boolean attempt(String label, Runnable action) {
    try {
      action.run();
      return true;
    } catch (Problem problem) {
      say(label + " failed: " + Problem.describe(problem));
      return false;
    }
  }

  private void say(String line) {
    invocation.out().println(Printable.line(line));
  }
}
