package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.Approval;
import dev.ironlint.trust.FollowedRef;
import dev.ironlint.trust.InstallMark;
import dev.ironlint.trust.Policies;
import dev.ironlint.trust.PolicyStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Approve the policy and its scripts as they are now, and show what changed.")
final class TrustCommand implements Subcommand {
  private static final int SHOWN_DIGITS = 16;

  @Mixin private final ConfigOption config = new ConfigOption();

  @Option(
      names = "--follow",
      paramLabel = "REF",
      description = "Approve whatever policy this remote-tracking ref holds, now and later.")
  private @Nullable String follow;

  @Override
  public int run(Invocation invocation, Caches caches) {
    Policies policies = caches.policies();
    Path file = config.find(invocation);
    Approval approval =
        follow == null
            ? policies.approve(file, invocation)
            : policies.follow(file, follow, invocation);
    approval.backup().ifPresent(backup -> reportBackup(backup, invocation));
    InstallMark.leave(approval.policy().root());
    List<String> lines = new ArrayList<>();
    lines.add("trusted: " + approval.policy().file());
    lines.add("  config sha256: " + approval.fingerprint().substring(0, SHOWN_DIGITS));
    lines.add("  checks: " + approval.policy().checks().size());
    lines.addAll(matches(approval.policy(), invocation));
    lines.add("  scripts: " + approval.scripts().size());
    approval.scripts().forEach(script -> lines.add("    - " + shortened(script)));
    lines.add("  scope: " + (approval.coversWorktrees() ? "linked worktrees" : "this config path"));
    Repository.around(approval.policy().root())
        .flatMap(repository -> FollowedRef.of(repository, invocation))
        .ifPresent(followed -> lines.add("  follows: " + followed.shortName()));
    approval
        .changes()
        .ifPresent(
            diff -> {
              lines.add("  since the last approval:" + (diff.isEmpty() ? " no change" : ""));
              diff.forEach(line -> lines.add("    " + line.replace("\t", "    ")));
            });
    lines.forEach(line -> invocation.out().println(Printable.line(line)));
    if (follow != null
        && policies.statusOf(file, invocation) instanceof PolicyStatus.Unusable here) {
      invocation
          .err()
          .println(
              Printable.line(
                  "warning: the policy in this checkout is not that one. " + here.reason()));
    }
    return Exit.OK;
  }

  static void reportBackup(Path backup, Invocation invocation) {
    invocation
        .err()
        .println(
            Printable.line("warning: the approval file was corrupt. A backup is in " + backup));
  }

  private static String shortened(String script) {
    return script.startsWith(Policy.SCRIPTS + "/")
        ? script.substring(Policy.SCRIPTS.length() + 1)
        : script;
  }

  private static List<String> matches(Policy policy, Invocation invocation) {
    List<String> files;
    try {
      files = policy.checks().isEmpty() ? List.of() : ProjectFiles.below(policy.root(), invocation);
    } catch (Problem unlisted) {
      // The approval is recorded, so this must not fail the command.
      return List.of("    the files could not be counted: " + Problem.describe(unlisted));
    }
    return policy.checks().stream()
        .map(
            check ->
                "    "
                    + check.id()
                    + ": "
                    + counted(files.stream().filter(check.scope()::covers).count()))
        .toList();
  }

  private static String counted(long files) {
    return files == 1 ? "1 file" : files + " files" + (files == 0 ? " (is the glob right?)" : "");
  }
}
