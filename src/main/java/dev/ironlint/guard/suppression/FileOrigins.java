package dev.ironlint.guard.suppression;

import dev.ironlint.change.FileChange;
import dev.ironlint.glob.IgnoreRules;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.config.LintConfigGuard;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Where the files and the code of a change come from. Asked only about what would be refused. */
final class FileOrigins {
  private static final int MOST_SEARCHED = 5000;
  private static final int HEADER_BYTES = 2000;
  private static final Pattern GENERATED = Pattern.compile("(?i)generated|do not (?:edit|modify)");
  private static final Pattern BUNDLE = Pattern.compile("(.*/)?dist/.*\\.([cm]?js|d\\.[cm]?ts)");

  /** The code that Browserify, webpack and esbuild put at the top of a bundle. */
  private static final Pattern BUNDLERS_PREAMBLE =
      Pattern.compile(
          "\\.code=\"MODULE_NOT_FOUND\"|__webpack_(require|modules)__|\\bvar __(defProp|commonJS) = ");

  private static final Pattern YARNS_OWN =
      Pattern.compile("(.*/)?(\\.yarn/(releases|plugins|sdks)/.*|\\.pnp\\.[^/]*)");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("(\\S+)\\s(?:.*\\s)?([-!]?)linguist-generated(=false)?.*");

  /** Shorter lines are too common to show where code came from. */
  private static final int TELLING_LINE = 15;

  private final ChangeSet set;
  private final Map<Path, Boolean> generated = new HashMap<>();
  private final Map<Path, Boolean> fresh = new HashMap<>();
  private final Map<String, Map<List<Object>, List<String>>> directivesByEnding = new HashMap<>();

  FileOrigins(ChangeSet set) {
    this.set = set;
  }

  String name(Path file) {
    return set.root().relativize(file).toString().replace('\\', '/');
  }

  /** Whether the file is new, and is not mostly code that another file had. */
  boolean isNew(Path file) {
    return fresh.computeIfAbsent(
        file,
        _ -> {
          FileChange change = FileChange.byPath(set.changes()).get(file);
          if (change == null || change.before() != null || change.movedFrom() != null) {
            return false;
          }
          Set<String> left = new HashSet<>();
          for (FileChange other : set.changes()) {
            Set<String> lost = lines(other.beforeOrEmpty());
            lost.removeAll(lines(other.afterOrEmpty()));
            left.addAll(lost);
          }
          Set<String> own = lines(change.afterOrEmpty());
          return 2 * own.stream().filter(left::contains).count() < Math.max(1, own.size() - 1);
        });
  }

  private static Set<String> lines(Bytes content) {
    return content
        .text()
        .lines()
        .map(String::strip)
        .filter(line -> line.length() >= TELLING_LINE)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /**
   * Whether the project had marked the path as generated, had a bundle there, or its linter left a
   * generator's file alone. Yarn's own files count too.
   */
  boolean isGenerated(Path file) {
    return generated.computeIfAbsent(
        file,
        _ -> {
          return isMarked(file)
              || YARNS_OWN.matcher(name(file)).matches()
              || set.before().read(file).filter(old -> isBundle(file, old)).isPresent()
              || (GENERATED.matcher(header(set.after().read(file).orElse(Bytes.EMPTY))).find()
                  && LintConfigGuard.wasIgnored(set, name(file)));
        });
  }

  private boolean isBundle(Path file, Bytes content) {
    return BUNDLE.matcher(name(file)).matches()
        || (name(file).matches("(?s).*\\.[cm]?js")
            && BUNDLERS_PREAMBLE.matcher(header(content)).find());
  }

  private static String header(Bytes content) {
    return Bytes.wrap(Arrays.copyOf(content.array(), Math.min(content.size(), HEADER_BYTES)))
        .latin1();
  }

  /** As in git, the nearest file decides, and its last line that matches. */
  private boolean isMarked(Path file) {
    for (Path directory = file.getParent();
        directory != null && directory.startsWith(set.root());
        directory = directory.getParent()) {
      String below = directory.relativize(file).toString().replace('\\', '/');
      Bytes attributes = set.before().read(directory.resolve(".gitattributes")).orElse(Bytes.EMPTY);
      for (String line : attributes.textWithoutBom().lines().toList().reversed()) {
        Matcher match = ATTRIBUTE.matcher(line.strip());
        if (match.matches()
            && IgnoreRules.of(List.of(match.group(1))).decide(below, false).orElse(false)) {
          return match.group(2).isEmpty() && match.group(3) == null;
        }
      }
    }
    return false;
  }

  /** Another file that had the same directive on the same code, and still has it. */
  Optional<String> original(Suppression copy) {
    String name = name(copy.file());
    return directivesByEnding
        .computeIfAbsent(name.substring(name.lastIndexOf('.') + 1), this::oldDirectives)
        .getOrDefault(key(copy), List.of())
        .stream()
        .filter(other -> !other.equals(name) && set.keeps(other))
        .filter(other -> copy.reach() != Suppression.Reach.FILE || isCopyOf(other, copy.file()))
        .findFirst();
  }

  /** Whether a file is new and mostly the lines of another, as when it is renamed in two steps. */
  private boolean isCopyOf(String other, Path file) {
    Set<String> own = lines(set.after().read(file).orElse(Bytes.EMPTY));
    Set<String> old = lines(set.before().read(set.root().resolve(other)).orElse(Bytes.EMPTY));
    // The directive's own line shows nothing.
    return set.before().read(file).isEmpty()
        && 2 * (own.stream().filter(old::contains).count() - 1) > own.size() - 1;
  }

  private Map<List<Object>, List<String>> oldDirectives(String ending) {
    Map<List<Object>, List<String>> found = new HashMap<>();
    for (String other :
        set.trackedFiles().get().stream()
            .filter(each -> each.endsWith(ending))
            .limit(MOST_SEARCHED)
            .toList()) {
      Path file = set.root().resolve(other);
      for (Suppression each :
          Inventory.of(file, file, set.before().read(file).orElse(Bytes.EMPTY)).suppressions()) {
        found.computeIfAbsent(key(each), _ -> new ArrayList<>()).add(other);
      }
    }
    return found;
  }

  private static List<Object> key(Suppression directive) {
    return List.of(directive.comment(), directive.surroundings());
  }
}
