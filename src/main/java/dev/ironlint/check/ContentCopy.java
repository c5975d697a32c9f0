package dev.ironlint.check;

import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A scratch file that stands in for a real one.
 *
 * @param scratch the file itself, or a directory of its own
 */
record ContentCopy(Path path, Path real, Scratch scratch) {
  private static final int MAX_NAME_CHARS = 60;

  /**
   * Puts it as near the real file as can be, so that a tool finds the same config and neighbours.
   * Its name ends in the real one, so that patterns such as *.test.ts match it.
   */
  static ContentCopy beside(Path real, Bytes content, RunContext context) {
    Path directory = RealPaths.parent(real);
    while (!Files.exists(directory) && directory.startsWith(context.root())) {
      directory = RealPaths.parent(directory);
    }
    String name = RealPaths.name(real);
    if (directory.startsWith(context.root()) && name.length() <= MAX_NAME_CHARS) {
      Scratch scratch =
          context
              .invocation()
              .processes()
              .scratch(directory.resolve(Scratch.newName() + "-" + name));
      try {
        Files.write(Disk.privateFile(scratch.path()), content.array());
        return new ContentCopy(scratch.path(), real, scratch);
      } catch (IOException readOnly) {
        scratch.close();
      }
    }
    return elsewhere(real, content, context);
  }

  /** Puts it outside the project, under the real name. */
  static ContentCopy elsewhere(Path real, Bytes content, RunContext context) {
    Invocation invocation = context.invocation();
    Scratch directory = invocation.processes().scratchDirectory(invocation.environment());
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
        .replace(RealPaths.name(path), RealPaths.name(real));
  }
}
