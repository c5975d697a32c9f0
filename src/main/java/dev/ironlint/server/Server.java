package dev.ironlint.server;

import dev.ironlint.gate.Caches;
import dev.ironlint.os.Daemons;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Processes;
import dev.ironlint.resident.Leftovers;
import dev.ironlint.resident.ServerControl;
import dev.ironlint.resident.ServerFile;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The resident process: a cache of policies, warm tools and compiled code, nothing more. */
public final class Server {
  private static final Duration IDLE_EXIT = Duration.ofMinutes(30);
  private static final Duration IDLE_SHRINK = Duration.ofSeconds(1);
  private static final Duration TICK = Duration.ofMillis(250);
  private static final int HANDSHAKE_MILLIS = 5000;
  private static final long LARGE_HEAP_BYTES = 256 << 20;
  private static final int BACKLOG = 512;
  private static final int SPARE_THREADS = 2;
  private static final int CLOSED = Integer.MIN_VALUE / 2;

  private final ServerSocket listener;
  private final Path file;
  private final ServerFile identity;
  private final Leftovers leftovers;
  private final Processes background;
  private final Caches caches = Caches.start(true);
  private final Set<Call> calls = ConcurrentHashMap.newKeySet();
  private final AtomicInteger listening = new AtomicInteger();

  /** The connections being served, or far below zero once no more are taken. */
  private final AtomicInteger connections = new AtomicInteger();

  private @Nullable String listedWorkers;
  private volatile long lastCall = System.nanoTime();

  private Server(ServerSocket listener, Path file) {
    this.listener = listener;
    this.file = file;
    ProcessHandle self = ProcessHandle.current();
    identity =
        new ServerFile(
            listener.getLocalPort(),
            token(),
            token(),
            self.pid(),
            self.info().startInstant().orElseGet(Instant::now));
    leftovers = new Leftovers(file, List.of());
    background = new Processes(leftovers);
    caches.policies().fetchInBackground(background);
  }

  /** Listens on a free loopback port, and takes the place of any earlier server in the file. */
  public static Server open(Path file) throws IOException {
    Server server = new Server(new ServerSocket(0, BACKLOG, ServerFile.loopback()), file);
    server.addThread();
    if (!server.identity.answers()) {
      throw new IOException("there is no loopback interface");
    }
    Optional<ServerFile> earlier = ServerFile.read(file);
    server.identity.write(file);
    Disk.deleteTree(ServerControl.startingMark(file));
    // A suspended server can only see that it was replaced, and exit, once it runs again.
    earlier.flatMap(ServerFile::process).ifPresent(Daemons::resume);
    // A server exits once its file is gone.
    ServerControl.underOtherHostNames(file).forEach(Disk::deleteTree);
    server.leftovers.clearAfterTheDead();
    return server;
  }

  /** Returns when the server has long been idle, or its file is gone or another server's. */
  public void runUntilUnwanted() {
    long shrunkAfter = 0;
    long shrunkTo = 0;
    while ((isPublished() && !isIdleFor(IDLE_EXIT)) || !connections.compareAndSet(0, CLOSED)) {
      LockSupport.parkNanos(TICK.toNanos());
      calls.forEach(Call::heartbeat);
      listWorkers();
      // Tools that warm up in the background make the heap grow between calls too.
      boolean grown = shrunkAfter != lastCall || Runtime.getRuntime().totalMemory() > shrunkTo;
      if (calls.isEmpty() && grown && isIdleFor(IDLE_SHRINK)) {
        shrunkAfter = lastCall;
        Daemons.shrink();
        shrunkTo = Runtime.getRuntime().totalMemory();
      }
    }
  }

  /** Ends whatever still runs. Launchers that are waiting report that they could not check. */
  public void close() {
    connections.set(CLOSED);
    calls.forEach(Call::abandon);
    background.close();
    caches.close();
    leftovers.close();
    if (isPublished() || !Files.exists(file)) {
      Disk.deleteTree(ServerControl.workerList(file));
    }
    if (isPublished()) {
      Disk.deleteTree(file);
    }
  }

  /** `server status` runs in a JVM of its own, and reads the list from a file. */
  private void listWorkers() {
    String list =
        caches.linters().workers().stream()
            .map(it -> it.describe() + "\n")
            .collect(Collectors.joining());
    if (list.equals(listedWorkers) || !isPublished()) {
      return;
    }
    listedWorkers = list;
    try {
      if (list.isEmpty()) {
        Disk.deleteTree(ServerControl.workerList(file));
      } else {
        Disk.replace(ServerControl.workerList(file), Bytes.of(list));
      }
    } catch (Problem unwritable) {
      // Only `server status` goes without.
    }
  }

  private void addThread() {
    listening.incrementAndGet();
    Thread.ofPlatform().daemon().name("call").start(this::acceptCalls);
  }

  /** The thread that accepts a call also serves it: handing it over would cost a wake-up. */
  private void acceptCalls() {
    do {
      try (Socket socket = accept()) {
        try {
          // Turned away before the handshake, a launcher still gets a verdict from its own JVM.
          if (connections.incrementAndGet() > 0) {
            serve(socket);
            collectAfterLargeCall();
          }
        } finally {
          connections.decrementAndGet();
        }
      } catch (IOException | RuntimeException | OutOfMemoryError lost) {
        // The launcher sees the connection close, and tells its caller.
      }
    } while (listensAgain());
  }

  /** A thread that has served a call ends if enough others are listening. */
  private boolean listensAgain() {
    return listening.getAndUpdate(count -> count < SPARE_THREADS ? count + 1 : count)
        < SPARE_THREADS;
  }

  /** Left to itself, the collector would grow the heap again for the next large call. */
  private void collectAfterLargeCall() {
    if (calls.isEmpty() && Runtime.getRuntime().totalMemory() > LARGE_HEAP_BYTES) {
      Daemons.shrink();
    }
  }

  private Socket accept() throws IOException {
    try {
      return listener.accept();
    } catch (IOException outOfDescriptors) {
      LockSupport.parkNanos(TICK.toNanos());
      throw outOfDescriptors;
    } finally {
      if (listening.decrementAndGet() == 0) {
        addThread();
      }
    }
  }

  private void serve(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(HANDSHAKE_MILLIS);
    Wire wire = new Wire(socket.getInputStream(), socket.getOutputStream(), identity);
    if (!wire.handshake()) {
      return;
    }
    socket.setSoTimeout(0);
    Call call = new Call(wire, Processes.removingLate(leftovers));
    calls.add(call);
    try {
      call.serve(Request.read(wire), caches);
      // Closing with a heartbeat in flight could reset the connection before the answer is read.
      socket.shutdownOutput();
    } finally {
      lastCall = System.nanoTime();
      calls.remove(call);
    }
  }

  private boolean isPublished() {
    try {
      return ServerFile.read(file).filter(now -> now.hello().equals(identity.hello())).isPresent();
    } catch (Problem unreadable) {
      return false;
    }
  }

  private boolean isIdleFor(Duration time) {
    return System.nanoTime() - lastCall > time.toNanos();
  }

  private static String token() {
    byte[] random = new byte[16];
    new SecureRandom().nextBytes(random);
    return HexFormat.of().formatHex(random);
  }
}
