package dev.ironlint.check;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.DisableDirective;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What the occasion adds to a policy's checks.
 *
 * @param root where the checks run: the policy's root, or a scratch copy of it
 * @param midWork whether findings that a check defers may stand
 * @param variables more of the checks' environment
 * @param unapproved files in which only the baseline's disable directives count
 * @param earlierChanges the files that the agent has changed so far
 */
public record Conditions(
    Path root,
    boolean midWork,
    boolean oxlintGuard,
    Map<String, String> variables,
    Set<Path> unapproved,
    Supplier<List<ChangedFile>> earlierChanges) {

  public Conditions(
      Path root,
      boolean midWork,
      boolean oxlintGuard,
      Map<String, String> variables,
      Set<Path> unapproved) {
    this(root, midWork, oxlintGuard, variables, unapproved, List::of);
  }

  public Conditions after(Supplier<List<ChangedFile>> changes) {
    return new Conditions(root, midWork, oxlintGuard, variables, unapproved, changes);
  }

  /** Nothing is deferred, and every directive counts. */
  public static Conditions plain(Path root) {
    return new Conditions(root, false, false, Map.of(), Set.of());
  }

  boolean disables(Check check, ChangedFile subject, Bytes content) {
    return !oxlintGuard
        && DisableDirective.idsIn(content).contains(check.id())
        && (!unapproved.contains(subject.path())
            || DisableDirective.idsIn(subject.baseline().bytes()).contains(check.id()));
  }
}
