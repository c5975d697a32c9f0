package dev.ironlint.setup.starter;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.glob.Glob;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.linter.ToolsInUse;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Scope;
import dev.ironlint.setup.LinterTrial;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tools that a project has set up, and where. */
public final class Stack {
  private static final int MAX_TRIAL_FILES = 5;
  private static final Pattern EXTENSION = Pattern.compile("\\.\\{?(\\w+)");

  private final Path root;
  private final List<String> files;
  private final ToolsInUse evidence;

  /** For each tool, the directories that hold a config: "" or a path that ends in a slash. */
  private final SortedMap<String, List<String>> homes;

  public Stack(Path root, Invocation invocation) {
    this.root = root;
    files = ProjectFiles.below(root, invocation).stream().filter(ToolsInUse::isOwnCode).toList();
    evidence = new ToolsInUse(root, files);
    homes = evidence.homes();
  }

  public boolean rarelyExplainsSuppressions() {
    return SuppressionGuard.reasonsAreRare(root, files);
  }

  public Set<String> linters() {
    return homes.keySet();
  }

  /** A sentence on the tools that the project uses and IronLint does not know, if there are any. */
  public Optional<String> unknown() {
    return Optional.of(others())
        .filter(others -> !others.isEmpty())
        .map(
            others ->
                "Seen, but not known to IronLint: "
                    + String.join(", ", others)
                    + ". A `run` check can run them.");
  }

  public List<String> others() {
    return evidence.others();
  }

  /** The globs that keep a tool to the packages that configure it; none if the top does. */
  List<String> scope(String linter) {
    List<String> packages = homesOf(linter).stream().filter(home -> !home.isEmpty()).toList();
    // Of all the kinds of lock file, those that the packages have keep the policy short.
    List<String> globs =
        LinterTrial.preset(linter).files().stream()
            .filter(
                glob ->
                    !Specs.named(linter).manifests().contains(glob)
                        || files.stream()
                            .anyMatch(
                                file ->
                                    file.endsWith("/" + glob)
                                        && packages.stream().anyMatch(file::startsWith)))
            .toList();
    Stream<String> inside =
        packages.stream()
            .map(home -> packageGlob(linter, home))
            .distinct()
            .flatMap(
                start ->
                    globs.stream().map(glob -> start + "**/" + glob.replaceFirst("^\\*\\*/", "")));
    return Stream.concat(inside, manifestsAbove(linter, packages)).toList();
  }

  /** A workspace keeps its lock file above its packages. */
  private Stream<String> manifestsAbove(String linter, List<String> packages) {
    return files.stream()
        .filter(
            file -> {
              int name = file.lastIndexOf('/') + 1;
              return Specs.named(linter).manifests().contains(file.substring(name))
                  && packages.stream()
                      .anyMatch(
                          home -> home.length() > name && home.startsWith(file.substring(0, name)));
            })
        .map(file -> "/" + literal(file));
  }

  /** Where every package of a directory uses the tool, so will those that are added later. */
  private String packageGlob(String linter, String home) {
    String parent = home.substring(0, home.lastIndexOf('/', home.length() - 2) + 1);
    Scope sources = new Scope(defaultScope(linter).files().subList(0, 1), List.of());
    boolean all =
        !parent.isEmpty()
            && files.stream()
                .filter(file -> file.startsWith(parent) && file.indexOf('/', parent.length()) > 0)
                .filter(sources::covers)
                .allMatch(file -> homesOf(linter).stream().anyMatch(file::startsWith));
    return all ? literal(parent) + "*/" : literal(home);
  }

  private static String literal(String path) {
    return path.replaceAll("[\\\\*?\\[\\]{},!]", "\\\\$0");
  }

  /** One file of each package, for a trial. A source directory's is likelier to be checked. */
  public List<ChangedFile> samples(String linter, LinterTrial trial) {
    Scope scope = new Scope(defaultScope(linter).files().subList(0, 1), List.of());
    Matcher extension = EXTENSION.matcher(scope.files().getFirst().pattern());
    String invented = "sample" + (extension.find() ? "." + extension.group(1) : "");
    List<ChangedFile> samples = new ArrayList<>();
    for (String home : homesOf(linter).stream().limit(MAX_TRIAL_FILES).toList()) {
      Stream<String> candidates =
          files.stream()
              .filter(file -> file.startsWith(home))
              .sorted(Comparator.comparing(file -> !("/" + file).contains("/src/")));
      samples.add(
          trial
              .sample(candidates, scope)
              .orElse(ChangedFile.proposed(root.resolve(home + invented), Bytes.EMPTY)));
    }
    return samples;
  }

  static Scope defaultScope(String linter) {
    return new Scope(
        LinterTrial.preset(linter).files().stream().map(Glob::compile).toList(), List.of());
  }

  private List<String> homesOf(String linter) {
    return homes.getOrDefault(linter, List.of());
  }
}
