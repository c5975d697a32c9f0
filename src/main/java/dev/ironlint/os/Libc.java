package dev.ironlint.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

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
  DUP("dup"),
  KILL("kill"),
  LSEEK("lseek"),
  MEMFD_CREATE("memfd_create"),
  MKSTEMP("mkstemp"),
  PIPE("pipe"),
  PIPE2("pipe2"),
  POLL("poll"),
  READ("read"),
  SETSID("setsid"),
  SIGFILLSET("sigfillset"),
  UNLINK("unlink"),
  WAITPID("waitpid"),
  WRITE("write"),
  SPAWN("posix_spawn"),
  ACTIONS_INIT("posix_spawn_file_actions_init"),
  ACTIONS_DUP2("posix_spawn_file_actions_adddup2"),
  ACTIONS_CHDIR("posix_spawn_file_actions_addchdir_np"),
  ACTIONS_CLOSE_FROM("posix_spawn_file_actions_addclosefrom_np"),
  ACTIONS_DESTROY("posix_spawn_file_actions_destroy"),
  ATTRIBUTES_INIT("posix_spawnattr_init"),
  ATTRIBUTES_FLAGS("posix_spawnattr_setflags"),
  ATTRIBUTES_DEFAULT_SIGNALS("posix_spawnattr_setsigdefault"),
  ATTRIBUTES_DESTROY("posix_spawnattr_destroy");

  private static final int SIGKILL = 9;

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
