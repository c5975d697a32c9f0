package dev.ironlint.trust;

import dev.ironlint.git.Blobs;
import dev.ironlint.git.Git;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Pin;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads a policy from git's objects, under the paths that a checkout of one commit would have.
 * Submodules and pinned repositories are read at their own commits, and other files from the disk.
 */
final class CommitFiles implements PolicyTree {
  private static final int MAX_LINKS = 40;

  /**
   * One line of a git tree.
   *
   * @param git the repository that stores the object
   */
  private record Entry(Git git, Kind kind, String id) {}

  private final PolicyTree disk;
  private final Invocation invocation;

  /** The commit that each top directory stands for. */
  private final Map<Path, Entry> tops = new HashMap<>();

  private final Map<Path, Map<Path, Entry>> listings = new HashMap<>();

  CommitFiles(Git git, String commit, PolicyTree disk, Invocation invocation) {
    this.disk = disk;
    this.invocation = invocation;
    tops.put(git.repository().top(), new Entry(git, Kind.DIRECTORY, commit));
  }

  /** Whether git, and not the disk, says what is at a path. */
  boolean decides(Path path) {
    return isBelowATop(real(path));
  }

  /** Whether a file on disk, or its absence, is what a checkout of the commit would leave. */
  boolean isCheckedOut(Path file) {
    Optional<Bytes> actual = disk.read(file);
    Path real = real(file);
    Entry entry = entry(real);
    if (entry == null || entry.kind() != Kind.FILE || actual.isEmpty()) {
      return isBelowATop(real) && actual.isEmpty() && kind(file) != Kind.FILE;
    }
    // Hashing applies the same line-ending rules as a commit would.
    return Blobs.isBlob(entry.id(), actual.get())
        || entry
            .git()
            .attempt(actual.get(), List.of("hash-object", "--stdin", "--path=" + real))
            .stdout()
            .text()
            .strip()
            .equals(entry.id());
  }

  @Override
  public Optional<Bytes> read(Path file) {
    Path real = real(file);
    if (!isBelowATop(real)) {
      return disk.read(real);
    }
    return Optional.ofNullable(entry(real))
        .filter(entry -> entry.kind() == Kind.FILE)
        .map(CommitFiles::content);
  }

  @Override
  public Path real(Path path) {
    Deque<Path> parts = new ArrayDeque<>();
    path.forEach(parts::add);
    Path here = Objects.requireNonNull(path.getRoot());
    for (int links = 0; !parts.isEmpty(); ) {
      Path next = here.resolve(parts.remove()).normalize();
      Entry entry = entry(next);
      if (entry != null && entry.kind() == Kind.LINK && links++ < MAX_LINKS) {
        Path target = here.resolve(content(entry).text());
        List<Path> steps = new ArrayList<>();
        target.forEach(steps::add);
        steps.reversed().forEach(parts::addFirst);
        here = Objects.requireNonNull(target.getRoot());
      } else {
        here = isBelowATop(next) ? next : RealPaths.of(next);
      }
    }
    return here;
  }

  @Override
  public Optional<Path> copyOf(Pin pin) {
    Optional<Path> copy = disk.copyOf(pin);
    copy.flatMap(Repository::at)
        .ifPresent(
            repository ->
                tops.put(
                    repository.top(),
                    new Entry(Git.in(repository, invocation), Kind.DIRECTORY, pin.rev())));
    return copy;
  }

  @Override
  public Kind kind(Path path) {
    Path real = real(path);
    if (!isBelowATop(real)) {
      return disk.kind(real);
    }
    Entry entry = entry(real);
    return entry == null ? Kind.NOTHING : entry.kind();
  }

  @Override
  public Map<Path, Kind> list(Path directory, Predicate<String> wanted) {
    Path real = real(directory);
    if (!isBelowATop(real)) {
      return disk.list(directory, wanted);
    }
    Map<Path, Kind> kinds = new HashMap<>();
    listing(real)
        .forEach(
            (path, entry) -> {
              if (wanted.test(RealPaths.name(path))) {
                kinds.put(directory.resolve(RealPaths.name(path)), entry.kind());
              }
            });
    return kinds;
  }

  @Override
  public Path located(Path file) {
    return real(RealPaths.parent(file)).resolve(RealPaths.name(file));
  }

  @Override
  public Path sourceName(Path file) {
    return file;
  }

  @Override
  public Set<Path> ignored(Collection<Path> files, Set<Path> homes) {
    return disk.ignored(files.stream().filter(file -> !decides(file)).toList(), homes);
  }

  private boolean isBelowATop(Path path) {
    return tops.keySet().stream().anyMatch(path::startsWith);
  }

  private @Nullable Entry entry(Path real) {
    if (tops.containsKey(real) || !isBelowATop(real)) {
      return tops.get(real);
    }
    return listing(RealPaths.parent(real)).get(real);
  }

  private Map<Path, Entry> listing(Path directory) {
    Map<Path, Entry> entries = listings.get(directory);
    if (entries != null) {
      return entries;
    }
    entries = new HashMap<>();
    Entry tree = entry(directory);
    if (tree != null && tree.kind() == Kind.DIRECTORY) {
      for (String line : tree.git().fields("--no-replace-objects", "ls-tree", "-z", tree.id())) {
        String[] field = line.split("[ \t]", 4);
        Path path = directory.resolve(field[3]);
        entries.put(
            path,
            switch (field[0]) {
              case "040000" -> new Entry(tree.git(), Kind.DIRECTORY, field[2]);
              case "120000" -> new Entry(tree.git(), Kind.LINK, field[2]);
              case "160000" ->
                  Repository.at(path)
                      .map(
                          submodule ->
                              new Entry(Git.in(submodule, invocation), Kind.DIRECTORY, field[2]))
                      .orElse(new Entry(tree.git(), Kind.NOTHING, ""));
              default -> new Entry(tree.git(), Kind.FILE, field[2]);
            });
      }
    }
    listings.put(directory, entries);
    return entries;
  }

  private static Bytes content(Entry blob) {
    return blob.git()
        .output(Bytes.EMPTY, List.of("--no-replace-objects", "cat-file", "blob", blob.id()));
  }
}
