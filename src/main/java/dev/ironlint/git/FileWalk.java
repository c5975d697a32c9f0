package dev.ironlint.git;

import dev.ironlint.glob.IgnoreRules;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Walks a directory that git does not manage, honouring its .gitignore and .ignore files. */
public final class FileWalk {
  public static final int MAX_FILES = 1_000_000;

  /** Installed or generated, and seldom listed in an ignore file where there is no git. */
  private static final Set<String> NEVER_SOURCE =
      Set.of(
          ".git",
          ".hg",
          ".jj",
          ".svn",
          "node_modules",
          ".venv",
          "__pycache__",
          ".mypy_cache",
          ".ruff_cache");

  private record Ignores(String prefix, IgnoreRules rules) {}

  private final SortedMap<String, BasicFileAttributes> found = new TreeMap<>();

  private final Predicate<Path> enters;

  private FileWalk(Predicate<Path> enters) {
    this.enters = enters;
  }

  /** Leaves out the git repositories that it meets, and reports each. */
  public static Set<String> outsideRepositories(Path top, Consumer<Path> repositories) {
    FileWalk walk =
        new FileWalk(
            directory -> {
              boolean isRepository = Repository.at(directory).isPresent();
              if (isRepository) {
                repositories.accept(directory);
              }
              return !isRepository;
            });
    walk.visit(top, "", List.of());
    return walk.found.keySet();
  }

  static List<String> below(Path top) {
    return List.copyOf(withAttributes(top).keySet());
  }

  /** The regular files below a directory, by relative name. */
  public static SortedMap<String, BasicFileAttributes> withAttributes(Path top) {
    FileWalk walk = new FileWalk(_ -> true);
    walk.visit(top, "", List.of());
    return walk.found;
  }

  private void visit(Path directory, String prefix, List<Ignores> above) {
    List<Ignores> ignores = new ArrayList<>(above);
    for (String name : List.of(".gitignore", ".ignore")) {
      Disk.read(directory.resolve(name))
          .map(content -> IgnoreRules.of(content.textWithoutBom().lines().toList()))
          .ifPresent(rules -> ignores.add(new Ignores(prefix, rules)));
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        take(entry, prefix + RealPaths.name(entry), ignores);
      }
    } catch (NoSuchFileException | AccessDeniedException outOfReach) {
      // As git does, pass over a directory that cannot be listed.
    } catch (IOException e) {
      throw Problem.cannot("list", directory, e);
    }
  }

  private void take(Path entry, String name, List<Ignores> ignores) throws IOException {
    BasicFileAttributes attributes;
    try {
      attributes =
          Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    } catch (NoSuchFileException gone) {
      return;
    }
    if (isIgnored(name, attributes.isDirectory(), ignores)) {
      return;
    }
    if (attributes.isDirectory()
        && !NEVER_SOURCE.contains(RealPaths.name(entry))
        && enters.test(entry)) {
      visit(entry, name + "/", ignores);
    } else if (attributes.isRegularFile()) {
      found.put(name, attributes);
      if (found.size() > MAX_FILES) {
        throw new Problem(
            "more than "
                + MAX_FILES
                + " files lie beside "
                + entry
                + ". List generated directories in a .gitignore.");
      }
    }
  }

  private static boolean isIgnored(String name, boolean isDirectory, List<Ignores> ignores) {
    for (Ignores file : ignores.reversed()) {
      Optional<Boolean> said =
          file.rules().decide(name.substring(file.prefix().length()), isDirectory);
      if (said.isPresent()) {
        return said.get();
      }
    }
    return false;
  }
}
