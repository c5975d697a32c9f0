package dev.ironlint.linter;

import dev.ironlint.linter.spec.ConfigName;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which tools a project's files show it to use, and where. Nothing is run. */
public final class ToolsInUse {
  /** Directories whose configs belong to other people's code, or to test data. */
  private static final Set<String> NOT_THE_PROJECTS =
      Set.of(
          "node_modules",
          "site-packages",
          "vendor",
          "third_party",
          "fixtures",
          "__fixtures__",
          "testdata");

  private final Path root;
  private final Map<String, List<String>> byName;

  public ToolsInUse(Path root, List<String> relativeFiles) {
    this.root = root;
    byName =
        relativeFiles.stream()
            .filter(ToolsInUse::isOwnCode)
            .collect(Collectors.groupingBy(ToolsInUse::lastName));
  }

  public static boolean isOwnCode(String file) {
    return Stream.of(file.split("/")).noneMatch(NOT_THE_PROJECTS::contains);
  }

  /**
   * For each known tool, the outermost directories that use it: "" or a path with a final slash.
   */
  public SortedMap<String, List<String>> homes() {
    SortedMap<String, List<String>> homes = new TreeMap<>();
    Specs.all().forEach(spec -> homes.put(spec.name(), homesOf(spec.evidence())));
    for (LinterSpec spec : Specs.all()) {
      List<String> own = homesOf(spec.evidence());
      for (String replaced : spec.replaces()) {
        homes.computeIfPresent(
            replaced,
            (_, theirs) ->
                theirs.stream().filter(it -> own.stream().noneMatch(it::startsWith)).toList());
      }
    }
    homes.values().removeIf(List::isEmpty);
    return homes;
  }

  /** The tools that the project uses and that have no spec. */
  public List<String> others() {
    return Specs.otherTools().entrySet().stream()
        .filter(tool -> !homesOf(tool.getValue()).isEmpty())
        .map(Map.Entry::getKey)
        .sorted(String.CASE_INSENSITIVE_ORDER)
        .toList();
  }

  private List<String> homesOf(List<ConfigName> signs) {
    Set<String> found = new TreeSet<>();
    for (ConfigName sign : signs) {
      byName.getOrDefault(lastName(sign.name()), List.of()).stream()
          .filter(file -> ("/" + file).endsWith("/" + sign.name()))
          .map(file -> file.substring(0, file.length() - sign.name().length()))
          .filter(directory -> sign.isIn(root.resolve(directory)))
          .forEach(found::add);
    }
    List<String> outermost = new ArrayList<>();
    for (String directory : found) {
      if (outermost.isEmpty() || !directory.startsWith(outermost.getLast())) {
        outermost.add(directory);
      }
    }
    return outermost;
  }

  private static String lastName(String file) {
    return file.substring(file.lastIndexOf('/') + 1);
  }
}
