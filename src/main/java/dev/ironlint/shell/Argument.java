package dev.ironlint.shell;

import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A word after expansion, as far as that can be told before the command runs.
 *
 * @param text holds {@link #HOLE} in place of each stretch that is not known
 * @param source what the word stands for, if that is more than its text
 */
public record Argument(String text, @Nullable Source source) {
  /** A noncharacter, so that it survives being parsed again as part of a script. */
  public static final String HOLE = "\uFFFF";

  public static final Argument UNKNOWN = of(HOLE);

  /** The name that a hole has in a path. */
  private static final String UNKNOWN_NAME = "(unknown)";

  /** No system opens a longer path. */
  private static final int MAX_PATH = 4096;

  private static final List<String> SYSTEM_DIRECTORIES =
      List.of("", "/bin/", "/usr/bin/", "/usr/local/bin/", "/opt/homebrew/bin/");

  public sealed interface Source {}

  /** The files that match a pattern, in which a backslash quotes the next character. */
  public record Matches(String pattern, Listings listings) implements Source {}

  /**
   * What `find` selects: all down to a depth below the roots whose name matches a pattern.
   *
   * @param withExceptions whether it passes over some of those
   */
  public record Search(List<Argument> roots, List<String> names, int depth, boolean withExceptions)
      implements Source {}

  /** What an unknown value may well be: a default, an array's elements, or what a branch set. */
  public record Guess(List<Argument> words) implements Source {}

  /** The pipe of a process substitution. */
  public record Pipe(StreamContent content) implements Source {}

  public static Argument of(String text) {
    return new Argument(text, null);
  }

  static Argument guess(List<Argument> words) {
    return new Argument(HOLE, new Guess(words));
  }

  /** The words of its {@link Guess}, or else itself. */
  List<Argument> guessed() {
    return source instanceof Guess(List<Argument> words) ? words : List.of(this);
  }

  /** Whether the program gets exactly this text, as one word. */
  public boolean isKnown() {
    return source == null && !text.contains(HOLE);
  }

  /** Whether a path from {@link #resolve} is free of holes. */
  public static boolean isKnown(Path path) {
    return !path.toString().contains(UNKNOWN_NAME);
  }

  /** The text as an absolute path. Symlinks are not followed, and `..` is kept. */
  public Path resolve(Path directory) {
    try {
      Path path = directory.resolve(text.replace(HOLE, UNKNOWN_NAME));
      return path.toString().length() <= MAX_PATH ? path : directory.resolve("/" + UNKNOWN_NAME);
    } catch (InvalidPathException noPath) {
      return directory.resolve("/" + UNKNOWN_NAME);
    }
  }

  /** The paths meant: the one that is spelled, or those on disk that the pattern matches. */
  public List<Path> paths(Path directory) throws ShellSyntaxException {
    List<Path> matched =
        source instanceof Matches(String pattern, Listings listings)
            ? listings.expand(directory, pattern)
            : List.of();
    return matched.isEmpty() ? List.of(resolve(directory)) : matched;
  }

  /** The text less its first characters, as the value in `of=FILE`. */
  public Argument after(int length) {
    return of(text.substring(length));
  }

  /** The program that the word names, in lower case and without directory, version or `.exe`. */
  public String programName() {
    String name = text.substring(Math.max(text.lastIndexOf('/'), text.lastIndexOf('\\')) + 1);
    int version = name.indexOf('@');
    name = (version > 0 ? name.substring(0, version) : name).toLowerCase(Locale.ROOT);
    boolean suffixed = name.endsWith(".exe") || name.endsWith(".cmd") || name.endsWith(".ps1");
    return suffixed ? name.substring(0, name.length() - 4) : name;
  }

  /** Whether the word names the system's own program: a project's `./bin/cat` may do anything. */
  public boolean namesStandardProgram() {
    int name = text.lastIndexOf('/') + 1;
    return isKnown()
        && SYSTEM_DIRECTORIES.contains(text.substring(0, name))
        && (text.endsWith(programName()) || text.matches("[A-Z][a-z]+-[A-Za-z]+"));
  }

  public static List<String> texts(List<Argument> arguments) {
    List<String> texts = new ArrayList<>(arguments.size());
    for (Argument argument : arguments) {
      texts.add(argument.text);
    }
    return texts;
  }
}
