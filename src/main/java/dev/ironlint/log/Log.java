package dev.ironlint.log;

import dev.ironlint.os.Disk;
import dev.ironlint.os.Platform;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** A project's log, in .ironlint/log.jsonl. */
public final class Log {
  /** Past this size the log becomes the older file, replacing the one before. */
  static final long MAX_BYTES = 10 << 20;

  private static final Set<PosixFilePermission> OWNER_ONLY =
      Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE);
  private static final Set<OpenOption> APPEND =
      Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND, LinkOption.NOFOLLOW_LINKS);
  private static final int LOCK_TRIES = 200;
  private static final long LOCK_PAUSE_NANOS = 500_000;

  /** File locks belong to the process, so its threads need a lock of their own. */
  private static final Object THREADS = new Object();

  private Log() {}

  /**
   * Appends whole lines, safely beside other threads and processes.
   *
   * @throws Problem if the log cannot be written
   */
  public static void append(Path root, List<LogEntry> entries) {
    if (entries.isEmpty()) {
      return;
    }
    byte[] lines = LogLines.write(entries);
    LogFiles files = new LogFiles(root);
    try {
      synchronized (THREADS) {
        do {
          prepare(files);
        } while (!appendUnlessFull(files, lines));
      }
    } catch (IOException e) {
      throw Problem.cannot("write", files.current(), e);
    }
  }

  /** A cloned repository can hold any of these paths, as a symlink or open to everyone. */
  private static void prepare(LogFiles files) throws IOException {
    if (!Files.isDirectory(files.directory(), LinkOption.NOFOLLOW_LINKS)) {
      if (Files.isSymbolicLink(files.directory())) {
        throw new Problem(
            "the log is not written, because "
                + files.directory()
                + " is a symlink. Make it a directory.");
      }
      Files.createDirectories(files.directory());
    }
    BasicFileAttributes log = LogFiles.attributes(files.current());
    if (log != null && !log.isRegularFile()) {
      throw new Problem(
          "the log is not written, because "
              + files.current()
              + " is not a regular file. Remove it.");
    }
    if (log instanceof PosixFileAttributes posix && !posix.permissions().equals(OWNER_ONLY)) {
      Files.setPosixFilePermissions(files.current(), OWNER_ONLY);
    }
    if (log == null || !files.ignoreFile().toFile().exists()) {
      hideFromGit(files.ignoreFile());
    }
  }

  /** An ignore file that is the project's own keeps its lines, and stays visible to git. */
  private static void hideFromGit(Path ignoreFile) throws IOException {
    if (Files.isSymbolicLink(ignoreFile)) {
      return;
    }
    String rules = Disk.read(ignoreFile).orElse(Bytes.EMPTY).text();
    if (!rules.contains(LogFiles.NAME)) {
      String before = rules.isEmpty() ? "/.gitignore\n" : rules.endsWith("\n") ? "" : "\n";
      Files.writeString(
          ignoreFile, before + "/" + LogFiles.NAME + "*\n", APPEND.toArray(new OpenOption[0]));
    }
  }

  /** Rotates a full log in place of writing to it. */
  private static boolean appendUnlessFull(LogFiles files, byte[] lines) throws IOException {
    // Closing either channel drops the lock, so both stay open to the end.
    try (FileChannel out = openForAppend(files.current());
        FileChannel in = FileChannel.open(files.current(), LinkOption.NOFOLLOW_LINKS)) {
      lockBriefly(out);
      long size = out.size();
      if (size > MAX_BYTES) {
        // Another process may have rotated it while this one waited for the lock.
        if (files.current().toFile().length() > MAX_BYTES) {
          Files.move(files.current(), files.older(), StandardCopyOption.ATOMIC_MOVE);
        }
        return false;
      }
      ByteBuffer last = ByteBuffer.allocate(1);
      if (size > 0 && in.read(last, size - 1) == 1 && last.get(0) != '\n') {
        out.write(ByteBuffer.wrap(new byte[] {'\n'}));
      }
      for (ByteBuffer rest = ByteBuffer.wrap(lines); rest.hasRemaining(); ) {
        out.write(rest);
      }
      return true;
    } catch (NoSuchFileException rotatedBetweenTheOpens) {
      return false;
    }
  }

  private static FileChannel openForAppend(Path file) throws IOException {
    return Platform.CURRENT == Platform.WINDOWS
        ? FileChannel.open(file, APPEND)
        : FileChannel.open(file, APPEND, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
  }

  /**
   * Gives up after a tenth of a second, since a stopped process must not hold up a hook, and an
   * append is whole without the lock too. The locked byte lies past any content, because a lock on
   * Windows also keeps readers out.
   */
  private static void lockBriefly(FileChannel log) {
    try {
      for (int i = 0; i < LOCK_TRIES && log.tryLock(Integer.MAX_VALUE, 1, false) == null; i++) {
        LockSupport.parkNanos(LOCK_PAUSE_NANOS);
      }
    } catch (IOException noLocksHere) {
      // Some network file systems have none.
    }
  }
}
