package dev.ironlint.guard.self;

import dev.ironlint.os.Invocation;
import java.nio.file.Path;

/** Reads a shell command for attempts on the gate's own switches, and for what it will write. */
public final class ShellGuard {
  private ShellGuard() {}

  public static ShellReview review(String command, Path directory, Invocation invocation) {
    throw new UnsupportedOperationException();
  }
}
