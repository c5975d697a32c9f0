package dev.ironlint.guard.config.eslint;

import dev.ironlint.change.FileView;
import dev.ironlint.guard.config.module.Modules;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.text.Bytes;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether a module config in a file's directory, or above it, may import the file. It runs
 * for every edit of a script, so it only scans for relative imports. It asks the disk before the
 * view, which takes ten times as long to find that a file is not there.
 */
public final class Importers {
  private static final Pattern IMPORT =
      Pattern.compile("(?U)(?:from|import|require)[\\s(]*[\"'`](\\.[^\"'`\\n]*)");
  private static final List<String> CONFIGS =
      Stream.concat(EslintReader.FLAT_NAMES.stream(), OxlintReader.ALL_NAMES.stream())
          .filter(name -> Modules.isModule(ProjectPaths.extension(name)))
          .toList();
  private static final int MAX_MODULES = 200;

  private final Path root;
  private final FileView view;

  /** A large change has many files to a directory. */
  private final Map<String, List<String>> configs = new HashMap<>();

  public Importers(Path root, FileView view) {
    this.root = root;
    this.view = view;
  }

  public boolean reach(String name) {
    String extension = ProjectPaths.extension(name);
    if (!Modules.isModule(extension) && !extension.equals("json")) {
      return false;
    }
    File top = root.toFile();
    List<String> modules = new ArrayList<>();
    for (String directory : ProjectPaths.upFrom(ProjectPaths.directory(name))) {
      String prefix = directory.isEmpty() ? "" : directory + "/";
      modules.addAll(
          configs.computeIfAbsent(
              prefix,
              _ ->
                  CONFIGS.stream()
                      .map(prefix::concat)
                      .filter(path -> new File(top, path).isFile())
                      .toList()));
    }
    for (int i = 0; i < modules.size(); i++) {
      String text = view.read(root.resolve(modules.get(i))).map(Bytes::text).orElse("");
      if (i == MAX_MODULES
          || (text.contains("readFile") && text.contains(ProjectPaths.last(name)))) {
        return true;
      }
      Matcher imported = IMPORT.matcher(text.contains("./") ? text : "");
      while (imported.find()) {
        Optional<String> file =
            Modules.candidates(
                    ProjectPaths.join(ProjectPaths.directory(modules.get(i)), imported.group(1)))
                .filter(path -> path.equals(name) || new File(top, path).isFile())
                .findFirst();
        if (file.equals(Optional.of(name))) {
          return true;
        }
        file.filter(path -> !modules.contains(path)).ifPresent(modules::add);
      }
    }
    return false;
  }
}
