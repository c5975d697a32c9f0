package dev.ironlint.shell;

import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Expands the file name patterns of one command, with a limit on them all together. */
public final class Listings {
  /** A pattern is followed through this many directories at most. */
  private static final int MAX_DIRECTORIES = 2000;

  private static final int MAX_TRIED = 500_000;
  private static final int MAX_MATCHED = 100_000;

  private final Map<Path, String[]> names = new HashMap<>();
  private final Map<List<Object>, List<Path>> expansions = new HashMap<>();
  private int tried;
  private int matched;

  /** The files that a pattern matches, in order. A repeated pattern costs nothing more. */
  public List<Path> expand(Path directory, String pattern) throws ShellSyntaxException {
    List<Object> key = List.of(directory, pattern);
    List<Path> paths = expansions.get(key);
    if (paths == null) {
      paths = search(directory, pattern);
      matched += paths.size();
      if (matched > MAX_MATCHED) {
        throw tooWide();
      }
      expansions.put(key, paths);
    }
    return paths;
  }

  /** Whether a match of a relative pattern may start with a dash, and so pass for an option. */
  public boolean mayMatchOption(Path directory, String pattern) {
    String first = pattern.split("/", 2)[0];
    for (String name : namesIn(directory)) {
      if (++tried > MAX_TRIED || (name.startsWith("-") && Wildcards.matches(first, name))) {
        return true;
      }
    }
    return false;
  }

  private List<Path> search(Path directory, String pattern) throws ShellSyntaxException {
    List<Path> paths = List.of(pattern.startsWith("/") ? directory.resolve("/") : directory);
    int room = MAX_DIRECTORIES;
    boolean listed = false;
    for (String segment : pattern.split("/", -1)) {
      listed = Wildcards.isPattern(segment);
      List<Path> next = new ArrayList<>();
      if (listed) {
        for (int at = 0; at < paths.size() && room > 0; at++, room--) {
          addMatches(paths.get(at), segment, next);
        }
      } else {
        spend(paths.size());
        Argument name = Argument.of(segment.replaceAll("\\\\(.)", "$1"));
        paths.forEach(parent -> next.add(name.resolve(parent)));
      }
      paths = next;
    }
    return (listed ? paths.stream() : paths.stream().filter(path -> path.toFile().exists()))
        .sorted()
        .toList();
  }

  private void addMatches(Path parent, String segment, List<Path> matches)
      throws ShellSyntaxException {
    String[] candidates = namesIn(parent);
    spend(1 + candidates.length);
    for (String name : candidates) {
      if ((!name.startsWith(".") || segment.startsWith(".")) && Wildcards.matches(segment, name)) {
        matches.add(Argument.of(name).resolve(parent));
      }
    }
  }

  private String[] namesIn(Path directory) {
    return names.computeIfAbsent(
        directory, _ -> Objects.requireNonNullElse(directory.toFile().list(), new String[0]));
  }

  private void spend(int count) throws ShellSyntaxException {
    tried += count;
    if (tried > MAX_TRIED) {
      throw tooWide();
    }
  }

  private static ShellSyntaxException tooWide() {
    return ShellSyntaxException.tooMuch("its wildcards reach too many files");
  }
}
