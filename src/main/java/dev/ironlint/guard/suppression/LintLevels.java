package dev.ironlint.guard.suppression;

import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.config.model.RuleTable;
import dev.ironlint.guard.config.rust.CargoBuilds;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lints that Rust files turn on with `#![warn]`, `#![deny]` or `#![forbid]`. */
final class LintLevels {
  /** The part of a lint that `deny` and `forbid` have over `warn`. */
  static final String DENIED = "as an error";

  /** The lint that stands for all that warn. */
  private static final String WARNINGS = "warnings";

  /**
   * @param deniable whether `-D warnings` would make up for the loss
   */
  private record Lost(Suppression attribute, String lint, boolean deniable) {}

  private final List<Lost> lost = new ArrayList<>();
  private final Set<String> gained = new HashSet<>();

  /** Takes the attributes of one file, before and after. */
  void compare(List<Suppression> before, List<Suppression> after) {
    Set<String> old = lints(before);
    Set<String> now = lints(after);
    // `#![warn(warnings)]` overrules the command line.
    boolean obeysFlags = !now.contains(WARNINGS) || now.contains(Rules.part(WARNINGS, DENIED));
    for (Suppression attribute : before) {
      for (String lint : attribute.rules()) {
        String name = Rules.whole(lint);
        if (!now.contains(lint)) {
          boolean stillWarns = now.contains(name) || name.equals(WARNINGS);
          lost.add(new Lost(attribute, lint, obeysFlags && stillWarns));
        }
      }
    }
    now.stream().filter(lint -> !old.contains(lint)).forEach(gained::add);
  }

  /** Goes through the lints that are off or lower, and that no file, manifest or CI took over. */
  void forEachLost(ChangeSet set, BiConsumer<Suppression, String> attributeAndLint) {
    if (lost.isEmpty()) {
      return;
    }
    RuleTable renames = RuleTable.load("clippy-renames");
    RuleTable removed = RuleTable.load("clippy-removed");
    CargoBuilds builds = new CargoBuilds(set);
    for (Lost one : lost) {
      String file = RealPaths.relative(set.root(), one.attribute().file());
      String name = Rules.whole(one.lint());
      boolean denied = !name.equals(one.lint());
      List<String> names = new ArrayList<>(renames.tags(name));
      names.add(name);
      if (!removed.knows(name)
          && !isInCrateRoot(set, one)
          && !(one.deniable() && builds.failOnWarning(name, file))
          && names.stream()
              .noneMatch(
                  each ->
                      gained.contains(denied ? Rules.part(each, DENIED) : each)
                          || isInManifest(set, one.attribute().file(), each, denied))) {
        attributeAndLint.accept(one.attribute(), name);
      }
    }
  }

  /** Whether the module stands beside the roots of its crates, and each of them sets the lint. */
  private static boolean isInCrateRoot(ChangeSet set, Lost one) {
    Path module = one.attribute().file();
    List<Path> places = Stream.of("lib.rs", "main.rs").map(module::resolveSibling).toList();
    List<Inventory> roots =
        places.stream()
            .flatMap(
                root -> set.after().read(root).map(code -> Inventory.of(root, root, code)).stream())
            .toList();
    String name = Rules.whole(one.lint());
    return !roots.isEmpty()
        && roots.stream()
            .allMatch(
                root ->
                    lints(root.optIns()).contains(one.lint())
                        && !lints(root.suppressions()).contains(name));
  }

  /**
   * Whether the package's manifest sets the lint, or the workspace's that it takes its own from.
   */
  private static boolean isInManifest(ChangeSet set, Path file, String lint, boolean denied) {
    Pattern entry =
        Pattern.compile(
            "(?m)^[ \\t]*+(?:\\w++\\.)?"
                + Pattern.quote(lint.substring(lint.lastIndexOf(':') + 1))
                + "\\b[^#\\n]*[\"'](?:deny|forbid"
                + (denied ? ")" : "|warn)"));
    for (Path above = file.getParent();
        above != null && above.startsWith(set.root());
        above = above.getParent()) {
      String manifest = set.after().read(above.resolve("Cargo.toml")).map(Bytes::text).orElse("");
      if (entry.matcher(manifest.replace('-', '_')).find()) {
        return true;
      }
      if (!manifest.isEmpty()
          && !manifest.contains("[lints]")
          && !manifest.contains("lints.workspace")) {
        return false;
      }
    }
    return false;
  }

  private static Set<String> lints(List<Suppression> attributes) {
    Set<String> lints = new HashSet<>();
    attributes.forEach(attribute -> lints.addAll(attribute.rules()));
    return lints;
  }
}
