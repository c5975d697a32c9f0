package dev.ironlint.setup.doctor;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.Caches;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.setup.InstallSite;
import dev.ironlint.setup.Launcher;
import dev.ironlint.text.Resources;
import dev.ironlint.trust.PolicyStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds out whether a project is really gated, and changes nothing in it. */
public final class Doctor {
  private Doctor() {}

  /** Examines the project that a directory lies in. */
  public static Diagnosis examine(Path directory, Invocation invocation, Caches caches) {
    Optional<PolicyStatus> status = caches.policies().governing(directory, invocation);
    Path file = status.map(PolicyStatus::file).orElse(directory.resolve(Policy.FILE_NAME));
    Path root = RealPaths.parent(file);
    boolean trusted = status.orElse(null) instanceof PolicyStatus.Trusted;

    List<Row> rows = new ArrayList<>();
    rows.add(Row.pass("binary", "ironlint " + Resources.version() + " at " + invocation.program()));
    rows.addAll(new PolicyRows(file, trusted, invocation, caches).all());
    rows.add(shell(invocation));
    rows.add(trust(status));
    List<Row> agents =
        Agent.withOwnHooks().stream()
            .flatMap(agent -> new AgentRow(agent, root, trusted, invocation).row().stream())
            .toList();
    rows.addAll(agents);
    rows.add(hooks(agents, new InstallSite(root, false, invocation)));
    GitHookRow.of(root, invocation).ifPresent(rows::add);
    rows.add(
        Launcher.pathTrouble(invocation)
            .map(
                trouble -> Row.warn("path", "typing `ironlint` does not run this install", trouble))
            .orElse(Row.pass("path", "`ironlint` on PATH is this install")));
    return new Diagnosis(rows);
  }

  private static Row shell(Invocation invocation) {
    return invocation
        .environment()
        .which("sh", invocation.directory())
        .map(sh -> Row.pass("shell", sh.toString()))
        .orElse(
            Row.fail(
                "shell",
                "no `sh` on PATH, so no command can be a check",
                "Put a POSIX shell on PATH. On Windows, use Git Bash."));
  }

  private static Row trust(Optional<PolicyStatus> status) {
    if (status.isEmpty()) {
      return Row.warn("trust", "there is no policy to trust", "Run `ironlint init`.");
    }
    return status.get() instanceof PolicyStatus.Unusable unusable
        ? Row.warn(
            "trust", "not trusted, so edits are refused", unusable.reason().replace('\n', ' '))
        : Row.pass("trust", "the policy is trusted");
  }

  private static Row hooks(List<Row> agents, InstallSite site) {
    List<String> gated =
        agents.stream().filter(row -> row.status() == Row.Status.PASS).map(Row::name).toList();
    return gated.isEmpty()
        ? Row.warn(
            "hooks",
            "no agent is proven to be gated",
            agents.isEmpty()
                ? "Run `" + site.initCommand("--harness NAME") + "`."
                : "Mend the rows above.")
        : Row.pass("hooks", "gated: " + String.join(", ", gated));
  }
}
