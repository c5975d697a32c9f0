package dev.ironlint.gate;

import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.tree.Snapshot;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.git.Repository;
import dev.ironlint.json.Json;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the trees to compare around a call: working trees, or projects outside git. */
record WatchedTrees(HookContext hearing) {
  private static final String IGNORED = "ignored-";

  /** Those in which a policy applies at or below the agent's directory or these places. */
  Set<Path> around(List<Path> places) {
    Set<Path> tops = new LinkedHashSet<>();
    Path directory = hearing.event.directory();
    if (hearing.rulebook.governing(directory).isEmpty()) {
      Path start = Repository.around(directory).map(Repository::top).orElse(directory);
      hearing
          .caches
          .policies()
          .approvedRootsBelow(start, hearing.invocation)
          .forEach(root -> tops.add(treeOf(root)));
      hearing
          .governingSession()
          .ifPresent(found -> tops.add(treeOf(RealPaths.parent(found.file()))));
    }
    tops.addAll(of(Stream.concat(Stream.of(directory), places.stream()).distinct().toList()));
    return tops;
  }

  /** Those that hold these places. */
  Set<Path> of(List<Path> places) {
    Set<Path> tops = new LinkedHashSet<>();
    for (Path place : places) {
      hearing
          .rulebook
          .governing(place)
          .ifPresent(
              standing -> {
                Path root = RealPaths.parent(standing.file());
                tops.add(
                    Repository.around(RealPaths.of(place))
                        .map(Repository::top)
                        .filter(top -> top.startsWith(root))
                        .orElseGet(() -> treeOf(root)));
              });
    }
    return tops;
  }

  /** A linked worktree within another is most often some other agent's. */
  List<Path> nestedIn(Snapshot snapshot) {
    return snapshot.nested().stream()
        .filter(top -> Repository.at(top).filter(found -> !found.isLinked()).isPresent())
        .filter(top -> hearing.rulebook.governing(top).isPresent())
        .toList();
  }

  private Path treeOf(Path root) {
    return Repository.around(root)
        .map(Repository::top)
        .filter(top -> top.equals(root) || !isIgnored(root))
        .orElse(root);
  }

  /** Git is blind to a project in a directory that it ignores. It is asked once a turn. */
  private boolean isIgnored(Path root) {
    String name = IGNORED + Fingerprint.key(root);
    Optional<Json> known = hearing.ledger.folder().read(name);
    if (known.isPresent()) {
      return known.get().get("ignored").isTrue();
    }
    boolean ignored =
        ProjectFiles.ignoredAmong(List.of(root), root, hearing.invocation).contains(root);
    hearing.ledger.folder().write(name, Json.object("ignored", ignored));
    return ignored;
  }
}
