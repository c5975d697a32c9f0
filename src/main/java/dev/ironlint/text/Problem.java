package dev.ironlint.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A failure that the person can mend. Its message says what, where and how, and is shown as is. */
public class Problem extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Problem(String message) {
    super(message);
  }

  public Problem(String message, Throwable cause) {
    super(message, cause);
  }

  /** Reads "cannot read /p/x: permission denied", for the action "read" and that path. */
  public static Problem cannot(String action, Path path, IOException cause) {
    return new Problem("cannot " + action + " " + path + ": " + reason(cause), cause);
  }

  /** What to tell a person about any failure, in place of a stack trace. */
  public static String describe(Throwable failure) {
    return switch (failure) {
      case Problem problem -> String.valueOf(problem.getMessage());
      case UncheckedIOException e when e.getCause() != null -> describe(e.getCause());
      case FileSystemException e -> e.getFile() + ": " + reason(e);
      case IOException e -> reason(e);
      case InvalidPathException e -> "not a usable path: " + Printable.line(e.getInput());
      case OutOfMemoryError _ -> "the input needs more memory than IronLint may use";
      default -> "a fault in IronLint, please report it: " + failure;
    };
  }

  private static String reason(IOException cause) {
    return switch (cause) {
      case NoSuchFileException _ -> "no such file or directory";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException _ -> "a file is in the way";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> String.valueOf(cause.getMessage());
    };
  }
}
