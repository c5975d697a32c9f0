package dev.ironlint.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One call of {@code posix_spawn}. The child gets default signals and only its three streams. */
final class Spawn {
  private static final int NEW_GROUP = 0x02;
  private static final int CLEAN_SIGNALS = 0x04 | 0x08;
  private static final int NEW_SESSION = Platform.CURRENT == Platform.MACOS ? 0x400 : 0x80;
  private static final int CLOSE_OTHER_FILES = Platform.CURRENT == Platform.MACOS ? 0x4000 : 0;
  private static final int O_RDWR = 2;
  private static final int STREAMS = 3;
  private static final int OPAQUE_STRUCT_BYTES = 512;

  private final Arena arena;
  private final long actions;

  Spawn(Arena arena) {
    this.arena = arena;
    actions = opaqueStruct();
    Libc.ACTIONS_INIT.call(actions);
  }

  /** Starts a process group's leader with these descriptors as its streams, and gives its id. */
  int inNewGroup(Path program, Command command, List<Integer> streams) throws IOException {
    for (int target = 0; target < STREAMS; target++) {
      Libc.ACTIONS_DUP2.call(actions, streams.get(target), target);
    }
    return start(program, command, NEW_GROUP);
  }

  /** Starts a session's leader with no streams. */
  void inNewSession(Path program, Command command) throws IOException {
    for (int target = 0; target < STREAMS; target++) {
      Libc.ACTIONS_OPEN.call(actions, target, Libc.string(arena, "/dev/null"), O_RDWR);
    }
    start(program, command, NEW_SESSION);
  }

  private int start(Path program, Command command, int flags) throws IOException {
    List<String> arguments = command.arguments();
    Path executable = program;
    if (Libc.ACTIONS_CHDIR.exists()) {
      Libc.ACTIONS_CHDIR.call(actions, Libc.string(arena, command.directory().toString()));
    } else {
      executable = Path.of("/bin/sh");
      arguments = throughShell(program, command);
    }
    if (Libc.ACTIONS_CLOSE_FROM.exists()) {
      Libc.ACTIONS_CLOSE_FROM.call(actions, STREAMS);
    }
    long attributes = opaqueStruct();
    long signals = opaqueStruct();
    Libc.ATTRIBUTES_INIT.call(attributes);
    Libc.SIGFILLSET.call(signals);
    Libc.ATTRIBUTES_DEFAULT_SIGNALS.call(attributes, signals);
    Libc.ATTRIBUTES_FLAGS.call(attributes, flags | CLEAN_SIGNALS | CLOSE_OTHER_FILES);

    List<String> variables = new ArrayList<>();
    command.environment().forEach((name, value) -> variables.add(name + "=" + value));
    MemorySegment pid = arena.allocate(JAVA_INT);
    int error =
        Libc.SPAWN.call(
            pid.address(),
            Libc.string(arena, executable.toString()),
            actions,
            attributes,
            strings(arguments),
            strings(variables));
    Libc.ACTIONS_DESTROY.call(actions);
    Libc.ATTRIBUTES_DESTROY.call(attributes);
    if (error != 0) {
      throw new IOException("cannot start " + program + ": " + reason(error));
    }
    return pid.get(JAVA_INT, 0);
  }

  /**
   * Before 2.29, glibc cannot start a program in another directory, so a shell goes there first.
   */
  private static List<String> throughShell(Path program, Command command) throws IOException {
    // The shell would turn these failures into exit statuses, which a check's could be taken for.
    if (!Files.isDirectory(command.directory()) || !Files.exists(program)) {
      throw new IOException("cannot start " + program + ": " + reason(2));
    }
    if (!Files.isExecutable(program)) {
      throw new IOException("cannot start " + program + ": " + reason(13));
    }
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                "cd -P \"$0\" && unset OLDPWD && exec \"$@\"",
                command.directory().toString(),
                program.toString()));
    arguments.addAll(command.arguments().subList(1, command.arguments().size()));
    return arguments;
  }

  private long opaqueStruct() {
    return arena.allocate(OPAQUE_STRUCT_BYTES, 8).address();
  }

  private long strings(List<String> texts) {
    MemorySegment pointers = arena.allocate(JAVA_LONG, texts.size() + 1L);
    for (int i = 0; i < texts.size(); i++) {
      pointers.set(JAVA_LONG, 8L * i, Libc.string(arena, texts.get(i)));
    }
    return pointers.address();
  }

  private static String reason(int error) {
    return switch (error) {
      case 2 -> "no such file or directory";
      case 7 -> "the argument list is too long";
      case 8 -> "not an executable format";
      case 13 -> "not executable";
      default -> "system error " + error;
    };
  }
}
