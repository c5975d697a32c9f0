package dev.ironlint.log;

import java.nio.file.Path;
import java.util.List;

/** A project's log, in .ironlint/log.jsonl. */
public final class Log {
  private Log() {}

  /**
   * Appends whole lines, safely beside other threads and processes.
   *
   * @throws Problem if the log cannot be written
   */
  public static void append(Path root, List<LogEntry> entries) {
    throw new UnsupportedOperationException();
  }
}
