package dev.ironlint.setup.starter;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.glob.Glob;
import dev.ironlint.linter.Linters;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Scope;
import dev.ironlint.setup.LinterTrial;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The linters that a project has configured, and where. */
final class Stack {
  private static final int MAX_TRIAL_FILES = 5;
  private static final Pattern EXTENSION = Pattern.compile("\\.\\{?(\\w+)");

  private final Path root;
  private final List<String> files;

  /** For each linter, the directories that hold a config: "" or a path that ends in a slash. */
  private final SortedMap<String, List<String>> homes = new TreeMap<>();

  Stack(Path root, Invocation invocation) {
    this.root = root;
    files = ProjectFiles.below(root, invocation).stream().filter(Stack::isOwnCode).toList();
    Map<String, List<String>> byDirectory = new TreeMap<>();
    for (String file : files) {
      String directory = file.substring(0, file.lastIndexOf('/') + 1);
      byDirectory.computeIfAbsent(directory, _ -> new ArrayList<>()).add(file);
    }
    byDirectory.forEach(
        (directory, names) -> {
          for (String linter : Linters.configuredIn(root, names)) {
            List<String> known = homes.computeIfAbsent(linter, _ -> new ArrayList<>());
            if (known.stream().noneMatch(directory::startsWith)) {
              known.add(directory);
            }
          }
        });
  }

  Set<String> linters() {
    return homes.keySet();
  }

  /** The globs that keep a linter to the packages that configure it; none if the top does. */
  List<String> scope(String linter) {
    List<String> globs = new ArrayList<>();
    for (String home : homesOf(linter)) {
      if (!home.isEmpty()) {
        String literal = home.replaceAll("[\\\\*?\\[\\]{},!]", "\\\\$0");
        for (String glob : LinterTrial.preset(linter).files()) {
          globs.add(literal + "**/" + glob.replaceFirst("^\\*\\*/", ""));
        }
      }
    }
    return globs;
  }

  /** Runs a linter once, on one file of each package. Returns why it cannot run, if it cannot. */
  Optional<String> trouble(String linter, LinterTrial trial) {
    Scope scope = defaultScope(linter);
    Matcher extension = EXTENSION.matcher(scope.files().getFirst().pattern());
    String invented = "sample" + (extension.find() ? "." + extension.group(1) : "");
    List<ChangedFile> samples = new ArrayList<>();
    for (String home : homesOf(linter).stream().limit(MAX_TRIAL_FILES).toList()) {
      samples.add(
          trial
              .sample(files.stream().filter(file -> file.startsWith(home)), scope)
              .orElse(ChangedFile.proposed(root.resolve(home + invented), Bytes.EMPTY)));
    }
    return trial.trouble(linter, samples, List.of());
  }

  static Scope defaultScope(String linter) {
    return new Scope(
        LinterTrial.preset(linter).files().stream().map(Glob::compile).toList(), List.of());
  }

  private List<String> homesOf(String linter) {
    return homes.getOrDefault(linter, List.of());
  }

  /** Dependencies bring their own configs, and outside git nothing says to ignore them. */
  private static boolean isOwnCode(String file) {
    return !file.contains("node_modules/") && !file.contains("site-packages/");
  }
}
