package dev.ironlint.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * The C functions that starting a process needs. All take at most six integers or pointers and none
 * is variadic, so they share one call handle: linking each further shape costs a one-off JVM
 * several milliseconds. Results are read as a C int.
 */
enum Libc {
  CLOSE("close"),
  KILL("kill"),
  LSEEK("lseek"),
  MALLOC_TRIM("malloc_trim"),
  MEMFD_CREATE("memfd_create"),
  MKSTEMP("mkstemp"),
  PIPE("pipe"),
  PIPE2("pipe2"),
  POLL("poll"),
  READ("read"),
  SIGFILLSET("sigfillset"),
  UNLINK("unlink"),
  WAITPID("waitpid"),
  WRITE("write"),
  SPAWN("posix_spawn"),
  ACTIONS_INIT("posix_spawn_file_actions_init"),
  ACTIONS_DUP2("posix_spawn_file_actions_adddup2"),
  ACTIONS_OPEN("posix_spawn_file_actions_addopen"),
  ACTIONS_CHDIR("posix_spawn_file_actions_addchdir_np"),
  ACTIONS_CLOSE_FROM("posix_spawn_file_actions_addclosefrom_np"),
  ACTIONS_DESTROY("posix_spawn_file_actions_destroy"),
  ATTRIBUTES_INIT("posix_spawnattr_init"),
  ATTRIBUTES_FLAGS("posix_spawnattr_setflags"),
  ATTRIBUTES_DEFAULT_SIGNALS("posix_spawnattr_setsigdefault"),
  ATTRIBUTES_DESTROY("posix_spawnattr_destroy");

  private static final int SIGKILL = 9;
  private static final int LINUX_O_CLOEXEC = 0x80000;

  @SuppressWarnings("restricted")
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private final long address;

  Libc(String symbol) {
    address =
        Linker.nativeLinker().defaultLookup().find(symbol).orElse(MemorySegment.NULL).address();
  }

  static void killGroup(long leader) {
    KILL.call(-leader, SIGKILL);
  }

  /** Opens a pipe, and returns two ints: its read end and its write end. */
  static MemorySegment pipe(Arena arena) throws IOException {
    MemorySegment ends = arena.allocate(JAVA_INT, 2);
    if ((Platform.CURRENT == Platform.LINUX ? PIPE2 : PIPE).call(ends.address(), LINUX_O_CLOEXEC)
        < 0) {
      throw new IOException("too many open files");
    }
    return ends;
  }

  /** Copies text into the arena as a C string, and returns its address. */
  static long string(Arena arena, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    MemorySegment terminated = arena.allocate(bytes.length + 1L);
    MemorySegment.copy(bytes, 0, terminated, JAVA_BYTE, 0, bytes.length);
    return terminated.address();
  }

  boolean exists() {
    return address != 0;
  }

  int call(long... arguments) {
    long[] a = Arrays.copyOf(arguments, 6);
    try {
      return (int)
          CALL.invokeExact(MemorySegment.ofAddress(address), a[0], a[1], a[2], a[3], a[4], a[5]);
    } catch (Throwable e) {
      throw new IllegalStateException("this system's C library cannot do " + name(), e);
    }
  }
}
