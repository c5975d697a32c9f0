package dev.ironlint.guard.config;

import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Lays out a project as it was before a change, outside it. The files that a config is made of are
 * copies, and so find each other; all else is a link to the real thing.
 */
record EarlierTree(ChangeSet change, Set<String> inputs, Path top) {
  void build() throws IOException {
    Set<String> own =
        inputs.stream()
            .filter(
                path ->
                    !path.startsWith("..")
                        && !path.startsWith("/")
                        && !path.contains("node_modules/"))
            .collect(Collectors.toSet());
    // A workspace's package is reached through a link, which must lead to the copy.
    inputs.stream()
        .filter(path -> path.contains("node_modules/") && path.endsWith("/package.json"))
        .map(ProjectPaths::directory)
        .filter(path -> !path.startsWith("..") && !real(path).contains("node_modules/"))
        .forEach(own::add);
    build("", own);
  }

  private void build(String directory, Set<String> own) throws IOException {
    Files.createDirectories(top.resolve(directory));
    Set<String> names = new TreeSet<>(Disk.names(change.root().resolve(directory)));
    own.stream()
        .filter(path -> ProjectPaths.isBelow(path, directory))
        .forEach(
            path ->
                names.add(
                    path.substring(directory.isEmpty() ? 0 : directory.length() + 1)
                        .split("/", 2)[0]));
    names.remove(".git");
    for (String name : names) {
      String path = ProjectPaths.join(directory, name);
      Path original = change.root().resolve(path);
      if (own.contains(path) && path.contains("node_modules/")) {
        Files.createSymbolicLink(top.resolve(path), top.resolve(real(path)));
      } else if (own.stream().anyMatch(one -> ProjectPaths.isBelow(one, path))
          && change.before().read(original).isEmpty()) {
        build(path, own);
      } else if (own.contains(path) && !Files.isDirectory(original)) {
        change
            .before()
            .read(original)
            .ifPresent(content -> Disk.replace(top.resolve(path), content));
      } else {
        Files.createSymbolicLink(top.resolve(path), original);
      }
    }
  }

  private String real(String path) {
    return RealPaths.relative(change.root(), RealPaths.of(change.root().resolve(path)));
  }
}
