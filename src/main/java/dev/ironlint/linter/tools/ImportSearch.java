package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the TypeScript files that import some others, by path or by a name that those export. */
final class ImportSearch {
  private static final Pattern TYPED = Pattern.compile("(?s).*\\.(?:[cm]?tsx?|vue)");
  private static final Pattern EXPORTED =
      Pattern.compile(
          "\\bexport\\s+(?:(?:declare|default|abstract|async|const|let|var|function\\*?|class|enum|interface|type)\\s+)++([\\w$]+)"
              + "|\\bexport\\s+(?:type\\s+)?\\{([^}]{0,5000})}");
  private static final Pattern IMPORT =
      Pattern.compile(
          "\\bimport\\s([^'\";()]{0,5000}?)\\bfrom\\s*['\"]([^'\"\\n]+)|\\bimport\\s*\\(\\s*['\"]([^'\"\\n]+)");
  private static final Pattern SEPARATOR = Pattern.compile("[^\\w$]+");
  private static final Set<String> KEYWORDS = Set.of("", "as", "type", "default");

  private ImportSearch() {}

  static boolean isTyped(Path file) {
    return TYPED.matcher(RealPaths.name(file)).matches();
  }

  /**
   * The files below a run's directory that import a changed one. A barrel may lie between them.
   *
   * @param affected tells by an importer's text whether it is wanted
   */
  static List<Path> of(List<ChangedFile> changed, LinterRun run, Predicate<String> affected) {
    Set<String> stems = new HashSet<>();
    Set<String> names = new HashSet<>();
    for (ChangedFile file : changed) {
      stems.add(stem(file.path().toString().replace('\\', '/')));
      EXPORTED
          .matcher(file.current().bytes().text())
          .results()
          .flatMap(
              it -> SEPARATOR.splitAsStream(Objects.requireNonNullElse(it.group(1), it.group(2))))
          .forEach(names::add);
    }
    names.removeAll(KEYWORDS);
    return ProjectFiles.below(run.directory(), run.job().invocation()).stream()
        .map(run.directory()::resolve)
        .filter(ImportSearch::isTyped)
        .filter(
            file -> {
              String text = Disk.read(file).orElse(Bytes.EMPTY).text();
              return imports(file, text, stems, names) && affected.test(text);
            })
        .toList();
  }

  private static boolean imports(Path file, String text, Set<String> stems, Set<String> names) {
    for (Matcher found = IMPORT.matcher(text); found.find(); ) {
      String module = Objects.requireNonNullElse(found.group(2), found.group(3));
      String path =
          module.startsWith(".")
              ? file.resolveSibling(module).normalize().toString().replace('\\', '/')
              : module;
      if (stems.contains(stem(path))
          || SEPARATOR
              .splitAsStream(Objects.toString(found.group(1), ""))
              .anyMatch(names::contains)) {
        return true;
      }
    }
    return false;
  }

  /** The last part of a module's name: that of its directory, for an index. */
  private static String stem(String path) {
    return path.replaceFirst("(/index)?(\\.d)?(\\.[cm]?[jt]sx?)?$", "").replaceFirst(".*/", "");
  }
}
