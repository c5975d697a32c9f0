package dev.ironlint.linter.old;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.git.PlugAndPlay;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A project as it was before a change: which files it had, and which of the files that git ignores
 * are free of the change. Nothing is copied until {@link #copy} is called.
 */
public final class OldProject {
  /** Ignored files beyond this size, all together, are left out of a copy. */
  private static final long MAX_IGNORED_BYTES = 128L << 20;

  private static final int BYTES_PER_ENTRY = 8 << 10;
  private static final Pattern BUILD_OUTPUT =
      Pattern.compile(
          "_?(build|dist|out|target|lib|bin|obj|esm|cjs)([-.].*)?|\\.(next|nuxt|output)");
  private static final Pattern CACHE =
      Pattern.compile("(?i).*cache.*|coverage|\\.(git|hg|jj|svn|ironlint|[tn]ox|turbo|gradle)");
  private static final Set<String> OUTPUT_OUTSIDE_GIT = Set.of("build", "dist", "out", "target");

  /** The project's top, which may itself be a copy of git's index. */
  final Path top;

  /** The top of the working tree, where the dependencies are installed. */
  final Path home;

  final Invocation invocation;

  /** The files that the change left alone. */
  final SortedSet<Path> unchanged = new TreeSet<>();

  /** The old content of the changed files, under their old names. */
  final SortedMap<Path, Bytes> earlier = new TreeMap<>();

  /** The old names of the changed files of which no old content was kept. */
  final SortedSet<Path> unsaved = new TreeSet<>();

  /** Directories of installed packages. */
  final SortedSet<Path> dependencies = new TreeSet<>();

  /** The directories whose packages Yarn's Plug'n'Play finds. */
  final SortedSet<Path> mapped = new TreeSet<>();

  /** Ignored files that are older than the change. */
  final SortedSet<Path> ignored = new TreeSet<>();

  private final Set<Path> changed = new HashSet<>();
  private long changedAt = Long.MAX_VALUE;
  private long ignoredBytes;

  /**
   * @param changes every changed file, deleted ones too, and not only those of one check. Of two
   *     with one path, the first counts.
   */
  public OldProject(Path root, List<ChangedFile> changes, Invocation invocation) {
    Optional<Repository> repository = Repository.around(root);
    this.invocation = invocation;
    top = repository.map(Repository::top).orElse(root);
    home = ProjectCopy.behind(top);
    Set<Path> seen = new HashSet<>();
    for (ChangedFile change : changes) {
      if (change.hasBaseline() && change.path().startsWith(top) && seen.add(change.path())) {
        undo(change);
      }
    }
    Set<Path> directories = new TreeSet<>(List.of(top));
    listSources(top, repository.isPresent(), directories);
    earlier.keySet().forEach(file -> addParents(file, directories));
    for (Path directory : directories) {
      for (Path entry : Scratch.otherEntries(directory)) {
        if (entry.endsWith(PlugAndPlay.MAP)) {
          mapped.add(directory);
        } else if (!directories.contains(entry) && !unchanged.contains(entry)) {
          sortIgnored(entry);
        }
      }
    }
  }

  /**
   * Copies the project to a scratch directory.
   *
   * @param user names the check or the tool. Each user has a place and a cache of its own.
   * @param base the commit that git in the copy takes for HEAD
   */
  public OldCopy copy(String user, String base) {
    return OldCopy.of(this, user, base);
  }

  /**
   * The same for as long as a copy would hold the same, however many more files are changed. Of
   * installed packages it sees only whether one was added, removed or replaced.
   *
   * @param isRead tells the ignored files that count. Build output never does, since whether a copy
   *     holds it depends on the change.
   */
  public String fingerprint(Predicate<Path> isRead) {
    SortedMap<Path, String> parts = new TreeMap<>();
    unchanged.forEach(file -> parts.put(file, Disk.read(file).map(Bytes::sha256).orElse("")));
    earlier.forEach((file, content) -> parts.put(file, content.sha256()));
    Stream.concat(
            ignored.stream().filter(isRead).filter(file -> !isBuildOutput(file)),
            dependencies.stream().flatMap(Dependencies::packages))
        .forEach(entry -> parts.put(entry, Long.toString(entry.toFile().lastModified())));
    unsaved.forEach(file -> parts.put(file, "unsaved"));
    StringBuilder text = new StringBuilder();
    parts.forEach((path, part) -> text.append(top.relativize(path)).append('\0').append(part));
    return Bytes.of(text.toString()).sha256();
  }

  /** Where the working tree has a path of the project. */
  Path atHome(Path path) {
    return home.resolve(top.relativize(path));
  }

  private boolean isBuildOutput(Path file) {
    return Stream.of(RealPaths.relative(top, file).split("/"))
        .anyMatch(BUILD_OUTPUT.asMatchPredicate());
  }

  private void undo(ChangedFile change) {
    Path origin = Objects.requireNonNullElse(change.movedFrom(), change.path());
    changed.add(change.path());
    changed.add(origin);
    change
        .baseline()
        .read()
        .filter(_ -> origin.startsWith(top))
        .ifPresent(
            old -> {
              if (old.latin1().endsWith(Content.STAND_IN)) {
                unsaved.add(origin);
              } else {
                earlier.put(origin, old);
              }
            });
    // A deletion or a move shows only in the time of the directory.
    Path witness = atHome(origin);
    while (!Files.exists(witness) && witness.getParent() != null) {
      witness = RealPaths.parent(witness);
    }
    changedAt = Math.min(changedAt, witness.toFile().lastModified());
  }

  private void listSources(Path directory, boolean inGit, Set<Path> directories) {
    Map<Path, Boolean> holdsSources = new HashMap<>(Map.of(directory, true));
    for (String name : ProjectFiles.below(directory, invocation)) {
      Path file = directory.resolve(name);
      if (changed.contains(file) || !holdsSources(RealPaths.parent(file), inGit, holdsSources)) {
        continue;
      }
      // A copy of the index has links in place of submodules and ignored files.
      boolean standIn =
          !top.equals(home)
              && Files.isSymbolicLink(file)
              && !Files.isSymbolicLink(atHome(file))
              && RealPaths.of(file).equals(atHome(file));
      boolean repository =
          (standIn || !Files.isSymbolicLink(file)) && Repository.at(file).isPresent();
      if (repository && Repository.at(file).filter(Repository::isLinked).isEmpty()) {
        listSources(file, true, directories);
      } else if (!standIn
          && !Dependencies.areIn(file)
          && (Files.isSymbolicLink(file) || Files.isRegularFile(file))) {
        unchanged.add(file);
        addParents(file, directories);
      }
    }
  }

  /** Installed packages are no sources even if nothing ignores them. */
  private static boolean holdsSources(Path directory, boolean inGit, Map<Path, Boolean> known) {
    Boolean holds = known.get(directory);
    if (holds == null) {
      holds =
          holdsSources(RealPaths.parent(directory), inGit, known)
              && !Dependencies.areIn(directory)
              && (inGit || !OUTPUT_OUTSIDE_GIT.contains(RealPaths.name(directory)));
      known.put(directory, holds);
    }
    return holds;
  }

  private static void addParents(Path file, Set<Path> directories) {
    for (Path above = RealPaths.parent(file); directories.add(above); ) {
      above = RealPaths.parent(above);
    }
  }

  /**
   * An ignored file, such as .env or generated code, may be needed, but may also have been made
   * from the new code. So it must be older than the change. A file's time tells only of its last
   * change, so build output beside a changed file is never taken.
   */
  private void sortIgnored(Path entry) {
    String name = RealPaths.name(entry);
    Path parent = RealPaths.parent(entry);
    if (changed.contains(entry)) {
      return;
    }
    if (Dependencies.areIn(entry)) {
      dependencies.add(entry);
    } else if (!CACHE.matcher(name).matches()
        && !(BUILD_OUTPUT.matcher(name).matches()
            && changed.stream().anyMatch(file -> file.startsWith(parent)))) {
      List<Path> files = new ArrayList<>();
      long before = ignoredBytes;
      if (isOlderThanTheChange(entry, files)) {
        ignored.addAll(files);
      } else {
        ignoredBytes = before;
      }
    }
  }

  private boolean isOlderThanTheChange(Path entry, List<Path> files) {
    Path real = atHome(entry);
    if (Dependencies.areIn(real)) {
      return dependencies.add(entry);
    }
    if (Files.isDirectory(real, LinkOption.NOFOLLOW_LINKS)) {
      return !Files.exists(real.resolve("CACHEDIR.TAG"))
          && !Files.exists(real.resolve(".git"))
          && Scratch.otherEntries(entry).stream()
              .filter(inner -> !changed.contains(inner) && !inner.endsWith("__pycache__"))
              .allMatch(inner -> isOlderThanTheChange(inner, files));
    }
    files.add(entry);
    ignoredBytes += real.toFile().length() + BYTES_PER_ENTRY;
    return ignoredBytes <= MAX_IGNORED_BYTES
        && (Files.isSymbolicLink(real) || real.toFile().lastModified() < changedAt);
  }
}
