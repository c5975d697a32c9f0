package dev.ironlint.linter.warm;

import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.syntax.TypeErasure;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The scripts that IronLint has other programs run. An interpreter cannot read one from the jar.
 */
public final class ScriptFiles {
  private static final String DIRECTORY = "dev/ironlint/workers/";

  private ScriptFiles() {}

  /**
   * Takes a directory and scripts' names, and writes each under the path that it has in the jar.
   */
  public static void main(String[] arguments) throws IOException {
    Path directory = Files.createDirectories(Path.of(arguments[0], DIRECTORY));
    for (String source : List.of(arguments).subList(1, arguments.length)) {
      String name = source.replace(".mts", ".mjs");
      Files.write(directory.resolve(name), erased(name).array());
    }
  }

  /**
   * A script's file in the cache.
   *
   * @param name one that ends in .mjs is made from the TypeScript of that name
   */
  public static Path writtenOut(String name, Invocation invocation) {
    Path file = LastingCache.forScripts(invocation).resolve(name);
    // Only an assembled jar holds the JavaScript, which spares a server the parser's memory.
    Bytes script =
        ScriptFiles.class.getResource("/" + DIRECTORY + name) == null
            ? erased(name)
            : Bytes.of(Resources.read(DIRECTORY + name));
    if (!Disk.read(file).equals(Optional.of(script))) {
      Disk.replace(file, script);
    }
    return file;
  }

  private static Bytes erased(String name) {
    return TypeErasure.of(Resources.read(DIRECTORY + name.replace(".mjs", ".mts")));
  }
}
