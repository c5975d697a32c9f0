package dev.ironlint.os;

import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Everything that one run of a command may know of its caller.
 *
 * @param program the installed launcher
 * @param processes starts the children that end when this caller goes away
 */
public record Invocation(
    List<String> arguments,
    Path directory,
    Environment environment,
    Streams streams,
    Path program,
    Processes processes) {

  public InputStream in() {
    return streams.in();
  }

  public PrintStream out() {
    return streams.out();
  }

  public PrintStream err() {
    return streams.err();
  }

  /** A new owner-only directory outside the project, which lasts no longer than this caller. */
  public Scratch scratchDirectory() {
    return processes.scratchDirectory(environment);
  }

  /** A path from the command line, made absolute and free of symlinks. */
  public Path resolve(String path) {
    return RealPaths.resolve(directory, path);
  }
}
