package dev.ironlint.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.os.Daemons;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Journal;
import dev.ironlint.os.Processes;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A journal on disk of one JVM's child processes and scratch files. If that JVM is killed, the next
 * one to look ends and removes them.
 */
public final class Leftovers implements Journal, AutoCloseable {
  private static final int COMPACT_AFTER_LINES = 2000;

  private final Path directory;
  private final Path file;
  private @Nullable FileOutputStream out;
  private int open;
  private int lines;

  /** Journals lie beside the server's file. Nothing is created until there is something to note. */
  public Leftovers(Path serverFile) {
    directory = serverFile.resolveSibling("children");
    file = directory.resolve(ProcessHandle.current().pid() + "-" + System.currentTimeMillis());
  }

  @Override
  public synchronized void opened(String leftover) {
    open++;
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
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      // A journal that stays behind is cleared away by the next JVM.
    }
    out = null;
    lines = 0;
  }

  /** Clears up after every JVM that has died. */
  public void clearAfterTheDead() {
    for (String name : Objects.requireNonNullElse(directory.toFile().list(), new String[0])) {
      try {
        long pid = Long.parseLong(name.substring(0, Math.max(0, name.indexOf('-'))));
        if (ProcessHandle.of(pid).flatMap(owner -> owner.info().command()).isEmpty()) {
          clear(directory.resolve(name));
        }
      } catch (NumberFormatException | Problem unusable) {
        // Clearing up is a courtesy, and must never cost a verdict.
      }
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
    openedAt.forEach(
        (leftover, time) -> {
          if (Scratch.isScratch(RealPaths.name(Path.of(leftover)))) {
            Disk.deleteTree(Path.of(leftover));
          } else if (leftover.chars().allMatch(Character::isDigit)) {
            Daemons.find(Long.parseLong(leftover), Instant.ofEpochMilli(time))
                .ifPresent(leader -> Processes.endTree(leader.pid()));
          }
        });
  }

  private void note(String record) {
    try {
      if (out == null) {
        Disk.privateDirectory(directory);
        out = new FileOutputStream(file.toFile());
      }
      out.write((record + "\0").getBytes(UTF_8));
      lines++;
    } catch (IOException | Problem unwritable) {
      // The check must run on a full or read-only disk too.
    }
  }
}
