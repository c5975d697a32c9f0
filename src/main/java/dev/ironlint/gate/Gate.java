package dev.ironlint.gate;

import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.gate.message.Notices;
import dev.ironlint.gate.pipeline.OxlintGuardPolicy;
import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.gate.pipeline.ProjectPolicies;
import dev.ironlint.gate.state.Baselines;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Profile;
import dev.ironlint.text.Printable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one place that decides whether an agent may go on. It hands each moment to its entry point.
 */
public final class Gate {
  private Gate() {}

  /** Under the projects' own policies. */
  public static Decision decide(AgentEvent event, Caches caches, Invocation invocation) {
    return decide(
        event,
        Profile.PROJECT,
        new ProjectPolicies(caches.policies(), invocation),
        caches,
        invocation,
        null);
  }

  /** Under the built-in policy that is oxlint-guard. */
  public static Decision decideAsOxlintGuard(
      AgentEvent event, Caches caches, Invocation invocation) {
    return decide(
        event,
        OxlintGuardPolicy.PROFILE,
        new OxlintGuardPolicy(invocation, event.agent().startDirectory(invocation)),
        caches,
        invocation,
        null);
  }

  /**
   * The decision on a call whose server was lost. What has yet to happen still meets the guards,
   * and its checks count as unable to run. After that, the server may have used up the records.
   */
  public static Decision decideAfterLoss(
      AgentEvent event, String why, Caches caches, Invocation invocation) {
    Decision decision =
        event.moment() instanceof Moment.Before
            ? decide(
                event,
                Profile.PROJECT,
                new ProjectPolicies(caches.policies(), invocation),
                caches,
                invocation,
                why)
            : Decision.silence();
    return decision.objects() || !decision.forPerson().isEmpty()
        ? decision
        : couldNotCheck(false, why, invocation.environment());
  }

  /** The decision when IronLint itself could not do its work. */
  public static Decision couldNotCheck(Moment moment, String why, Environment environment) {
    boolean isEdit =
        moment instanceof Moment.Before(ToolCall call)
            && call.action() instanceof ToolCall.EditFiles;
    return couldNotCheck(isEdit, why, environment);
  }

  /** The same for a call whose payload is not known. */
  public static Decision couldNotCheck(boolean isEdit, String why, Environment environment) {
    String message = "IronLint could not check this: " + Printable.block(why);
    return isEdit && HookContext.failsClosed(environment)
        ? new Decision.Refuse(message, message)
        : new Decision.Pass("", message);
  }

  private static Decision decide(
      AgentEvent event,
      Profile profile,
      PolicyLookup policies,
      Caches caches,
      Invocation invocation,
      @Nullable String outage) {
    TurnState turn = TurnState.of(event, profile, invocation.environment());
    HookContext context =
        new HookContext(
            event,
            profile,
            policies,
            Baselines.of(turn, profile, policies, invocation),
            caches,
            invocation,
            outage);
    Decision decision;
    try {
      decision = decide(context);
    } finally {
      turn.flush();
    }
    return turn.troubles().isEmpty()
        ? decision
        : decision.alsoTelling(Notices.stateTrouble(turn.troubles().getFirst()).text());
  }

  private static Decision decide(HookContext context) {
    boolean keepsDebts = context.profile().keepsDebts();
    return switch (context.event().moment()) {
      case Moment.Before(ToolCall call) -> noted(context, new BeforeCall(context, call).judge());
      case Moment.After(ToolCall call) -> new AfterCall(context, call).judge();
      case Moment.Stop(Set<String> running) when keepsDebts ->
          noted(
              context,
              Files.isDirectory(context.turn().directory())
                  ? new TurnEnd(context, running).judge()
                  : Decision.silence());
      case Moment.SessionStart _, Moment.Prompt _ when keepsDebts -> new TurnStart(context).begin();
      case Moment.SessionEnd _ when keepsDebts -> new TurnStart(context).endSession();
      case Moment.SettingsChanged(Path file)
          when keepsDebts && context.sessionPolicy().isPresent() ->
          SelfProtection.disablesHooks(file)
              .map(why -> "IronLint kept this session on its earlier settings: " + why)
              .<Decision>map(message -> new Decision.Refuse(message, message))
              .orElse(Decision.silence());
      default -> Decision.silence();
    };
  }

  /** Notes for `doctor` that the agent's hook has really run. */
  private static Decision noted(HookContext context, Decision decision) {
    if (context.profile().keepsDebts() && !context.event().isProbe()) {
      context
          .sessionPolicy()
          .ifPresent(
              status ->
                  Activity.noteCall(
                      RealPaths.parent(status.file()),
                      context.event().agent(),
                      context.invocation().environment()));
    }
    return decision;
  }
}
