package dev.ironlint.gate.state;

import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets the concurrent calls of one session through one at a time, in this process and others. */
public final class TurnLock {
  private static final int LANES = 64;

  /** A file lock belongs to the whole process, so its threads must queue first. */
  private final List<ReentrantLock> lanes =
      Stream.generate(ReentrantLock::new).limit(LANES).toList();

  public <T> T pass(Path session, Supplier<T> call) {
    int lane = Math.floorMod(session.hashCode(), LANES);
    lanes.get(lane).lock();
    try (FileChannel _ =
        lock(RealPaths.parent(session).resolveSibling("locks").resolve(Integer.toString(lane)))) {
      return call.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      lanes.get(lane).unlock();
    }
  }

  /** Null on a disk that cannot be written, where there is no shared state to guard either. */
  private static @Nullable FileChannel lock(Path file) throws IOException {
    FileChannel channel;
    try {
      Disk.privateDirectory(RealPaths.parent(file));
      channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    } catch (IOException | Problem unwritable) {
      return null;
    }
    try {
      channel.lock();
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }
}
