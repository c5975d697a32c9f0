package dev.ironlint.gate;

import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Printable;
import java.nio.file.Files;
import java.nio.file.Path;

/** The one place that decides whether an agent may go on. */
public final class Gate {
  private final HookContext hearing;

  private Gate(HookContext hearing) {
    this.hearing = hearing;
  }

  public static Decision decide(
      AgentEvent event, PolicyLookup rulebook, Caches caches, Invocation invocation) {
    return decide(new HookContext(event, rulebook, caches, invocation, null));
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
                new HookContext(
                    event, PolicyLookup.ofProjects(caches, invocation), caches, invocation, why))
            : Decision.silence();
    return decision.objects() || !decision.forPerson().isEmpty()
        ? decision
        : couldNotCheck(false, why, invocation.environment());
  }

  private static Decision decide(HookContext hearing) {
    try {
      return new Gate(hearing).decide();
    } finally {
      hearing.ledger.flush();
    }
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
    return isEdit && failsClosed(environment)
        ? new Decision.Refuse(message, message)
        : new Decision.Pass("", message);
  }

  static boolean failsClosed(Environment environment) {
    return environment.get("IRONLINT_FAIL_CLOSED_ON_INTERNAL").filter("1"::equals).isPresent();
  }

  private Decision decide() {
    boolean guardOnly = hearing.isOxlintGuard();
    return switch (hearing.event.moment()) {
      case Moment.Before(ToolCall call) -> {
        new BeforeCall(hearing, call).judge();
        noteCall();
        yield hearing.answer.decision(guardOnly ? AgentMessages.Frame.GUARD_VETO : refusalFrame());
      }
      case Moment.After(ToolCall call) -> {
        new AfterCall(hearing, call).judge();
        yield hearing.answer.decision(guardOnly ? oxlintGuardFrame() : AgentMessages.Frame.LANDED);
      }
      case Moment.Stop _ when !guardOnly -> {
        if (Files.isDirectory(hearing.ledger.directory())) {
          new TurnEnd(hearing).judge();
        }
        noteCall();
        yield hearing.answer.decision(AgentMessages.Frame.HELD);
      }
      case Moment.SettingsChanged(Path file)
          when !guardOnly && hearing.governingSession().isPresent() ->
          SelfProtection.disablesHooks(file)
              .map(why -> "IronLint kept this session on its earlier settings: " + why)
              .<Decision>map(message -> new Decision.Refuse(message, message))
              .orElse(Decision.silence());
      default -> Decision.silence();
    };
  }

  /** Where trying again cannot help, the agent is not told to. */
  private AgentMessages.Frame refusalFrame() {
    return hearing.answer.complaints().stream()
            .map(Complaint::source)
            .allMatch(
                source -> source.equals(SelfProtection.NAME) || source.equals(UnusablePolicy.NAME))
        ? AgentMessages.Frame.OFF_LIMITS
        : AgentMessages.Frame.REFUSED;
  }

  private AgentMessages.Frame oxlintGuardFrame() {
    return hearing.answer.complaints().stream()
            .anyMatch(each -> each.message().startsWith(Ruling.REQUIRED))
        ? AgentMessages.Frame.GUARD_SETUP
        : AgentMessages.Frame.GUARD_FINDINGS;
  }

  private void noteCall() {
    if (!hearing.isOxlintGuard() && !hearing.event.isProbe()) {
      hearing
          .governingSession()
          .ifPresent(
              standing ->
                  Activity.noteCall(
                      RealPaths.parent(standing.file()),
                      hearing.event.agent(),
                      hearing.invocation.environment()));
    }
  }
}
