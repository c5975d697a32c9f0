package dev.ironlint.harness.gemini;

import dev.ironlint.edit.AgentPaths;
import dev.ironlint.git.Repository;
import dev.ironlint.glob.IgnoreRules;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** The file that Gemini CLI takes a model's path to mean. */
final class GeminiPaths {
  private static final int MAX_DIRECTORIES = 50;

  private GeminiPaths() {}

  static Path resolve(Path directory, String given) {
    return AgentPaths.resolve(directory, AgentPaths.percentDecoded(cleaned(directory, given)));
  }

  /** A relative path that does not exist means the one file nearby whose path ends so. */
  static Path find(Path directory, String given) {
    Path direct = resolve(directory, given);
    Path name = Path.of(cleaned(directory, given));
    if (name.isAbsolute() || Files.exists(direct)) {
      return direct;
    }
    List<Path> found =
        named(RealPaths.name(name), directory).stream()
            .filter(file -> file.toString().endsWith(name.toString()))
            .toList();
    return found.size() == 1 ? found.getFirst() : direct;
  }

  private static String cleaned(Path directory, String given) {
    String path = given.replace("\0", "");
    if (!path.startsWith("@") || Files.exists(directory.resolve(path))) {
      return path;
    }
    String first = path.split("[/\\\\]", 2)[0];
    String rest = path.replaceFirst("^@[/\\\\]*", "");
    boolean literal = first.length() > 1 && Files.exists(directory.resolve(first));
    return literal || rest.isEmpty() ? path : rest;
  }

  /** Breadth first, in the order of the names, past what git or Gemini CLI ignores. */
  private static List<Path> named(String name, Path top) {
    boolean inGit = Repository.around(top).isPresent();
    Map<Path, IgnoreRules> ignores = new HashMap<>();
    List<Path> directories = new ArrayList<>(List.of(top));
    List<Path> found = new ArrayList<>();
    for (int i = 0; i < Math.min(directories.size(), MAX_DIRECTORIES); i++) {
      Path directory = directories.get(i);
      String gitRules = inGit ? ".git\n" + text(directory.resolve(".gitignore")) : "";
      String ownRules = i == 0 ? text(top.resolve(".geminiignore")) : "";
      ignores.put(directory, IgnoreRules.of((gitRules + "\n" + ownRules).lines().toList()));
      for (String entry : new TreeSet<>(Disk.names(directory))) {
        Path path = directory.resolve(entry);
        boolean isDirectory = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
        boolean wanted = entry.equals(name) && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS);
        if ((isDirectory || wanted) && !isIgnored(path, isDirectory, ignores)) {
          (isDirectory ? directories : found).add(path);
        }
      }
    }
    return found;
  }

  private static boolean isIgnored(Path path, boolean isDirectory, Map<Path, IgnoreRules> ignores) {
    for (Path above = path.getParent(); above != null; above = above.getParent()) {
      IgnoreRules rules = ignores.get(above);
      Optional<Boolean> ignored =
          rules == null
              ? Optional.empty()
              : rules.decide(RealPaths.relative(above, path), isDirectory);
      if (ignored.isPresent()) {
        return ignored.get();
      }
    }
    return false;
  }

  private static String text(Path file) {
    return Disk.read(file).map(Bytes::textWithoutBom).orElse("");
  }
}
