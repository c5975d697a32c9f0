package dev.ironlint.setup;

import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.syntax.Quoting;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** How a hook finds the installed program, whatever the PATH that an agent was started with. */
public final class Launcher {
  private static final String DEFAULT_DIRECTORY = ".local/bin";

  /** Holds a script that leads to an install under any other prefix. */
  private static final String SIGNPOST_DIRECTORY = ".local/share/ironlint/bin";

  /** The npm package's install. It comes before the PATH, which may lead into node_modules. */
  public static final String NPM_DIRECTORY = ".local/share/ironlint/npm/bin";

  /** Where to look after the PATH, below the home directory. */
  public static final List<String> FALLBACKS = List.of(DEFAULT_DIRECTORY, SIGNPOST_DIRECTORY);

  /** A shell assignment that is the same for every user, and so fit for a committed file. */
  public static final String SEARCH =
      "PATH=\"$HOME/" + NPM_DIRECTORY + ":$PATH:$HOME/" + String.join(":$HOME/", FALLBACKS) + "\"";

  private Launcher() {}

  /** The program that {@link #SEARCH} finds. */
  public static Optional<Path> found(Invocation invocation) {
    Path home = invocation.environment().home();
    Function<String, Optional<Path>> inHome =
        directory ->
            Optional.of(home.resolve(directory).resolve("ironlint")).filter(Files::isExecutable);
    return inHome
        .apply(NPM_DIRECTORY)
        .or(() -> onPath(invocation))
        .or(() -> FALLBACKS.stream().map(inHome).flatMap(Optional::stream).findFirst());
  }

  /** What is wrong with typing `ironlint`, and the remedy. */
  public static Optional<String> pathTrouble(Invocation invocation) {
    Path directory = RealPaths.parent(invocation.program());
    Path ofNpm = invocation.environment().home().resolve(NPM_DIRECTORY);
    if (RealPaths.of(ofNpm).equals(RealPaths.of(directory))) {
      return Optional.empty();
    }
    if (Files.isExecutable(ofNpm.resolve("ironlint"))) {
      return Optional.of(
          "the npm package left another install, and shared hooks will run that one. Remove "
              + RealPaths.parent(ofNpm)
              + ".");
    }
    Optional<Path> first = onPath(invocation);
    if (first.isEmpty()) {
      return Optional.of("`ironlint` is not on PATH. Add " + directory + " to it.");
    }
    return first
        .filter(other -> !RealPaths.of(other).equals(RealPaths.of(invocation.program())))
        .map(
            other ->
                "`ironlint` on PATH is another install, %s, and shared hooks will run that one. Remove it, or put %s first."
                    .formatted(other, directory));
  }

  /** Lets {@link #SEARCH} find this install. All projects share the script, so it stays. */
  static void leaveSignpost(Invocation invocation) {
    Path home = invocation.environment().home();
    Path signpost = home.resolve(SIGNPOST_DIRECTORY).resolve("ironlint");
    Path directory = RealPaths.of(RealPaths.parent(invocation.program()));
    if (Stream.concat(Stream.of(NPM_DIRECTORY), FALLBACKS.stream())
        .noneMatch(each -> RealPaths.of(home.resolve(each)).equals(directory))) {
      Disk.replace(
          signpost, Bytes.of("#!/bin/sh\nexec " + quoted(invocation.program()) + " \"$@\"\n"));
      makeExecutable(signpost);
    }
  }

  /** A path as one shell word. */
  public static String quoted(Path file) {
    return Quoting.word(file.toString().replace(File.separatorChar, '/'));
  }

  public static void makeExecutable(Path file) {
    if (!file.toFile().setExecutable(true, false)) {
      throw new Problem("cannot make " + file + " executable. Check who owns it.");
    }
  }

  private static Optional<Path> onPath(Invocation invocation) {
    return invocation.environment().whichFile("ironlint", invocation.directory());
  }
}
