package dev.ironlint.cli;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.Caches;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Answer one of an agent's hook events, read from stdin. Agents call this.")
final class HookCommand implements Subcommand {
  private static final String OXLINT_GUARD = "oxlint-guard";

  @Parameters(
      paramLabel = "AGENT",
      completionCandidates = Agent.Ids.class,
      description = "One of ${COMPLETION-CANDIDATES}.")
  private String agent = "";

  @Option(
      names = "--policy",
      paramLabel = OXLINT_GUARD,
      description = "Use this built-in policy in place of .ironlint.yml.")
  private @Nullable String policy;

  /** Reads the two forms that agents call, which spares them picocli's start-up. */
  static Optional<HookCommand> inUsualForm(List<String> arguments) {
    boolean plain = arguments.size() == 2;
    if (!(plain || (arguments.size() == 4 && arguments.get(2).equals("--policy")))
        || !arguments.getFirst().equals("hook")
        || arguments.get(1).startsWith("-")) {
      return Optional.empty();
    }
    HookCommand command = new HookCommand();
    command.agent = arguments.get(1);
    command.policy = plain ? null : arguments.get(3);
    return Optional.of(command);
  }

  @Override
  public int run(Invocation invocation, Caches caches) {
    return call(invocation, caches).answer();
  }

  HookCall call(Invocation invocation, Caches caches) {
    if (policy != null && !policy.equals(OXLINT_GUARD)) {
      throw new Problem(
          "there is no built-in policy "
              + Printable.line(policy)
              + ". The only one is "
              + OXLINT_GUARD
              + ".");
    }
    return new HookCall(
        Agent.withId(agent).orElseThrow(this::unknownAgent), policy != null, invocation, caches);
  }

  private Problem unknownAgent() {
    String known = Arrays.stream(Agent.values()).map(Agent::id).collect(Collectors.joining(", "));
    return new Problem("unknown agent " + Printable.line(agent) + ". Name one of: " + known + ".");
  }
}
