package dev.ironlint.linter.warm;

import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.syntax.TypeErasure;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The scripts that IronLint has other programs run. An interpreter cannot read one from the jar.
 */
public final class ScriptFiles {
  private ScriptFiles() {}

  /**
   * A script's file in the cache.
   *
   * @param name one that ends in .mjs is made from the TypeScript of that name
   */
  public static Path writtenOut(String name, Invocation invocation) {
    String sourceName = name.replaceFirst("\\.mjs$", ".mts");
    String source = Resources.read("dev/ironlint/workers/" + sourceName);
    Path file = LastingCache.forScripts(invocation).resolve(name);
    Bytes script = sourceName.equals(name) ? Bytes.of(source) : TypeErasure.of(source);
    if (!Disk.read(file).equals(Optional.of(script))) {
      Disk.replace(file, script);
    }
    return file;
  }
}
