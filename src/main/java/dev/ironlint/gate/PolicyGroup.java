package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.check.CheckJob;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.trust.PolicyStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The things that one policy is to judge. */
record PolicyGroup<T>(PolicyStatus standing, List<T> items) {
  static <T> List<PolicyGroup<T>> sort(
      Collection<T> items, Function<T, Optional<PolicyStatus>> governing) {
    Map<Path, PolicyGroup<T>> byPolicy = new LinkedHashMap<>();
    for (T item : items) {
      governing
          .apply(item)
          .ifPresent(
              standing ->
                  byPolicy
                      .computeIfAbsent(
                          standing.file(), _ -> new PolicyGroup<>(standing, new ArrayList<>()))
                      .items()
                      .add(item));
    }
    return List.copyOf(byPolicy.values());
  }

  Path root() {
    return RealPaths.parent(standing.file());
  }

  /** The policy's own files are judged by a person, at `ironlint trust`, and not by its checks. */
  static boolean isPolicyFile(String relativePath) {
    return relativePath.equals(Policy.FILE_NAME)
        || relativePath.endsWith("/" + Policy.FILE_NAME)
        || relativePath.startsWith(Policy.SCRIPTS + "/");
  }

  /** Gives each check that has the event the subjects in its scope. */
  static List<CheckJob> assign(
      Policy policy, Predicate<Check> wanted, Event event, List<ChangedFile> subjects) {
    List<Check> checks =
        subjects.isEmpty() ? List.of() : policy.checks().stream().filter(wanted).toList();
    if (checks.isEmpty()) {
      return List.of();
    }
    Path root = policy.root();
    List<String> names =
        subjects.stream().map(subject -> RealPaths.relative(root, subject.path())).toList();
    List<CheckJob> assignments = new ArrayList<>();
    for (Check check : checks) {
      List<ChangedFile> covered = new ArrayList<>();
      for (int i = 0; i < names.size(); i++) {
        if (check.scope().covers(names.get(i)) && !isPolicyFile(names.get(i))) {
          covered.add(asSeenBy(check, subjects.get(i), root));
        }
      }
      if (!covered.isEmpty()) {
        assignments.add(new CheckJob(check, event, covered));
      }
    }
    return assignments;
  }

  static Predicate<Check> on(Event event) {
    return check -> check.events().contains(event);
  }

  /** A file that moves into a check's scope is new to that check, with all that it holds. */
  private static ChangedFile asSeenBy(Check check, ChangedFile subject, Path root) {
    Path former = subject.movedFrom();
    return former == null
            || (former.startsWith(root) && check.scope().covers(RealPaths.relative(root, former)))
        ? subject
        : subject.measuredAgainst(Content.of(Bytes.EMPTY));
  }
}
