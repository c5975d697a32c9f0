package dev.ironlint.os;

import dev.ironlint.text.Problem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The child processes and scratch files of one caller. Closing it, from any thread, ends and
 * removes whatever is left, and nothing starts afterwards.
 */
public final class Processes implements AutoCloseable {
  private final Set<Long> groups = ConcurrentHashMap.newKeySet();
  private final Set<Path> scratch = ConcurrentHashMap.newKeySet();
  private final Journal journal;
  private final boolean removesLate;
  private volatile boolean closed;

  public Processes(Journal journal) {
    this(journal, false);
  }

  private Processes(Journal journal, boolean removesLate) {
    this.journal = journal;
    this.removesLate = removesLate;
  }

  /** For a server, which closes this only after it has answered. */
  public static Processes removingLate(Journal journal) {
    return new Processes(journal, true);
  }

  /** Links the C library now, so that the first command need not wait for that. */
  public static void prepare() {
    if (Platform.CURRENT != Platform.WINDOWS) {
      PosixChild.prepare();
    }
  }

  /** Runs a command in its own process group, which does not outlive it. */
  public Completion run(Command command) {
    String name = command.arguments().getFirst();
    Optional<Path> program =
        name.contains("/") || name.contains(File.separator)
            ? Optional.of(command.directory().resolve(name))
            : new Environment(command.environment()).which(name, command.directory());
    if (closed || program.isEmpty()) {
      return Completion.notStarted(closed ? "the caller went away" : name + " is not on PATH");
    }
    journal.prepare();
    try (Child child =
        Platform.CURRENT == Platform.WINDOWS
            ? WindowsChild.start(program.get(), command)
            : PosixChild.start(program.get(), command)) {
      groups.add(child.pid());
      journal.opened(Long.toString(child.pid()));
      try {
        if (closed) {
          endTree(child.pid());
        }
        return child.await();
      } finally {
        groups.remove(child.pid());
        journal.closed(Long.toString(child.pid()));
      }
    } catch (IOException e) {
      return Completion.notStarted(Problem.describe(e));
    }
  }

  /** Claims a path that is about to be created, so that it is removed however the call ends. */
  public Scratch scratch(Path path) {
    if (closed) {
      throw new Problem("the caller went away");
    }
    scratch.add(path);
    journal.opened(path.toString());
    return new Scratch(path, () -> remove(path));
  }

  /** A new owner-only directory outside the project. */
  public Scratch scratchDirectory(Environment environment) {
    Path path = RealPaths.of(environment.temporaryDirectory()).resolve(Scratch.newName());
    Scratch directory = scratch(path);
    Disk.privateDirectory(path);
    return directory;
  }

  /** A scratch directory that may stay until this is closed, since it is slow to remove. */
  public Scratch lingeringDirectory(Environment environment) {
    Scratch directory = scratchDirectory(environment);
    return removesLate ? new Scratch(directory.path(), () -> {}) : directory;
  }

  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
    groups.forEach(Processes::endTree);
    for (Path path : scratch) {
      try {
        remove(path);
      } catch (Problem stuck) {
        // One stuck path must not keep the others, nor end the server's thread that clears up.
      }
    }
  }

  /** Ends a process, its group, and descendants that have left the group. */
  public static void endTree(long pid) {
    Optional<ProcessHandle> leader = ProcessHandle.of(pid);
    List<ProcessHandle> descendants = leader.stream().flatMap(ProcessHandle::descendants).toList();
    if (Platform.CURRENT != Platform.WINDOWS) {
      Libc.killGroup(pid);
    }
    leader.ifPresent(ProcessHandle::destroyForcibly);
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  private void remove(Path path) {
    Disk.deleteTree(path);
    if (scratch.remove(path)) {
      journal.closed(path.toString());
    }
  }
}
