package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.resident.ServerControl;
import dev.ironlint.resident.ServerFile;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Start, show or stop the resident server. Hooks start it by themselves.")
final class ServerCommand implements Subcommand {
  enum Action {
    START,
    STATUS,
    STOP
  }

  @Parameters(paramLabel = "start|status|stop")
  private Action action = Action.STATUS;

  @Override
  public int run(Invocation invocation, Caches caches) {
    ServerControl control = ServerControl.of(invocation.environment());
    invocation
        .out()
        .println(
            switch (action) {
              case START -> describe(control.start());
              case STATUS ->
                  control
                      .running()
                      .map(it -> describe(it) + workers(control))
                      .orElse("not running");
              case STOP -> control.stop() ? "stopped" : "not running";
            });
    return Exit.OK;
  }

  private static String describe(ServerFile server) {
    return "running: pid " + server.pid() + ", port " + server.port();
  }

  private static String workers(ServerControl control) {
    return Disk.read(ServerControl.workerList(control.file())).stream()
        .flatMap(list -> list.text().lines())
        .map(line -> "\n  " + line)
        .collect(Collectors.joining());
  }
}
