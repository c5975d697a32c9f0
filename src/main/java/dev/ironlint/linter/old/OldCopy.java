package dev.ironlint.linter.old;

import dev.ironlint.git.Git;
import dev.ironlint.git.PlugAndPlay;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Platform;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An {@link OldProject} in a scratch directory. A program that runs there with {@link #environment}
 * finds no way into the real tree but to the installed packages. Pass its output to {@link
 * #whyNotBelieved} before an old finding excuses anything.
 */
public final class OldCopy implements AutoCloseable {
  /** Older than the copied sources, so that a build makes its output anew. */
  private static final FileTime LONG_AGO = FileTime.from(Instant.parse("2000-01-01T00:00:00Z"));

  private static final Duration CACHE_LIFE = Duration.ofDays(7);

  private final OldProject project;
  private final Scratch scratch;
  private final Path top;
  private final Path cache;
  private final Pattern realTree;
  private @Nullable String doubt;

  private OldCopy(OldProject project, Scratch scratch, Path cache) {
    this.project = project;
    this.scratch = scratch;
    this.cache = cache;
    // At its full depth, so that a path that leads out of the top stays in the scratch directory.
    top =
        scratch
            .path()
            .resolve(Objects.requireNonNull(project.home.getRoot()).relativize(project.home));
    realTree =
        Pattern.compile(
            "(?<![\\w.-])(?:"
                + Pattern.quote(project.top.toString())
                + "|"
                + Pattern.quote(project.home.toString())
                + ")(?![\\w.-])");
  }

  /**
   * Tools key their caches by path, so a user's copy is always at the same one. Whoever creates
   * that directory has the cache too, and a second run at the same time does without either.
   */
  static OldCopy of(OldProject project, String user, String base) {
    Environment environment = project.invocation.environment();
    Path caches = environment.cacheHome().resolve("ironlint/old-runs");
    String key = Bytes.of(caches + "\0" + project.home + "\0" + user).sha256().substring(0, 16);
    Path usual = RealPaths.of(environment.temporaryDirectory()).resolve(Scratch.PREFIX + key);
    OldCopy copy;
    if (claim(usual)) {
      dropUnusedCaches(caches, caches.resolve(key));
      copy =
          new OldCopy(project, project.invocation.processes().scratch(usual), caches.resolve(key));
    } else {
      Scratch own = project.invocation.scratchDirectory();
      copy = new OldCopy(project, own, own.path().resolve(".cache"));
    }
    try {
      copy.fill(base);
      return copy;
    } catch (IOException e) {
      copy.close();
      throw Problem.cannot("copy", project.top, e);
    } catch (RuntimeException e) {
      copy.close();
      throw e;
    }
  }

  /** Where the copy has a path of the project. */
  public Path counterpart(Path path) {
    return top.resolve((path.startsWith(project.top) ? project.top : project.home).relativize(path))
        .normalize();
  }

  /** The project's own name for a path in the copy. */
  public Path originalOf(Path path) {
    return path.startsWith(top) ? project.top.resolve(top.relativize(path)) : path;
  }

  /** A text with the project's paths in place of the copy's. */
  public String restored(String output) {
    return output.replace(top.toString(), project.top.toString());
  }

  /**
   * A directory for a tool's cache, which only this user's old runs see, and which outlasts them.
   */
  public Path cache() {
    return Disk.privateDirectory(cache);
  }

  /** The environment for a program in the copy, given the one that it has in the project. */
  public Map<String, String> environment(Map<String, String> usual) {
    Map<String, String> variables = new HashMap<>(usual);
    variables.replaceAll((name, value) -> name.equals("HOME") ? value : redirected(value));
    variables.merge(
        "PYTHONPATH", pythonHook().toString(), (own, hook) -> hook + File.pathSeparator + own);
    variables.put("IRONLINT_OLD_RUN", project.home + "\n" + top);
    // These would write into the installed packages, which are shared with the project.
    variables.put("PYTHONDONTWRITEBYTECODE", "1");
    variables.put("UV_NO_SYNC", "1");
    variables.put("pnpm_config_verify_deps_before_run", "false");
    // Cargo goes by file times, so a shared build directory would answer for the new code.
    variables.put("CARGO_TARGET_DIR", cache.resolve("cargo").toString());
    return variables;
  }

  /**
   * Why a finished run may have seen the new code; empty if nothing says so.
   *
   * @param texts the command, and its output as it was printed
   */
  public Optional<String> whyNotBelieved(String... texts) {
    if (doubt != null) {
      return Optional.of(doubt);
    }
    if (Files.exists(pythonHook().resolve("escaped"))) {
      return Optional.of("Python imported code from the real project");
    }
    Pattern outsidePackages =
        Pattern.compile(realTree.pattern() + "(?!\\S*(?:node_modules|site-packages))");
    return Stream.of(texts)
            .anyMatch(text -> outsidePackages.matcher(text.replace(top.toString(), "")).find())
        ? Optional.of("the command or its output names the real project by its absolute path")
        : Optional.empty();
  }

  @Override
  public void close() {
    scratch.close();
  }

  void doubt(String reason) {
    doubt = reason;
  }

  /** A text with the copy's paths in place of the project's. */
  String redirected(String text) {
    return realTree.matcher(text).replaceAll(Matcher.quoteReplacement(top.toString()));
  }

  /** A link into the project leads into the copy, and any other where it led before. */
  void copyLink(Path link, Path place) throws IOException {
    Path target =
        RealPaths.of(RealPaths.parent(link)).resolve(Files.readSymbolicLink(link)).normalize();
    // A path outside the project may lead back in, as those of `npm link` do.
    Path end =
        isInProject(target) || !isInProject(RealPaths.of(target)) ? target : RealPaths.of(target);
    Files.createSymbolicLink(place, isInProject(end) ? counterpart(end) : end);
  }

  private boolean isInProject(Path path) {
    return path.startsWith(project.top) || path.startsWith(project.home);
  }

  private Path pythonHook() {
    return scratch.path().resolve(".python");
  }

  /** Files come before links, so that nothing is written through a link. */
  private void fill(String base) throws IOException {
    Files.createDirectories(top);
    for (Map.Entry<Path, Bytes> file : oldContents(base).entrySet()) {
      Disk.keepExecutable(
          file.getKey(), Files.write(placeFor(file.getKey()), file.getValue().array()));
    }
    for (Path file : project.unchanged) {
      take(file, placeFor(file));
    }
    for (Path file : project.ignored) {
      Path place = placeFor(file);
      take(project.atHome(file), place);
      if (Files.isRegularFile(place, LinkOption.NOFOLLOW_LINKS)) {
        Files.setLastModifiedTime(place, LONG_AGO);
      }
    }
    for (Path directory : project.dependencies) {
      new Dependencies(this).add(project.atHome(directory));
    }
    for (Path directory : project.mapped) {
      PlugAndPlay.carryOver(directory, Files.createDirectories(counterpart(directory)));
    }
    try (InputStream hook =
        Objects.requireNonNull(OldCopy.class.getResourceAsStream("sitecustomize.py"))) {
      Files.copy(hook, Files.createDirectories(pythonHook()).resolve("sitecustomize.py"));
    }
    if (Files.exists(top.resolve("Cargo.toml"))
        && !Files.exists(top.resolve("target"), LinkOption.NOFOLLOW_LINKS)) {
      Files.createSymbolicLink(
          top.resolve("target"), Files.createDirectories(cache().resolve("cargo")));
    }
    Repository.at(project.top).ifPresent(repository -> addRepository(repository, base));
  }

  /** Where no old content was kept, the base commit's is the nearest that is free of the change. */
  private Map<Path, Bytes> oldContents(String base) {
    Map<Path, Bytes> contents = new TreeMap<>(project.earlier);
    project.unsaved.forEach(
        file ->
            Git.around(project.top, project.invocation)
                .flatMap(git -> committedBefore(file, base, git))
                .ifPresent(committed -> contents.put(file, committed)));
    return contents;
  }

  /**
   * A base that holds the file as it is now holds the change, so the version before it is taken.
   */
  private static Optional<Bytes> committedBefore(Path file, String base, Git git) {
    Optional<Bytes> atBase = git.fileAt(base, file);
    return atBase.isEmpty() || !atBase.equals(Disk.read(file))
        ? atBase
        : git.query("--literal-pathspecs", "log", "-1", "--format=%H", base, "--", file.toString())
            .flatMap(commit -> git.fileAt(commit + "^", file));
  }

  private void take(Path file, Path place) throws IOException {
    if (Files.exists(place, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    if (Files.isSymbolicLink(file)) {
      copyLink(file, place);
    } else if (Files.isRegularFile(file) && Files.isReadable(file)) {
      Files.copy(file, place);
    }
  }

  private Path placeFor(Path file) throws IOException {
    return Disk.withParents(counterpart(file));
  }

  /** The real index and HEAD may hold the new code, and must not be written to. */
  private void addRepository(Repository repository, String base) {
    Git git = Git.in(repository, project.invocation);
    String own = top.resolve(".git").toString();
    git.query(
        "clone",
        "--quiet",
        "--mirror",
        "--shared",
        "--template=",
        repository.commonDirectory().toString(),
        own);
    git.query("--git-dir", own, "config", "core.bare", "false");
    git.query("rev-parse", "--verify", "--quiet", "--end-of-options", base + "^{commit}")
        .ifPresent(
            commit -> {
              git.query("--git-dir", own, "update-ref", "--no-deref", "HEAD", commit);
              git.query("--git-dir", own, "read-tree", commit);
            });
  }

  private static boolean claim(Path directory) {
    try {
      if (Platform.CURRENT == Platform.WINDOWS) {
        Files.createDirectory(directory);
      } else {
        Files.createDirectory(
            directory,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      return true;
    } catch (IOException taken) {
      return false;
    }
  }

  private static void dropUnusedCaches(Path caches, Path inUse) {
    long now = System.currentTimeMillis();
    for (Path each : Scratch.otherEntries(caches)) {
      boolean kept = each.equals(inUse) && each.toFile().setLastModified(now);
      if (!kept && each.toFile().lastModified() < now - CACHE_LIFE.toMillis()) {
        Disk.deleteTree(each);
      }
    }
  }
}
