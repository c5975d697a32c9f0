package dev.ironlint.trust;

import dev.ironlint.git.Git;
import dev.ironlint.git.Reflog;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Invocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Tells a policy that was removed from one that left with its directory or by a checkout. */
final class Disappearance {
  private Disappearance() {}

  /** Whether an approved policy, which is missing, ought to be there. */
  static boolean isSuspect(
      Project project, Approvals approvals, CacheInputs inputs, Invocation invocation) {
    Path root = project.root();
    if (!inputs.observe(root, Files::isDirectory)) {
      return false;
    }
    Optional<Checkout> approvedHere = approvals.givenIn(project).map(Version::checkout);
    boolean sameDirectory =
        inputs.observe(
            root, directory -> approvedHere.filter(here -> here.isIn(directory)).isPresent());
    if (project.repository().isEmpty()) {
      return sameDirectory;
    }
    Repository repository = project.repository().get();
    CommittedPolicies history = new CommittedPolicies(repository, inputs, invocation);
    boolean remade = approvedHere.isPresent() && !sameDirectory;
    boolean nested = !root.equals(repository.top());
    long start = remade && !nested ? 0 : approvedHere.map(Checkout::reflogBytes).orElse(0L);
    Reflog reflog = Reflog.since(Git.in(repository, invocation), start);
    if (remade && nested && reflog.hasOnlyOwnWork()) {
      // No checkout made this directory anew, so it was deleted whole.
      return false;
    }
    if (history.holds("HEAD", project.file())) {
      return true;
    }
    if (history.hasFailed()) {
      return sameDirectory;
    }
    if (reflog.reachesBack() && !history.holds("HEAD", repository.top())) {
      // An orphan branch has been checked out, and has no commit yet.
      return false;
    }
    Set<String> holding = history.holding(reflog.commits(), project.file());
    for (Reflog.Move move : reflog.moves()) {
      if (holding.contains(move.from()) && !holding.contains(move.to())) {
        boolean sinceApproval =
            approvedHere.isPresent()
                || move.epochSecond() >= approvals.versions().getLast().approvedAt();
        return move.isOwnWork()
            && sinceApproval
            && (sameDirectory || history.holds(move.to(), root));
      }
    }
    return sameDirectory && (reflog.reachesBack() || !history.isOnlyElsewhere(project.file()));
  }
}
