package dev.ironlint.trust;

import dev.ironlint.os.Scratch;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.shell.Programs;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.PolicyTree.Kind;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Finds the files, other than policy files, that an approval may cover. */
final class Scripts {
  private static final int MAX_ENTRIES = 100_000;
  private static final String POLICY_DIR = "$IRONLINT_POLICY_DIR/";

  /** What interpreters, tools and editors leave behind. */
  private static final Set<String> GENERATED =
      Set.of(
          "__pycache__", "node_modules", ".venv", ".git", ".coverage", ".eslintcache", ".DS_Store");

  private static final List<String> GENERATED_ENDINGS =
      List.of(".log", ".tmp", ".cache", ".tsbuildinfo", ".swp", "~");

  private final PolicyTree tree;
  private final SortedSet<Path> found = new TreeSet<>();
  private int entries;

  private Scripts(PolicyTree tree) {
    this.tree = tree;
  }

  /** All files in the scripts directories, and those in the project that a check runs directly. */
  static SortedSet<Path> of(
      Project project, Policy policy, Set<Path> directories, PolicyTree tree) {
    Scripts scripts = new Scripts(tree);
    for (Path directory : directories) {
      scripts.take(directory, Kind.LINK, List.of());
    }
    for (String word : wordsIn(policy)) {
      Path path = project.root().resolve(word).normalize();
      if (path.startsWith(project.top())
          && !isBelowGenerated(project.top().relativize(path))
          && tree.kind(path) == Kind.FILE) {
        scripts.found.add(path);
      }
    }
    return scripts.found;
  }

  /** The paths that the checks run. A command word without a "/" is sought on PATH instead. */
  private static Set<String> wordsIn(Policy policy) {
    Set<String> words = new HashSet<>();
    for (Check check : policy.checks()) {
      if (check.method() instanceof Method.Shell(List<Method.Step> steps, _, _)) {
        for (Method.Step step : steps) {
          List<String> programs = Programs.namedIn(step.command());
          for (String word : Programs.withScripts(step.command())) {
            if (word.contains("/") || !programs.contains(word)) {
              words.add(
                  word.startsWith(POLICY_DIR)
                      ? check.origin().resolveSibling(".") + word.substring(POLICY_DIR.length() - 1)
                      : fromRoot(word));
            }
          }
        }
      }
    }
    words.removeIf(word -> !isPath(word));
    return words;
  }

  private static String fromRoot(String word) {
    boolean rooted = word.startsWith("$IRONLINT_ROOT/") || word.startsWith("$PWD/");
    return rooted ? "." + word.substring(word.indexOf('/')) : word;
  }

  private static boolean isPath(String word) {
    try {
      return Path.of(word).getNameCount() > 0 && !word.startsWith("$");
    } catch (InvalidPathException e) {
      return false;
    }
  }

  /** Symlinks are followed, so that what a check would run through one is covered. */
  private void take(Path path, Kind listed, List<Path> above) {
    if (++entries > MAX_ENTRIES) {
      throw new Problem(
          Policy.SCRIPTS
              + " holds more than "
              + MAX_ENTRIES
              + " files, such as "
              + path
              + ". Move out what is not a script.");
    }
    Kind kind = listed == Kind.LINK ? tree.kind(path) : listed;
    if (kind == Kind.FILE) {
      found.add(path);
    } else if (kind == Kind.DIRECTORY && !above.contains(tree.real(path))) {
      List<Path> chain = new ArrayList<>(above);
      chain.add(tree.real(path));
      tree.list(path, name -> !isGenerated(name)).forEach((entry, its) -> take(entry, its, chain));
    }
  }

  private static boolean isBelowGenerated(Path relative) {
    for (Path part : relative) {
      if (isGenerated(part.toString())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isGenerated(String name) {
    return GENERATED.contains(name)
        || Scratch.isScratch(name)
        || (name.startsWith(".") && name.endsWith("_cache"))
        || GENERATED_ENDINGS.stream().anyMatch(name::endsWith);
  }
}
