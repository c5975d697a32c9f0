package dev.ironlint.trust;

import dev.ironlint.git.Ignored;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Pin;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads a policy from the disk, and notes each look, so that the answer can be cached. */
final class DiskFiles implements PolicyTree {
  private final CacheInputs inputs;
  private final PinnedCopies pins;
  private final Invocation invocation;
  private final Map<Path, Path> realPaths = new HashMap<>();

  DiskFiles(CacheInputs inputs, PinnedCopies pins, Invocation invocation) {
    this.inputs = inputs;
    this.pins = pins;
    this.invocation = invocation;
  }

  @Override
  public Optional<Bytes> read(Path file) {
    return inputs.read(file);
  }

  @Override
  public Path real(Path path) {
    return realPaths.computeIfAbsent(path, _ -> inputs.observe(path, RealPaths::of));
  }

  @Override
  public Optional<Path> copyOf(Pin pin) {
    return pins.copyOf(pin, inputs);
  }

  @Override
  public Kind kind(Path path) {
    return inputs.observe(path, DiskFiles::targetKind);
  }

  @Override
  public Map<Path, Kind> list(Path directory, Predicate<String> wanted) {
    return inputs.observe(directory, _ -> entries(directory, wanted));
  }

  @Override
  public Path located(Path file) {
    return RealPaths.ofEntry(file);
  }

  @Override
  public Path sourceName(Path file) {
    return RealPaths.of(file);
  }

  private static Map<Path, Kind> entries(Path directory, Predicate<String> wanted) {
    Map<Path, Kind> kinds = new HashMap<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(directory)) {
      for (Path entry : listing) {
        if (wanted.test(RealPaths.name(entry))) {
          kinds.put(entry, Files.isSymbolicLink(entry) ? Kind.LINK : targetKind(entry));
        }
      }
    } catch (IOException e) {
      throw Problem.cannot("list", directory, e);
    }
    return kinds;
  }

  private static Kind targetKind(Path path) {
    return Files.isRegularFile(path)
        ? Kind.FILE
        : Files.isDirectory(path) ? Kind.DIRECTORY : Kind.NOTHING;
  }

  /**
   * Many projects ignore all of .ironlint/ for the sake of its log, which says nothing of a script.
   */
  @Override
  public Set<Path> ignored(Collection<Path> files, Set<Path> homes) {
    if (files.isEmpty()) {
      return Set.of();
    }
    Map<Repository, Map<Path, Path>> questions = new HashMap<>();
    for (Path path : Stream.concat(files.stream(), homes.stream()).toList()) {
      // Git refuses a path that leads through a symlink or into a submodule.
      Path located = RealPaths.ofEntry(path);
      Repository.around(located)
          .filter(repository -> !repository.top().equals(located))
          .ifPresent(
              repository ->
                  questions.computeIfAbsent(repository, _ -> new HashMap<>()).put(located, path));
    }
    Set<Path> ignored = new HashSet<>();
    questions.forEach(
        (repository, asGiven) -> {
          watchRules(repository, asGiven.keySet());
          Ignored answer = Ignored.among(asGiven.keySet(), repository, invocation);
          if (!answer.complete()) {
            inputs.spoil();
          }
          answer.paths().forEach(located -> ignored.add(asGiven.get(located)));
        });
    for (Path home : homes.stream().filter(ignored::contains).toList()) {
      ignored.removeIf(file -> file.startsWith(home));
    }
    return ignored;
  }

  private void watchRules(Repository repository, Set<Path> files) {
    inputs.watch(repository.gitDirectory().resolve("index"));
    inputs.read(repository.commonDirectory().resolve("info/exclude"));
    Set<Path> directories = new HashSet<>();
    for (Path file : files) {
      Path directory = RealPaths.parent(file);
      while (directory.startsWith(repository.top()) && directories.add(directory)) {
        inputs.read(directory.resolve(".gitignore"));
        directory = RealPaths.parent(directory);
      }
    }
  }
}
