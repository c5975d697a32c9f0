package dev.ironlint.setup.doctor;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.HookEvent;
import dev.ironlint.gate.Activity;
import dev.ironlint.guard.self.switches.LoadedSettings;
import dev.ironlint.os.Invocation;
import dev.ironlint.setup.InstallSite;
import dev.ironlint.setup.agents.Wiring;
import dev.ironlint.setup.settings.MarkedLines;
import dev.ironlint.setup.settings.Unshared;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Whether one agent is gated in a project, by any of the ways to register a hook.
 *
 * @param trusted whether the project has a trusted policy, without which nothing can be proven
 */
record AgentRow(Agent agent, Path root, boolean trusted, Invocation invocation) {
  private static final String PLUGIN_REMEDY =
      "Install IronLint under ~/.local or on PATH, and update the plugin.";

  /** Empty for an agent that is neither in use nor registered. */
  Optional<Row> row() {
    try {
      return examine();
    } catch (Problem problem) {
      String remedy = "Mend the file, then run `" + wiring(false).site().initCommand(agent) + "`.";
      return Optional.of(Row.fail(agent.id(), Problem.describe(problem), remedy));
    }
  }

  private Optional<Row> examine() {
    Wiring project = wiring(false);
    List<RegisteredHook> registrations = new ArrayList<>();
    RegisteredHook.at(project).ifPresent(registrations::add);
    RegisteredHook.at(wiring(true)).ifPresent(registrations::add);
    LoadedSettings settings = new LoadedSettings(agent, root, invocation.environment());
    Optional<Row> consent = settings.bySetting().map(this::turnedOff);
    List<Path> managed =
        settings.managed().stream().filter(file -> !file.toString().endsWith(".toml")).toList();
    add(registrations, "managed", managed, "Ask your administrator to correct the entry.");
    Path shared = agent.sharedHookFile(root);
    if (!shared.equals(agent.projectHookFile(root))) {
      String init = project.site().forTeam().initCommand(agent);
      add(
          registrations,
          "project",
          List.of(shared),
          "Correct the entry in " + shared + ", or run `" + init + "`.");
    }
    settings
        .pluginHookFiles()
        .forEach(
            (plugin, file) -> {
              if (plugin.startsWith("ironlint@")) {
                add(registrations, "plugin", List.of(file), PLUGIN_REMEDY);
              }
            });
    if (agent == Agent.CODEX && (project.isDetected() || !registrations.isEmpty())) {
      CodexHooks codex = new CodexHooks(root, invocation);
      add(registrations, "plugin", codex.pluginFiles(), PLUGIN_REMEDY);
      consent = consent.or(() -> Optional.of(codex.trust()));
    }
    Optional<Row> proof = registrations.stream().map(this::prove).reduce(Row::and);
    if (proof.isEmpty()) {
      String remedy = "Run `" + project.site().initCommand(agent) + "`.";
      return Optional.of(Row.warn(agent.id(), "in use on this machine, but not registered", remedy))
          .filter(_ -> project.isDetected());
    }
    return Optional.of(consent.map(proof.get()::and).orElse(proof.get()).and(lastCall()));
  }

  private Row turnedOff(LoadedSettings.Cause cause) {
    return Row.fail(
        agent.id(),
        cause.setting() + " in " + cause.file() + " turns the hooks off",
        (cause.isManaged()
                ? "Ask your administrator to register IronLint there, or to remove `"
                : "Remove `")
            + cause.setting()
            + "` from "
            + cause.file()
            + ".");
  }

  private void add(List<RegisteredHook> found, String scope, List<Path> files, String remedy) {
    files.stream()
        .filter(file -> MarkedLines.read(file).contains("ironlint"))
        .filter(file -> found.stream().noneMatch(known -> known.file().equals(file)))
        .forEach(
            file -> RegisteredHook.inSettings(agent, scope, file, remedy).ifPresent(found::add));
  }

  private Row prove(RegisteredHook hook) {
    String name = agent.id();
    String subject = "the " + hook.scope() + " hook ";
    Optional<String> ignored = wiring(false).whyIgnored(hook.file());
    if (ignored.isPresent()) {
      return Row.fail(name, subject + "is never loaded", ignored.get());
    }
    if (!hook.missedTools().isEmpty()) {
      return Row.fail(
          name,
          subject + "does not match " + String.join(" or ", hook.missedTools()),
          hook.remedy());
    }
    Row outdated = Row.warn(name, hook.file() + " is outdated or modified", hook.remedy());
    if (hook.commands().isEmpty()) {
      return outdated;
    }
    if (!trusted) {
      return Row.warn(
          name, subject + "is registered, but not tried", "First get the policy trusted.");
    }
    if (isStrangers(hook)) {
      String detail =
          hook.file() + " came with the repository and is not as init writes it, so it was not run";
      return Row.warn(name, detail, hook.remedy());
    }
    for (List<String> command : hook.commands()) {
      Optional<String> failure = new Probe(agent, root, invocation).failure(command);
      if (failure.isPresent()) {
        String detail = subject + "did not refuse a planted violation (" + failure.get() + ")";
        return Row.fail(name, detail, hook.remedy());
      }
    }
    Row proven = Row.pass(name, subject + "refused a planted violation");
    return Stream.of(
            Optional.of(proven),
            Optional.of(outdated).filter(_ -> !hook.current()),
            missedEvents(hook))
        .flatMap(Optional::stream)
        .reduce(Row::and)
        .orElseThrow();
  }

  private Optional<Row> missedEvents(RegisteredHook hook) {
    List<String> missed = new ArrayList<>(hook.missedEvents());
    String prompt = agent.profile().events().get(HookEvent.PROMPT);
    missed.remove(prompt);
    String lack =
        missed.isEmpty()
            ? "it has no "
                + prompt
                + " entry, so after an interrupt it cannot tell your work from the agent's"
            : "it has no "
                + String.join(" or ", missed)
                + " entry, so it misses what lands by other routes";
    return Optional.of(Row.warn(agent.id(), lack, hook.remedy()))
        .filter(_ -> !hook.missedEvents().isEmpty());
  }

  /** Approving a policy approves no command that a clone or a pull put into a settings file. */
  private boolean isStrangers(RegisteredHook hook) {
    Pattern plain = Pattern.compile("(exec )?ironlint hook " + agent.id());
    boolean asInitWrites =
        hook.file().equals(agent.projectHookFile(root))
            ? hook.current()
            : wiring(false).isSharedApart();
    return hook.scope().equals("project")
        && !asInitWrites
        && Unshared.isTracked(hook.file(), invocation)
        && !hook.commands().stream()
            .map(command -> String.join(" ", command).replaceFirst("^(ba)?sh -c ", ""))
            .allMatch(plain.asMatchPredicate());
  }

  private Row lastCall() {
    return Row.pass(
        agent.id(),
        Activity.lastCall(root, agent, invocation.environment())
            .map(time -> "last real call " + time.truncatedTo(ChronoUnit.SECONDS))
            .orElse("no real call yet"));
  }

  private Wiring wiring(boolean global) {
    return new Wiring(agent, new InstallSite(root, global, invocation));
  }
}
