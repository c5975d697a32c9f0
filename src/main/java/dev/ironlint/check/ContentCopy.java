package dev.ironlint.check;

import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A scratch file that stands in for a real one.
 *
 * @param scratch the directory that holds it
 */
record ContentCopy(Path path, Path real, Scratch scratch) {
  private static final int MAX_NEIGHBOURS = 2000;

  /**
   * Puts the copy in a scratch directory beside the real file, at the same path from there as the
   * real file has from the root. So a tool sees the real name, and finds the same config above it.
   *
   * @param withNeighbours whether links around the copy let its relative imports resolve
   */
  static ContentCopy beside(Path real, Bytes content, boolean withNeighbours, RunContext context) {
    Path root = context.root();
    Path directory = RealPaths.parent(real);
    while (!Files.exists(directory) && directory.startsWith(root)) {
      directory = RealPaths.parent(directory);
    }
    if (directory.startsWith(root)) {
      Scratch scratch =
          context.invocation().processes().scratch(directory.resolve(Scratch.newName()));
      Path path = scratch.path().resolve(root.relativize(real));
      try {
        Disk.privateDirectory(RealPaths.parent(path));
        Files.write(Disk.privateFile(path), content.array());
        for (Path at = real; withNeighbours && !at.equals(root); at = RealPaths.parent(at)) {
          linkNeighbours(at, RealPaths.parent(scratch.path().resolve(root.relativize(at))));
        }
        return new ContentCopy(path, real, scratch);
      } catch (IOException | Problem readOnly) {
        scratch.close();
      }
    }
    return elsewhere(real, content, context);
  }

  private static void linkNeighbours(Path real, Path place) {
    try {
      for (Path entry :
          Scratch.otherEntries(RealPaths.parent(real)).stream().limit(MAX_NEIGHBOURS).toList()) {
        if (!entry.equals(real) && !entry.endsWith(".git")) {
          Files.createSymbolicLink(place.resolve(RealPaths.name(entry)), entry);
        }
      }
    } catch (IOException noLinks) {
      // Windows allows links only to some users, and most tools need no neighbour.
    }
  }

  /** Puts it outside the project, under the real name. */
  static ContentCopy elsewhere(Path real, Bytes content, RunContext context) {
    Invocation invocation = context.invocation();
    Scratch directory = invocation.scratchDirectory();
    Path path = directory.path().resolve(RealPaths.name(real));
    try {
      return new ContentCopy(Files.write(path, content.array()), real, directory);
    } catch (IOException e) {
      directory.close();
      throw Problem.cannot("write a scratch copy of", real, e);
    }
  }

  /** Puts the real name wherever a tool's output has the scratch one. */
  String unmask(String output, Path root) {
    return output
        .replace(path.toString(), real.toString())
        .replace(root.relativize(path).toString(), RealPaths.relative(root, real))
        .replace(scratch.path() + File.separator, root + File.separator);
  }
}
