package dev.ironlint.gate;

import dev.ironlint.check.CheckRunner;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.message.AgentMessages;
import dev.ironlint.gate.pipeline.CheckPlan;
import dev.ironlint.gate.pipeline.Pipeline;
import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.gate.pipeline.Stage;
import dev.ironlint.gate.state.Baselines;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.tree.CommandWatcher;
import dev.ironlint.gate.tree.WatchedTrees;
import dev.ironlint.log.LogEntry;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Profile;
import dev.ironlint.trust.PolicyStatus;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One hook call: whom it is for, and the rules and records that apply. Only the entry points get
 * it.
 *
 * @param outage why no check can run, if that is so
 */
record HookContext(
    AgentEvent event,
    Profile profile,
    PolicyLookup policies,
    Baselines baselines,
    Caches caches,
    Invocation invocation,
    @Nullable String outage) {
  TurnState turn() {
    return baselines.turn();
  }

  /** The same call, as one of the session's other authors. */
  HookContext as(TurnState author) {
    return new HookContext(
        event,
        profile,
        policies,
        Baselines.of(author, profile, policies, invocation),
        caches,
        invocation,
        outage);
  }

  /** The policy of the place where the agent works, or else where it was started. */
  Optional<PolicyStatus> sessionPolicy() {
    return policies
        .governing(event.directory())
        .or(() -> event.agent().startDirectory(invocation).flatMap(policies::governing));
  }

  static boolean failsClosed(Environment environment) {
    return environment.get("IRONLINT_FAIL_CLOSED_ON_INTERNAL").filter("1"::equals).isPresent();
  }

  Pipeline pipeline(PolicyLookup lookup) {
    return new Pipeline(
        lookup, CheckPlan.USUAL, caches.linters(), CheckRunner.Progress.NONE, outage, invocation);
  }

  CommandWatcher watcher() {
    WatchedTrees trees =
        new WatchedTrees(
            event.directory(),
            sessionPolicy(),
            policies,
            caches.policies(),
            turn().folder(),
            invocation);
    return new CommandWatcher(trees, baselines, caches.outlines());
  }

  HookSettingsWatch settings() {
    return new HookSettingsWatch(turn().folder(), caches.policies(), invocation);
  }

  Debts debts() {
    boolean real = !event.isProbe();
    LogEntry.Actor actor =
        real && profile.keepsDebts()
            ? new LogEntry.Actor(event.agent().id(), event.session())
            : null;
    return new Debts(baselines, actor, real, policies, sessionPolicy(), invocation.environment());
  }

  AgentMessages messages(Stage stage) {
    Path home =
        sessionPolicy()
            .map(status -> RealPaths.parent(status.file()))
            .orElse(RealPaths.of(event.directory()));
    return new AgentMessages(
        stage, profile, home, profile.keepsDebts() && failsClosed(invocation.environment()));
  }
}
