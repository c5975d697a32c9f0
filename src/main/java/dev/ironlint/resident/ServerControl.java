package dev.ironlint.resident;

import dev.ironlint.os.Daemons;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Platform;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Problem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Starts, finds and stops the server of one installed build.
 *
 * @param home the build's directory
 * @param file where its server publishes a {@link ServerFile}
 */
public record ServerControl(Path home, Path file) {
  /** How long one caller's attempt to start a server keeps the others from trying. */
  private static final Duration START_TIME = Duration.ofSeconds(10);

  /** The launcher names both places. */
  public static ServerControl of(Environment environment) {
    Supplier<Problem> missing =
        () -> new Problem("the server needs the installed `ironlint` launcher.");
    return new ServerControl(
        Path.of(environment.get("IRONLINT_HOME").orElseThrow(missing)),
        Path.of(environment.get("IRONLINT_SERVER_FILE").orElseThrow(missing)));
  }

  /** The file that says that a server is on its way. */
  public static Path startingMark(Path file) {
    return file.resolveSibling(RealPaths.name(file) + ".starting");
  }

  /** Where a server lists its workers, one to a line, while it has any. */
  public static Path workerList(Path file) {
    return file.resolveSibling(RealPaths.name(file) + ".workers");
  }

  public Optional<ServerFile> running() {
    return ServerFile.read(file).filter(ServerFile::answers);
  }

  /**
   * Starts a server without waiting for it, unless another caller is doing so or has done so.
   *
   * @param triedPort where the caller found none that answers, or ""
   */
  public void replace(String triedPort) {
    Disk.privateDirectory(RealPaths.parent(file));
    if (!claimStart()) {
      return;
    }
    if (ServerFile.read(file).filter(now -> !now.isAt(triedPort)).isPresent()) {
      Disk.deleteTree(startingMark(file));
      return;
    }
    Daemons.start(
        java(List.of("@" + home.resolve("server.options")), "serve"),
        Map.of("LC_ALL", "C.UTF-8", "MALLOC_ARENA_MAX", "1"));
  }

  /**
   * Wakes a server that was suspended, and forgets one that has died: whatever has its port now
   * would hold up every call.
   *
   * @param triedPort where a caller connected and got no answer, or no whole one
   * @return whether that server answers now
   */
  public boolean revive(String triedPort) {
    Optional<ServerFile> tried = ServerFile.read(file).filter(now -> now.isAt(triedPort));
    Optional<ProcessHandle> process = tried.flatMap(ServerFile::process);
    process.ifPresent(Daemons::resume);
    if (tried.isPresent() && process.isEmpty()) {
      Disk.deleteTree(file);
    }
    return process.isPresent() && tried.get().answers();
  }

  /** The command that clears up after JVMs that were killed. */
  public List<String> clearing() {
    return java(List.of(), "clear");
  }

  /** Returns once a server answers. */
  public ServerFile start() {
    if (Platform.CURRENT == Platform.WINDOWS) {
      throw new Problem("there is no server on Windows: each call runs in its own JVM.");
    }
    Instant deadline = Instant.now().plus(START_TIME.multipliedBy(2));
    while (Instant.now().isBefore(deadline)) {
      Optional<ServerFile> published = ServerFile.read(file);
      if (published.filter(ServerFile::answers).isPresent()) {
        return published.get();
      }
      replace(published.map(stale -> Integer.toString(stale.port())).orElse(""));
      LockSupport.parkNanos(20_000_000);
    }
    throw new Problem(
        "the server did not start. It needs the loopback interface; calls work without it.");
  }

  /** Ends the server, and tells whether there was one. */
  public boolean stop() {
    // A server that a hook has just started would otherwise appear after this returns.
    while (isStarting()) {
      LockSupport.parkNanos(10_000_000);
    }
    boolean stopped = false;
    for (Path each : Stream.concat(Stream.of(file), underOtherHostNames(file).stream()).toList()) {
      Optional<ProcessHandle> server = ServerFile.read(each).flatMap(ServerFile::process);
      try {
        Disk.deleteTree(each);
      } finally {
        server.ifPresent(ServerControl::end);
      }
      stopped |= server.isPresent();
    }
    return stopped;
  }

  /**
   * The files of the same build's servers that began while this machine had another name. A file
   * from another machine that shares the home directory names no process here.
   */
  public static List<Path> underOtherHostNames(Path file) {
    String build = RealPaths.name(file).replaceFirst("^([^-]*-[^-]*-).*", "$1");
    return Disk.names(RealPaths.parent(file)).stream()
        .filter(name -> name.startsWith(build))
        .map(file::resolveSibling)
        .filter(other -> !other.equals(file))
        .filter(
            other ->
                ServerFile.read(other)
                    .filter(server -> server.process().isPresent() && server.answers())
                    .isPresent())
        .toList();
  }

  private List<String> java(List<String> options, String role) {
    List<String> command = new ArrayList<>();
    command.add(home.resolve("runtime/bin/java").toString());
    command.add("@" + home.resolve("jvm.options"));
    command.addAll(options);
    command.addAll(List.of("-Dironlint." + role + "=" + file, "dev.ironlint.Main"));
    return command;
  }

  private static void end(ProcessHandle server) {
    server.destroy();
    Daemons.resume(server);
    for (int waits = 0; waits < 1000 && server.info().command().isPresent(); waits++) {
      LockSupport.parkNanos(5_000_000);
    }
    server.destroyForcibly();
  }

  private boolean isStarting() {
    long age = System.currentTimeMillis() - startingMark(file).toFile().lastModified();
    return Math.abs(age) < START_TIME.toMillis();
  }

  private boolean claimStart() {
    File mark = startingMark(file).toFile();
    try {
      return mark.createNewFile()
          || (!isStarting() && mark.setLastModified(System.currentTimeMillis()));
    } catch (IOException e) {
      throw Problem.cannot("write", mark.toPath(), e);
    }
  }
}
