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

/** How a hook finds the installed program, whatever the PATH that an agent was started with. */
public final class Launcher {
  private static final String DEFAULT_DIRECTORY = ".local/bin";

  /** Holds a script that leads to an install under any other prefix. */
  private static final String SIGNPOST_DIRECTORY = ".local/share/ironlint/bin";

  /** Where to look after the PATH, below the home directory. */
  public static final List<String> FALLBACKS = List.of(DEFAULT_DIRECTORY, SIGNPOST_DIRECTORY);

  /** A shell assignment that is the same for every user, and so fit for a committed file. */
  public static final String SEARCH =
      "PATH=\"$PATH:$HOME/" + String.join(":$HOME/", FALLBACKS) + "\"";

  private Launcher() {}

  /** The program that {@link #SEARCH} finds. */
  public static Optional<Path> found(Invocation invocation) {
    Path home = invocation.environment().home();
    return onPath(invocation)
        .or(
            () ->
                FALLBACKS.stream()
                    .map(directory -> home.resolve(directory).resolve("ironlint"))
                    .filter(Files::isExecutable)
                    .findFirst());
  }

  /** What is wrong with typing `ironlint`, and the remedy. */
  public static Optional<String> pathTrouble(Invocation invocation) {
    Path directory = RealPaths.parent(invocation.program());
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
    if (FALLBACKS.stream().noneMatch(each -> RealPaths.of(home.resolve(each)).equals(directory))) {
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
    return invocation.environment().which("ironlint", invocation.directory());
  }
}
