package dev.ironlint.linter.warm;

import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import dev.ironlint.text.Resources;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Directories outside the project that outlive a call. Deleting them only costs time. */
public final class LastingCache {
  private static final Duration KEPT_UNUSED = Duration.ofDays(14);

  private LastingCache() {}

  /**
   * Lends a directory for a tool's own cache: a lasting one for the project, and a new one for each
   * copy of it, whose files' times say nothing about their content.
   *
   * <p>mypy takes a file for unchanged while its size and the second of its time are the same. So a
   * cache that was last used in the second in which a file changed is emptied.
   */
  public static <T> T using(LinterRun run, Function<Path, T> work) {
    Invocation invocation = run.job().invocation();
    if (!Scratch.isScratch(run.shownTop().toString())) {
      Optional<Path> lasting = ready(run);
      if (lasting.isPresent()) {
        return work.apply(lasting.get());
      }
    }
    try (Scratch passing = invocation.scratchDirectory()) {
      return work.apply(passing.path());
    }
  }

  /** Empty if there is no home directory to write in. */
  private static Optional<Path> ready(LinterRun run) {
    try {
      Path cache = forTool(run, "project").resolve("cache");
      Path mark = cache.resolveSibling("last-use");
      long lastUse = mark.toFile().lastModified();
      if (run.job().subjects().stream()
          .map(subject -> run.shown(subject.path()).toFile().lastModified())
          .anyMatch(changed -> changed >= lastUse && changed / 1000 == lastUse / 1000)) {
        Disk.deleteTree(cache);
      }
      Disk.replace(mark, Bytes.EMPTY);
      return Optional.of(Disk.privateDirectory(cache));
    } catch (Problem unwritable) {
      return Optional.empty();
    }
  }

  /** The directory's time is that of its last use. */
  public static Path forTool(LinterRun run, String purpose) {
    String owner = run.binary() + "\0" + run.config().orElse(run.directory()) + "\0" + purpose;
    return named(run.job().invocation(), run.tool().program(), owner);
  }

  static Path forScripts(Invocation invocation) {
    return named(invocation, "workers", Resources.version() + invocation.program());
  }

  /** The directory of one owner, which any text identifies. */
  public static Path named(Invocation invocation, String kind, String owner) {
    Path all = Disk.privateDirectory(invocation.environment().cacheHome().resolve("ironlint"));
    Path directory = all.resolve(kind + "-" + Bytes.of(owner).sha256().substring(0, 16));
    long now = System.currentTimeMillis();
    if (!directory.toFile().setLastModified(now)) {
      for (File other : Objects.requireNonNullElse(all.toFile().listFiles(), new File[0])) {
        if (other.getName().matches("[\\w-]+-\\p{XDigit}{16}")
            && now - other.lastModified() > KEPT_UNUSED.toMillis()) {
          Disk.deleteTree(other.toPath());
        }
      }
    }
    return Disk.privateDirectory(directory);
  }
}
