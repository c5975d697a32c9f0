package dev.ironlint.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.os.Daemons;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Janitor;
import dev.ironlint.os.Journal;
import dev.ironlint.os.Platform;
import dev.ironlint.os.Processes;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A journal on disk of one JVM's child processes and scratch files. That JVM holds a lock on it. If
 * it is killed, the next one to look ends and removes them.
 */
public final class Leftovers implements Journal, AutoCloseable {
  private static final int COMPACT_AFTER_LINES = 2000;

  private final Path directory;
  private final String name = Disk.randomName();
  private final List<String> afterDeath;
  private @Nullable FileOutputStream out;
  private @Nullable Janitor janitor;
  private int open;
  private int lines;

  /**
   * Journals lie beside the server's file. Nothing is created until there is something to note.
   *
   * @param afterDeath the command that clears up at once if this JVM is killed, or none
   */
  public Leftovers(Path serverFile, List<String> afterDeath) {
    directory = serverFile.resolveSibling("children");
    this.afterDeath = afterDeath;
  }

  @Override
  public synchronized void prepare() {
    if (out == null) {
      begin();
    }
  }

  @Override
  public synchronized void opened(String leftover) {
    open++;
    prepare();
    note(System.currentTimeMillis() + " " + leftover);
  }

  @Override
  public synchronized void closed(String leftover) {
    note("0 " + leftover);
    if (--open == 0 && lines > COMPACT_AFTER_LINES) {
      close();
    }
  }

  @Override
  public synchronized void close() {
    try {
      if (out != null) {
        out.close();
        Files.deleteIfExists(directory.resolve(name));
      }
    } catch (IOException e) {
      // A journal that stays behind is cleared away by the next JVM.
    }
    if (janitor != null) {
      janitor.dismiss();
    }
    out = null;
    janitor = null;
    lines = 0;
  }

  /** Clears up after every JVM that has died. */
  public void clearAfterTheDead() {
    for (String other : Disk.names(directory)) {
      try {
        // Closing any channel to our own journal would drop its lock.
        if (!other.equals(name) && isAbandoned(directory.resolve(other))) {
          clear(directory.resolve(other));
        }
      } catch (IOException | IllegalArgumentException | Problem unusable) {
        // Clearing up is a courtesy, and must never cost a verdict.
      }
    }
  }

  /** Unlike a process id, a lock means the same in every sandbox. It precedes the first record. */
  private static boolean isAbandoned(Path journal) throws IOException {
    if (!Files.isRegularFile(journal) || Files.size(journal) == 0) {
      return false;
    }
    try (FileChannel channel = FileChannel.open(journal)) {
      return channel.tryLock(0, Long.MAX_VALUE, true) != null;
    }
  }

  private static void clear(Path journal) {
    String records = Disk.read(journal).orElse(Bytes.EMPTY).text();
    Disk.deleteTree(journal);
    Map<String, Long> openedAt = new LinkedHashMap<>();
    for (String record : records.substring(0, records.lastIndexOf('\0') + 1).split("\0")) {
      String[] timeAndLeftover = record.split(" ", 2);
      openedAt.put(timeAndLeftover[timeAndLeftover.length - 1], Long.parseLong(timeAndLeftover[0]));
    }
    openedAt.values().removeIf(time -> time == 0);
    // The processes go first, or they could write their files again.
    openedAt.forEach(
        (leftover, time) -> {
          if (leftover.chars().allMatch(Character::isDigit)) {
            Daemons.find(Long.parseLong(leftover), Instant.ofEpochMilli(time))
                .ifPresent(leader -> Processes.endTree(leader.pid()));
          }
        });
    openedAt.keySet().stream()
        .map(Path::of)
        .filter(path -> Scratch.isScratch(RealPaths.name(path)))
        .forEach(Disk::deleteTree);
  }

  private void begin() {
    try {
      out = new FileOutputStream(Disk.privateDirectory(directory).resolve(name).toFile());
      var _ = out.getChannel().tryLock();
      if (!afterDeath.isEmpty() && Platform.CURRENT != Platform.WINDOWS) {
        janitor = Janitor.start(afterDeath);
      }
    } catch (IOException | Problem unwritable) {
      // The check must run on a read-only disk too.
    }
  }

  private void note(String record) {
    try {
      if (out != null) {
        out.write((record + "\0").getBytes(UTF_8));
        lines++;
      }
    } catch (IOException unwritable) {
      // A full disk has no room for the note, and the call goes on without it.
    }
  }
}
