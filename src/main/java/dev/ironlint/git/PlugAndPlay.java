package dev.ironlint.git;

import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes Yarn's Plug'n'Play work in a copy of a project. There is no node_modules to link to: a map
 * gives the place of each package, relative to the map itself.
 */
public final class PlugAndPlay {
  public static final String MAP = ".pnp.cjs";

  private static final List<String> MAPS = List.of(MAP, ".pnp.data.json", ".pnp.loader.mjs");
  private static final String STATE = "install-state.gz";

  /** The place of an installed package. Those of the workspace's own packages stay in the copy. */
  private static final Pattern INSTALLED =
      Pattern.compile(
          "(?<=\"packageLocation\": ?\")(?:\\.\\./[^\"]*|[^\"]*/node_modules/[^\"]*)(?=\")");

  private PlugAndPlay() {}

  /** Does nothing unless the directory holds a map. Nothing is written through a link. */
  public static void carryOver(Path directory, Path copy) {
    if (!directory.resolve(MAP).toFile().exists() || !RealPaths.of(copy).equals(copy)) {
      return;
    }
    try {
      for (String name : MAPS) {
        for (Bytes map : Disk.read(directory.resolve(name)).stream().toList()) {
          Files.deleteIfExists(copy.resolve(name));
          Files.writeString(
              copy.resolve(name),
              INSTALLED.matcher(map.text()).replaceAll(place -> moved(place, directory, copy)));
        }
      }
      for (String name : List.of("yarn.lock", ".yarnrc.yml")) {
        if (Files.exists(directory.resolve(name)) && !Files.exists(copy.resolve(name))) {
          Files.copy(directory.resolve(name), copy.resolve(name));
        }
      }
      addOwnFiles(directory.resolve(".yarn"), copy.resolve(".yarn"));
    } catch (IOException e) {
      throw Problem.cannot("copy", directory.resolve(MAP), e);
    }
  }

  private static String moved(MatchResult place, Path directory, Path copy) {
    Path fromCopy = copy.relativize(directory.resolve(place.group()).normalize());
    return Matcher.quoteReplacement(fromCopy.toString().replace(File.separatorChar, '/') + "/");
  }

  /** Yarn's release and plugins are linked. It rewrites its state if the lock file is another. */
  private static void addOwnFiles(Path own, Path copy) throws IOException {
    if (Files.isSymbolicLink(copy)) {
      Files.delete(copy);
    }
    Files.createDirectories(copy);
    for (String name : Disk.names(own)) {
      if (name.equals(STATE)) {
        Files.copy(own.resolve(name), copy.resolve(name), StandardCopyOption.REPLACE_EXISTING);
      } else if (!Files.exists(copy.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
        Files.createSymbolicLink(copy.resolve(name), own.resolve(name));
      }
    }
  }
}
