package dev.ironlint.guard.verdicts;

import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Guard;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.verdicts.tasks.Workflows;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Guards;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;

/**
 * The half of the test guard that judges the files which decide a verdict: runners' configs, tasks,
 * CI and git hooks.
 */
public record VerdictGuard(Policy policy) implements Guard {
  @Override
  public String id() {
    return "tests";
  }

  @Override
  public boolean watches(Path file) {
    return isOn() && VerdictFiles.isConfig(name(file)) && !file.endsWith("package.json");
  }

  @Override
  public boolean reads(Path file, Bytes content) {
    String path = name(file);
    return isOn()
        && (isNamedByPolicy(path)
            || (!VerdictFiles.isPlainSource(path)
                && (VerdictFiles.isConfig(path)
                    || VerdictFiles.isTaskFile(path, content)
                    || VerdictFiles.mayBeImported(path)
                    || VerdictFiles.isManifest(path))));
  }

  @Override
  public boolean pinsOnAnyFile() {
    return true;
  }

  @Override
  public List<Objection> review(ChangeSet changes) {
    if (!isOn()
        || changes.changes().stream()
            .map(change -> name(change.path()))
            .allMatch(path -> VerdictFiles.isPlainSource(path) && !isNamedByPolicy(path))) {
      return List.of();
    }
    ReviewedChange evidence = new ReviewedChange(changes);
    try {
      review(evidence);
    } catch (BrokenConfig | StackOverflowError pastALimit) {
      evidence.changed.keySet().stream()
          .filter(path -> !VerdictFiles.isPlainSource(path))
          .forEach(
              path ->
                  evidence.raise(
                      path,
                      "unread",
                      Answer.LIST,
                      "changed, and is too large or too intricate to read"));
    }
    return evidence.objections();
  }

  private void review(ReviewedChange evidence) {
    SettingMoves moves = new SettingMoves(evidence);
    ConfigReview configs = new ConfigReview(evidence, moves);
    List<CommandReview> commands =
        EntryPoints.of(evidence, PolicyInputs.commands(policy)).stream()
            .map(entry -> new CommandReview(evidence, moves, entry))
            .toList();
    configs.run();
    commands.forEach(CommandReview::run);
    new PolicyInputs(policy, evidence).review();
    for (String path : evidence.changed.keySet()) {
      if (Workflows.isWorkflow(path)) {
        WorkflowShape.review(path, evidence);
      } else if (VerdictFiles.isUnread(path) && evidence.before.has(path)) {
        evidence.raise(path, "unread", Answer.LIST, "changed, and files of this kind are not read");
      }
    }
  }

  private boolean isOn() {
    return policy.guards().tests() != Guards.Tests.ALLOW;
  }

  private boolean isNamedByPolicy(String path) {
    return PolicyInputs.commands(policy).stream().anyMatch(command -> command.contains(path));
  }

  private String name(Path file) {
    return RealPaths.relative(policy.root(), file);
  }
}
