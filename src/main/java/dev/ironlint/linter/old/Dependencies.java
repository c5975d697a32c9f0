package dev.ironlint.linter.old;

import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gives a copy of a project the packages that are installed in it. Each package is a link to the
 * real one. Whatever leads back into the project, as a workspace's link or an editable install
 * does, leads into the copy instead, and the caches that tools keep among the packages are left
 * out.
 */
record Dependencies(OldCopy copy) {
  private static final String NODE = "node_modules";
  private static final int MAX_SCRIPT_BYTES = 64 << 10;
  private static final Pattern PYTHON_LAYOUT =
      Pattern.compile("bin|Scripts|[lL]ib(64)?|(python|pypy)[\\d.t]*|site-packages");
  private static final Pattern NODE_OWN =
      Pattern.compile("\\.(pnpm|store|bun|prisma|modules\\.yaml|yarn-state\\.yml)");

  /** Whether a directory is node_modules or a virtual environment. */
  static boolean areIn(Path directory) {
    return directory.endsWith(NODE) || directory.resolve("pyvenv.cfg").toFile().exists();
  }

  /** The entries whose times change when a package is installed or removed. */
  static Stream<Path> packages(Path directory) {
    return Scratch.otherEntries(directory).stream()
        .filter(entry -> !isCache(entry))
        .flatMap(entry -> isContainer(entry) ? packages(entry) : Stream.of(entry));
  }

  void add(Path real) throws IOException {
    Path place = copy.counterpart(real);
    Files.createDirectories(place);
    for (Path entry : Scratch.otherEntries(real)) {
      Path target = place.resolve(RealPaths.name(entry));
      if (isCache(entry)) {
        continue;
      }
      if (Files.isSymbolicLink(entry)) {
        copy.copyLink(entry, target);
      } else if (isContainer(entry) || isInstalledFromProject(entry)) {
        add(entry);
      } else if (Files.isRegularFile(entry) && Files.size(entry) <= MAX_SCRIPT_BYTES) {
        copyScript(entry, target);
      } else {
        Files.createSymbolicLink(target, entry);
      }
    }
  }

  private static boolean isContainer(Path entry) {
    String name = RealPaths.name(entry);
    return (RealPaths.parent(entry).endsWith(NODE)
            ? name.startsWith("@") || name.equals(".bin")
            : !RealPaths.parent(entry).endsWith("site-packages")
                && !RealPaths.name(RealPaths.parent(entry)).startsWith("@")
                && PYTHON_LAYOUT.matcher(name).matches())
        && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
  }

  private static boolean isCache(Path entry) {
    String name = RealPaths.name(entry);
    return name.equals("__pycache__")
        || (RealPaths.parent(entry).endsWith(NODE)
            && name.startsWith(".")
            && !name.equals(".bin")
            && !NODE_OWN.matcher(name).matches());
  }

  /** The record of such a package is copied, since installing it again rewrites the record. */
  private boolean isInstalledFromProject(Path entry) {
    if (!RealPaths.name(entry).endsWith(".dist-info")) {
      return false;
    }
    String origin = Disk.read(entry.resolve("direct_url.json")).map(Bytes::text).orElse("");
    boolean ours = origin.contains("\"dir_info\"") && !copy.redirected(origin).equals(origin);
    if (ours && !origin.contains("\"editable\"")) {
      copy.doubt(
          RealPaths.name(entry) + " is a copy of the project's code in the virtual environment");
    }
    return ours;
  }

  /** Programs name their interpreter by its absolute path, and .pth files the project. */
  private void copyScript(Path file, Path target) throws IOException {
    Bytes content = Bytes.wrap(Files.readAllBytes(file));
    Files.write(
        target,
        content.isUtf8() ? Bytes.of(copy.redirected(content.text())).array() : content.array());
    Disk.keepExecutable(file, target);
  }
}
