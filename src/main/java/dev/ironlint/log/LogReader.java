package dev.ironlint.log;

import dev.ironlint.text.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams a project's log, oldest entry first, and then follows it as it grows and rotates. */
public final class LogReader implements AutoCloseable {
  /** A longer line counts as unreadable. One with 500 blocking checks is a tenth of this. */
  private static final int MAX_LINE = 4 << 20;

  private final LogFiles files;
  private final LogParser parser = new LogParser();
  private final byte[] chunk = new byte[1 << 16];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private @Nullable InputStream open;
  private @Nullable Object openKey;
  private long position;
  private boolean started;
  private long unreadable;

  public LogReader(Path root) {
    files = new LogFiles(root);
  }

  /**
   * Hands over the entries that are new since the last call. A line counts once it has its end.
   *
   * @throws Problem if the log is there and cannot be read
   */
  public void read(Consumer<LogEntry> reader) {
    try {
      if (!started) {
        started = true;
        switchTo(files.older(), reader);
        switchTo(files.current(), reader);
      } else if (isCurrent()) {
        drain(reader);
      } else {
        switchTo(files.current(), reader);
      }
    } catch (IOException e) {
      throw Problem.cannot("read the log in", files.directory(), e);
    }
  }

  /** As {@link #read}, for a last call: a line without its end counts too. */
  public void readToEnd(Consumer<LogEntry> reader) {
    read(reader);
    endLine(reader);
  }

  /** How many lines were torn, or of a later format. */
  public long unreadable() {
    return unreadable;
  }

  @Override
  public void close() {
    try (var _ = open) {
      open = null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A file that shrank was emptied, or rotated where files have no keys. */
  private boolean isCurrent() throws IOException {
    BasicFileAttributes now = LogFiles.attributes(files.current());
    return open != null
        && now != null
        && Objects.equals(now.fileKey(), openKey)
        && now.size() >= position;
  }

  private void switchTo(Path file, Consumer<LogEntry> reader) throws IOException {
    drain(reader);
    endLine(reader);
    close();
    BasicFileAttributes next = LogFiles.attributes(file);
    if (next != null && next.isRegularFile()) {
      try {
        open = Files.newInputStream(file);
      } catch (NoSuchFileException justRotated) {
        return;
      }
      openKey = next.fileKey();
      position = 0;
      drain(reader);
    }
  }

  private void drain(Consumer<LogEntry> reader) throws IOException {
    InputStream in = open;
    if (in == null) {
      return;
    }
    for (int size = in.read(chunk); size > 0; size = in.read(chunk)) {
      position += size;
      int start = 0;
      for (int end = lineEnd(start, size); end < size; end = lineEnd(start, size)) {
        keep(start, end);
        endLine(reader);
        start = end + 1;
      }
      keep(start, size);
    }
  }

  private int lineEnd(int from, int size) {
    int end = from;
    while (end < size && chunk[end] != '\n') {
      end++;
    }
    return end;
  }

  private void keep(int from, int to) {
    if (line.size() <= MAX_LINE) {
      line.write(chunk, from, to - from);
    }
  }

  private void endLine(Consumer<LogEntry> reader) {
    byte[] text = line.toByteArray();
    line.reset();
    // A blank line, with or without a CR, is no damage.
    if (text.length > 1) {
      parser.parse(text).ifPresentOrElse(reader, () -> unreadable++);
    }
  }
}
