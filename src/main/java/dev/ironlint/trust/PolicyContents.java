package dev.ironlint.trust;

import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Meaning;
import dev.ironlint.policy.Pin;
import dev.ironlint.policy.Policy;
import dev.ironlint.policy.PolicyLoader;
import dev.ironlint.policy.PolicySource;
import dev.ironlint.policy.ToolDefaults;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A policy with the content of every file that an approval of it covers, each read once. */
record PolicyContents(
    Policy policy,
    SortedMap<Path, Bytes> policyFiles,
    SortedMap<Path, Bytes> scripts,
    PolicyTree tree) {
  /** The text that an approval keeps, in all. A one-off JVM parses it on every call. */
  private static final int MAX_KEPT_BYTES = 1 << 20;

  /**
   * Reads a project.
   *
   * @param approved shared names that count whatever git says, which spares asking it as a rule
   * @param reached gets each policy file that is sought, also when loading fails
   */
  static PolicyContents take(
      Project project,
      Map<String, ToolDefaults> presets,
      Set<String> approved,
      Set<Path> reached,
      PolicyTree tree) {
    return take(project, presets, approved, reached, tree, tree);
  }

  /** Reads a project with no earlier approval in mind. */
  static PolicyContents whole(Project project, Map<String, ToolDefaults> presets, PolicyTree tree) {
    return take(project, presets, Set.of(), new HashSet<>(), tree);
  }

  /** As the other {@code take}, with the policy files' content from elsewhere. */
  static PolicyContents take(
      Project project,
      Map<String, ToolDefaults> presets,
      Set<String> approved,
      Set<Path> reached,
      PolicyTree tree,
      PolicySource texts) {
    SortedMap<Path, Bytes> policyFiles = new TreeMap<>();
    Set<Path> directories = new HashSet<>(Set.of(project.root().resolve(Policy.SCRIPTS)));
    Policy policy =
        PolicyLoader.load(
            project.file(),
            presets,
            new PolicySource() {
              @Override
              public Optional<Bytes> read(Path file) {
                reached.add(real(file));
                directories.add(real(file).resolveSibling(Policy.SCRIPTS));
                return texts
                    .read(file)
                    .map(content -> policyFiles.computeIfAbsent(tree.located(file), _ -> content));
              }

              @Override
              public Path real(Path path) {
                return tree.real(path);
              }

              @Override
              public Optional<Path> copyOf(Pin pin) {
                return tree.copyOf(pin);
              }
            });
    SortedSet<Path> found = Scripts.of(project, policy, directories, tree);
    List<Path> unknown =
        found.stream().filter(path -> !approved.contains(project.sharedName(path))).toList();
    directories.add(project.root());
    found.removeAll(tree.ignored(unknown, directories));
    SortedMap<Path, Bytes> scripts = new TreeMap<>();
    for (Path path : found) {
      tree.read(path).ifPresent(content -> scripts.put(path, content));
    }
    return new PolicyContents(policy, policyFiles, scripts, tree);
  }

  SortedMap<Path, Bytes> files() {
    SortedMap<Path, Bytes> files = new TreeMap<>(scripts);
    files.putAll(policyFiles);
    return files;
  }

  /** The real paths of all covered files. */
  Set<Path> sources() {
    return files().keySet().stream().map(tree::sourceName).collect(Collectors.toUnmodifiableSet());
  }

  SortedMap<String, String> hashes(Project project) {
    SortedMap<String, String> hashes = new TreeMap<>();
    // A worktree that extends a file of the main checkout can have two files under one name.
    files()
        .forEach(
            (path, content) ->
                hashes.merge(project.sharedName(path), content.sha256(), String::concat));
    return hashes;
  }

  /** The meaning of each policy file. Every byte counts in one that is also a script. */
  SortedMap<String, String> meanings(Project project) {
    SortedMap<String, String> meanings = new TreeMap<>();
    policyFiles.forEach(
        (path, content) -> {
          if (!scripts.containsKey(path)) {
            meanings.merge(project.sharedName(path), Meaning.of(path, content), String::concat);
          }
        });
    return meanings;
  }

  Version approved(Project project, Invocation invocation) {
    Map<String, String> texts = new TreeMap<>();
    int room = MAX_KEPT_BYTES;
    for (Map<Path, Bytes> files : List.of(policyFiles, scripts)) {
      for (Map.Entry<Path, Bytes> file : files.entrySet()) {
        Bytes content = file.getValue();
        if (content.size() <= room && content.text().indexOf('\0') < 0) {
          texts.put(project.sharedName(file.getKey()), content.text());
          room -= content.size();
        }
      }
    }
    return new Version(
        Instant.now().getEpochSecond(),
        false,
        Checkout.of(project, invocation),
        hashes(project),
        meanings(project),
        texts);
  }

  TrustedPolicy trusted() {
    Map<Path, Bytes> byRealPath = new HashMap<>();
    scripts.forEach((path, content) -> byRealPath.put(tree.sourceName(path), content));
    return new TrustedPolicy(policy, Map.copyOf(byRealPath), sources());
  }
}
