package dev.ironlint.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A command started by {@code posix_spawn} as the leader of a new process group. */
final class PosixChild implements Child {
  private static final int SEEK_CUR = 1;
  private static final int WNOHANG = 1;
  private static final short POLLIN = 1;
  private static final int POLLFD_BYTES = 8;
  private static final int CHUNK_BYTES = 1 << 16;

  /** How often to look for the exit while a background process keeps the pipes open. */
  private static final int POLL_MILLIS = 10;

  private final Arena arena = Arena.ofConfined();
  private final Set<Integer> descriptors = new HashSet<>();
  private final MemorySegment chunk = arena.allocate(CHUNK_BYTES);
  private final MemorySegment pipes = arena.allocate(2 * POLLFD_BYTES, 4);
  private final MemorySegment status = arena.allocate(JAVA_INT);
  private final Command command;
  private final List<CappedOutput> outputs;
  private int openPipes = 2;
  private int stdin;
  private int pid;

  private PosixChild(Command command) {
    this.command = command;
    outputs =
        List.of(new CappedOutput(command.outputLimit()), new CappedOutput(command.outputLimit()));
  }

  static PosixChild start(Path program, Command command) throws IOException {
    PosixChild child = new PosixChild(command);
    try {
      child.spawn(program);
      return child;
    } catch (IOException | RuntimeException e) {
      child.close();
      throw e;
    }
  }

  /** Opens and closes a child's streams without starting it, which links all that they take. */
  static void prepare() {
    Command none = new Command(List.of(), Path.of("/"), Map.of(), Bytes.of("\n"), Duration.ZERO, 0);
    try (PosixChild child = new PosixChild(none)) {
      child.inputFile();
      child.pipe(0);
      child.pipe(1);
      child.collect(0);
    } catch (IOException outOfFiles) {
      // The first command that needs these streams reports the failure.
    }
  }

  @Override
  public long pid() {
    return pid;
  }

  @Override
  public Completion await() {
    Completion.Ending ending = waitForEnd();
    Libc.killGroup(pid);
    // A process that escaped the group may write for ever, so take only what a pipe can hold.
    int reads = 0;
    while (openPipes > 0 && reads < 32 && collect(0)) {
      reads++;
    }
    return new Completion(
        ending,
        outputs.get(0).bytes(),
        outputs.get(1).bytes(),
        outputs.get(0).cut() || outputs.get(1).cut(),
        Libc.LSEEK.call(stdin, 0, SEEK_CUR) != 0);
  }

  @Override
  public void close() {
    descriptors.forEach(descriptor -> Libc.CLOSE.call(descriptor));
    arena.close();
  }

  private void spawn(Path program) throws IOException {
    stdin = inputFile();
    List<Integer> inherited = List.of(stdin, pipe(0), pipe(1));
    pid = new Spawn(arena).inNewGroup(program, command, inherited);
    for (Integer writeEnd : inherited.subList(1, 3)) {
      descriptors.remove(writeEnd);
      Libc.CLOSE.call(writeEnd);
    }
  }

  /** A file and not a pipe: it needs no writer thread, and its offset shows if it was read. */
  private int inputFile() throws IOException {
    int file;
    if (Libc.MEMFD_CREATE.exists()) {
      file = own(Libc.MEMFD_CREATE.call(Libc.string(arena, "stdin"), 1));
    } else {
      Path directory = new Environment(command.environment()).temporaryDirectory();
      long template = Libc.string(arena, directory.resolve("ironlint-XXXXXX").toString());
      file = own(Libc.MKSTEMP.call(template));
      Libc.UNLINK.call(template);
    }
    byte[] input = command.stdin().array();
    for (int offset = 0; offset < input.length; ) {
      int length = Math.min(CHUNK_BYTES, input.length - offset);
      MemorySegment.copy(input, offset, chunk, JAVA_BYTE, 0, length);
      int written = Libc.WRITE.call(file, chunk.address(), length);
      if (written <= 0) {
        throw new IOException("no room for the command's input");
      }
      offset += written;
    }
    Libc.LSEEK.call(file, 0, 0);
    return file;
  }

  /** Opens the pipe for one output stream, and returns its write end. */
  private int pipe(int stream) throws IOException {
    MemorySegment ends = Libc.pipe(arena);
    pipes.set(JAVA_INT, (long) stream * POLLFD_BYTES, own(ends.get(JAVA_INT, 0)));
    pipes.set(JAVA_SHORT, (long) stream * POLLFD_BYTES + 4, POLLIN);
    return own(ends.get(JAVA_INT, 4));
  }

  private int own(int descriptor) throws IOException {
    if (descriptor < 0) {
      throw new IOException("too many open files");
    }
    descriptors.add(descriptor);
    return descriptor;
  }

  private Completion.Ending waitForEnd() {
    long started = System.nanoTime();
    long pause = 10_000;
    for (int reaped = 0;
        reaped != pid;
        reaped = Libc.WAITPID.call(pid, status.address(), WNOHANG)) {
      if (reaped < 0) {
        return new Completion.NotStarted("its exit status was lost");
      }
      if (System.nanoTime() - started > TimeUnit.NANOSECONDS.convert(command.timeout())) {
        Processes.endTree(pid);
        Libc.WAITPID.call(pid, status.address(), 0);
        return new Completion.TimedOut();
      }
      if (openPipes > 0) {
        collect(POLL_MILLIS);
      } else {
        // The pipes close a moment before the exit status can be had.
        LockSupport.parkNanos(pause);
        pause = Math.min(2 * pause, POLL_MILLIS * 1_000_000L);
      }
    }
    int word = status.get(JAVA_INT, 0);
    return (word & 0x7f) == 0
        ? new Completion.Exited((word >> 8) & 0xff)
        : new Completion.Signalled(word & 0x7f);
  }

  /** Reads what the pipes hold, and tells whether either was ready. */
  private boolean collect(int waitMillis) {
    if (Libc.POLL.call(pipes.address(), 2, waitMillis) <= 0) {
      return false;
    }
    for (int stream = 0; stream < 2; stream++) {
      long entry = (long) stream * POLLFD_BYTES;
      if (pipes.get(JAVA_SHORT, entry + 6) == 0) {
        continue;
      }
      int count = Libc.READ.call(pipes.get(JAVA_INT, entry), chunk.address(), CHUNK_BYTES);
      if (count > 0) {
        outputs.get(stream).write(chunk.asSlice(0, count).toArray(JAVA_BYTE), 0, count);
      } else if (count == 0) {
        pipes.set(JAVA_INT, entry, -1);
        openPipes--;
      }
    }
    return true;
  }
}
