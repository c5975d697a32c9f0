package dev.ironlint.gate.tree;

import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.Folder;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.git.Repository;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.trust.Policies;
import dev.ironlint.trust.PolicyStatus;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the trees to compare around a call: working trees, or projects outside git. */
public record WatchedTrees(
    Path directory,
    Optional<PolicyStatus> sessionPolicy,
    PolicyLookup policies,
    Policies approvals,
    Folder folder,
    Invocation invocation) {
  private static final String IGNORED = "ignored-";

  /** Those in which a policy applies at or below the agent's directory, or where the call works. */
  Set<Path> around(List<Path> places, CommandHints hints) {
    Set<Path> tops = new LinkedHashSet<>();
    if (policies.governing(directory).isEmpty()) {
      Path start = Repository.topAround(directory);
      approvals.approvedRootsBelow(start, invocation).forEach(root -> tops.add(treeOf(root)));
      sessionPolicy.ifPresent(found -> tops.add(treeOf(RealPaths.parent(found.file()))));
    }
    tops.addAll(
        of(
            Stream.of(List.of(directory), places, hints.places(directory))
                .flatMap(List::stream)
                .distinct()
                .toList()));
    return withoutHome(tops);
  }

  /** Those that hold these places. */
  Set<Path> of(List<Path> places) {
    Set<Path> tops = new LinkedHashSet<>();
    for (Path place : places) {
      policies
          .governing(place)
          .ifPresent(
              status -> {
                Path root = RealPaths.parent(status.file());
                tops.add(
                    Repository.around(RealPaths.of(place))
                        .map(Repository::top)
                        .filter(top -> top.startsWith(root))
                        .orElseGet(() -> treeOf(root)));
              });
    }
    return withoutHome(tops);
  }

  /** A policy there is never in force, and what lies there is private. */
  private Set<Path> withoutHome(Set<Path> tops) {
    tops.removeIf(top -> Policies.holdsPrivateFiles(top, invocation.environment()));
    return tops;
  }

  /** A linked worktree within another is most often some other agent's. */
  List<Path> nestedIn(Snapshot snapshot) {
    return snapshot.nested().stream()
        .filter(top -> Repository.at(top).filter(found -> !found.isLinked()).isPresent())
        .filter(top -> policies.governing(top).isPresent())
        .toList();
  }

  private Path treeOf(Path root) {
    return Repository.around(root)
        .map(Repository::top)
        .filter(
            top ->
                top.equals(root)
                    || !(Policies.holdsPrivateFiles(top, invocation.environment())
                        || isIgnored(root)))
        .orElse(root);
  }

  /** Git is blind to a project in a directory that it ignores. It is asked once a turn. */
  private boolean isIgnored(Path root) {
    String name = IGNORED + Fingerprint.key(root);
    Optional<Json> known = folder.read(name);
    if (known.isPresent()) {
      return known.get().get("ignored").isTrue();
    }
    boolean ignored = ProjectFiles.ignoredAmong(List.of(root), root, invocation).contains(root);
    folder.write(name, Json.object("ignored", ignored));
    return ignored;
  }
}
