package dev.ironlint.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Loads a policy file with all that it extends. The first file to define something wins. */
public final class PolicyLoader {
  private static final int MAX_FILES = 256;

  /** A file is read again for each entry that names it. */
  private static final int MAX_ENTRIES = 4 * MAX_FILES;

  static final List<String> PIN_KEYS = List.of("repo", "rev", "path");

  private final Map<String, ToolDefaults> presets;
  private final PolicySource source;
  private final Map<Path, PolicyFile> loaded = new LinkedHashMap<>();
  private final List<Path> chain = new ArrayList<>();
  private final PatternBudget budget = new PatternBudget();
  private int entries;

  private PolicyLoader(Map<String, ToolDefaults> presets, PolicySource source) {
    this.presets = presets;
    this.source = source;
  }

  /**
   * Loads the policy in a file.
   *
   * @throws Problem with file, line and column, if the policy is invalid
   */
  public static Policy load(Path file, Map<String, ToolDefaults> presets, PolicySource source) {
    Bytes content = source.read(file).orElseThrow(() -> missing(file));
    PolicyLoader loader = new PolicyLoader(presets, source);
    loader.visit(source.real(file), content);
    return merge(file, loader.loaded.values());
  }

  public static Problem missing(Path file) {
    return new Problem("there is no policy file at " + file + ". Run `ironlint init` to make one.");
  }

  private void visit(Path file, Bytes content) {
    PolicyFile read = PolicyFile.read(file, content, presets, budget);
    loaded.put(file, read);
    chain.add(file);
    for (Field parent : read.parents()) {
      inherit(parent);
    }
    chain.removeLast();
  }

  private void inherit(Field entry) {
    if (++entries > MAX_ENTRIES) {
      throw entry.problem("has more than " + MAX_ENTRIES + " entries in all. Name each file once.");
    }
    boolean pinned = entry.value() instanceof YamlNode.Mapping;
    Path spelled =
        pinned ? pinnedFile(entry) : pathIn(entry, RealPaths.parent(entry.place().file()));
    Bytes content =
        source
            .read(spelled)
            .orElseThrow(
                () ->
                    entry.problem(
                        "names "
                            + spelled
                            + ", where there is no file. "
                            + (pinned
                                ? "Give `path` from the top of that repository."
                                : "Give a path from this file's directory, or `{repo: URL, rev: COMMIT, path: FILE}`; `~` does not work.")));
    Path file = source.real(spelled);
    if (chain.contains(file)) {
      String cycle =
          chain.stream()
              .skip(chain.indexOf(file))
              .map(link -> link + " -> ")
              .collect(Collectors.joining());
      throw entry.problem("forms a cycle: " + cycle + file + ". Remove one of these entries.");
    }
    if (loaded.containsKey(file)) {
      return;
    }
    if (loaded.size() == MAX_FILES) {
      throw entry.problem("reaches more than " + MAX_FILES + " files. Merge some of them.");
    }
    visit(file, content);
  }

  private Path pinnedFile(Field entry) {
    Fields fields = entry.fields(PIN_KEYS);
    Function<String, Field> required =
        key ->
            fields
                .get(key)
                .orElseThrow(
                    () ->
                        entry.problem(
                            "needs `" + key + "` here: `{repo: URL, rev: COMMIT, path: FILE}`."));
    Field repo = required.apply("repo");
    Field rev = required.apply("rev");
    Field path = required.apply("path");
    if (repo.text().isBlank() || repo.text().startsWith("-")) {
      throw repo.problem("must be a URL or a path that git can fetch from.");
    }
    if (!rev.text().matches("\\p{XDigit}{40}|\\p{XDigit}{64}")) {
      throw rev.problem(
          "must be a full commit id, since a branch or a tag can move. `git ls-remote URL` lists them.");
    }
    // As in git, a colon makes it a URL. Anything else is a path from this file's directory.
    String location =
        repo.text().contains(":")
            ? repo.text()
            : pathIn(repo, RealPaths.parent(entry.place().file())).normalize().toString();
    Pin pin = new Pin(location, rev.text().toLowerCase(Locale.ROOT));
    Path copy =
        source
            .copyOf(pin)
            .orElseThrow(
                () ->
                    entry.problem(
                        "names "
                            + pin
                            + ", which is not fetched yet. A person must run `ironlint trust`."));
    Path file = pathIn(path, copy).normalize();
    if (!file.startsWith(copy)) {
      throw path.problem("leads out of the repository. Give it from the repository's top.");
    }
    return file;
  }

  private static Path pathIn(Field entry, Path directory) {
    try {
      return directory.resolve(entry.text());
    } catch (InvalidPathException e) {
      throw entry.problem("names no usable path. Remove the special characters.");
    }
  }

  private static Policy merge(Path file, Collection<PolicyFile> files) {
    Map<String, Check> checks = new TreeMap<>(PolicyLoader::inByteOrder);
    Optional<PolicyFile.Execution> execution = Optional.empty();
    GuardKeys guards = GuardKeys.NONE;
    for (PolicyFile each : files) {
      for (Check check : each.checks()) {
        checks.putIfAbsent(check.id(), check);
      }
      execution = execution.or(each::execution);
      guards = guards.over(each.guards());
    }
    PolicyFile.Execution chosen = execution.orElse(PolicyFile.Execution.DEFAULT);
    return new Policy(
        file, List.copyOf(checks.values()), chosen.timeout(), chosen.jobs(), guards.withDefaults());
  }

  private static int inByteOrder(String one, String other) {
    return Arrays.compareUnsigned(one.getBytes(UTF_8), other.getBytes(UTF_8));
  }
}
