package dev.ironlint.os;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Whole-file reads and writes that fail as a {@link Problem}. */
public final class Disk {
  public static final int MAX_FILE_BYTES = 256 << 20;

  private Disk() {}

  /** The content of a regular file; empty for a missing one, a directory, a pipe or a device. */
  public static Optional<Bytes> read(Path file) {
    // java.io.File reports a missing file without the cost of an exception.
    return file.toFile().isFile() ? readRegular(file, file.toFile().length()) : Optional.empty();
  }

  /**
   * For a file that was just seen to be regular, and about so large. Empty if it has gone since.
   */
  public static Optional<Bytes> readRegular(Path file, long size) {
    if (size > MAX_FILE_BYTES) {
      throw new Problem(file + " is over the limit of 256 MiB. Exclude it from the checks.");
    }
    // A stream takes half the system calls of Files.readAllBytes, which a sweep feels.
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] content = new byte[(int) size];
      if (in.readNBytes(content, 0, content.length) == size && in.read() < 0) {
        return Optional.of(Bytes.wrap(content));
      }
    } catch (IOException unexplained) {
      // The slower way says why.
    }
    try {
      return Optional.of(Bytes.wrap(Files.readAllBytes(file)));
    } catch (NoSuchFileException gone) {
      return Optional.empty();
    } catch (IOException e) {
      throw Problem.cannot("read", file, e);
    }
  }

  /**
   * Replaces a file in one step, creating its directories. A symlink is written through, and an
   * existing file keeps its permissions.
   */
  public static void replace(Path file, Bytes content) {
    Path target = RealPaths.of(file);
    Path draft = target.resolveSibling("." + RealPaths.name(target) + "." + randomName());
    try {
      try {
        Files.createDirectories(RealPaths.parent(target));
        Files.createFile(draft);
        if (Platform.CURRENT != Platform.WINDOWS && Files.exists(target)) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        Files.write(draft, content.array());
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        Files.deleteIfExists(draft);
        throw e;
      }
    } catch (IOException e) {
      throw Problem.cannot("write", file, e);
    }
  }

  /** Creates a directory, and any above it, that only its owner can enter. */
  public static Path privateDirectory(Path directory) {
    try {
      if (Files.isDirectory(directory)) {
        return directory;
      }
      return Platform.CURRENT == Platform.WINDOWS
          ? Files.createDirectories(directory)
          : Files.createDirectories(
              directory,
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      throw Problem.cannot("create", directory, e);
    }
  }

  /** Creates the directories above a file, and returns the file. */
  public static Path withParents(Path file) throws IOException {
    if (!RealPaths.parent(file).toFile().isDirectory()) {
      Files.createDirectories(RealPaths.parent(file));
    }
    return file;
  }

  /** Makes a copy executable if its original is. */
  public static void keepExecutable(Path original, Path copy) throws IOException {
    if (original.toFile().canExecute() && !copy.toFile().setExecutable(true)) {
      throw new IOException("the copy cannot be made executable");
    }
  }

  /** Creates a new, empty file that only its owner can read. */
  public static Path privateFile(Path file) throws IOException {
    return Platform.CURRENT == Platform.WINDOWS
        ? Files.createFile(file)
        : Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
  }

  /** Removes a file, or a directory with all that it holds. Symlinks are not followed. */
  public static void deleteTree(Path top) {
    try {
      if (Files.isDirectory(top, LinkOption.NOFOLLOW_LINKS)) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(top)) {
          entries.forEach(Disk::deleteTree);
        }
      }
      Files.deleteIfExists(top);
    } catch (NoSuchFileException gone) {
      // Someone else was removing it too.
    } catch (IOException e) {
      throw Problem.cannot("remove", top, e);
    }
  }

  /** The names in a directory, in no order; none if it is no directory or cannot be listed. */
  public static List<String> names(Path directory) {
    String[] names = directory.toFile().list();
    return names == null ? List.of() : List.of(names);
  }

  /** Sixteen hex digits, to keep concurrent callers' files apart. Not a secret. */
  public static String randomName() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }
}
