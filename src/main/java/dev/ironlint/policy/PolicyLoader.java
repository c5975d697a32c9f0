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

  private final Map<String, ToolDefaults> presets;
  private final Function<Path, Optional<Bytes>> reader;
  private final Map<Path, PolicyFile> loaded = new LinkedHashMap<>();
  private final List<Path> chain = new ArrayList<>();
  private final PatternBudget budget = new PatternBudget();
  private int entries;

  private PolicyLoader(Map<String, ToolDefaults> presets, Function<Path, Optional<Bytes>> reader) {
    this.presets = presets;
    this.reader = reader;
  }

  /**
   * Loads the policy in a file.
   *
   * @param reader gives each file's content, so that the caller can vet the very bytes that count
   * @throws Problem with file, line and column, if the policy is invalid
   */
  public static Policy load(
      Path file, Map<String, ToolDefaults> presets, Function<Path, Optional<Bytes>> reader) {
    Bytes content = reader.apply(file).orElseThrow(() -> missing(file));
    PolicyLoader loader = new PolicyLoader(presets, reader);
    loader.visit(RealPaths.of(file), content);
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
    Path spelled = pathIn(entry);
    Bytes content =
        reader
            .apply(spelled)
            .orElseThrow(
                () ->
                    entry.problem(
                        "names "
                            + spelled
                            + ", where there is no file. Give a path from this file's directory; `~` and URLs do not work."));
    Path file = RealPaths.of(spelled);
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

  private static Path pathIn(Field entry) {
    try {
      return entry.place().file().resolveSibling(entry.text());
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
