package dev.ironlint.linter.warm;

import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;

/** Directories outside the project that outlive a call. Deleting them only costs time. */
public final class LastingCache {
  private static final Duration KEPT_UNUSED = Duration.ofDays(14);

  private LastingCache() {}

  /** For a tool's own cache. The directory's time is that of its last use. */
  public static Path forTool(LinterRun run, String purpose) {
    String owner = run.binary() + "\0" + run.config().orElse(run.directory()) + "\0" + purpose;
    return named(run.job().invocation(), run.tool().program(), owner);
  }

  static Path forScripts(Invocation invocation) {
    return named(invocation, "workers", Resources.version() + invocation.program());
  }

  private static Path named(Invocation invocation, String kind, String owner) {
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
