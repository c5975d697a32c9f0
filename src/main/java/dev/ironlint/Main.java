package dev.ironlint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.os.Environment;
import dev.ironlint.os.Streams;
import dev.ironlint.resident.Leftovers;
import dev.ironlint.server.AotTraining;
import dev.ironlint.server.OneOff;
import dev.ironlint.server.Server;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The process edge: the only class that reads the JVM's own state. The launcher sets the
 * properties.
 */
public final class Main {
  private static final String SAVED = "IRONLINT_CALLER_";

  private Main() {}

  public static void main(String[] arguments) throws IOException {
    String serverFile = System.getProperty("ironlint.serve");
    String besideJournals = System.getProperty("ironlint.clear");
    String trainingDirectory = System.getProperty("ironlint.train");
    if (serverFile != null) {
      Server server = Server.open(Path.of(serverFile));
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      server.runUntilUnwanted();
      System.exit(0);
    } else if (besideJournals != null) {
      new Leftovers(Path.of(besideJournals), List.of()).clearAfterTheDead();
    } else if (trainingDirectory != null) {
      AotTraining.play(Path.of(trainingDirectory), callersEnvironment());
      // The cache has to hold this class's own part of a call too.
      System.exit(runOnce(List.of("--version")));
    } else {
      // Nothing is left for a shutdown hook by then, and halting is quicker.
      Runtime.getRuntime().halt(runOnce(List.of(arguments)));
    }
  }

  private static int runOnce(List<String> arguments) {
    Environment environment = callersEnvironment();
    Streams streams =
        new Streams(
            System.in,
            stream(FileDescriptor.out),
            stream(FileDescriptor.err),
            System.getProperty("ironlint.terminals", ""));
    OneOff call =
        new OneOff(
            arguments,
            Path.of("").toAbsolutePath(),
            environment,
            streams,
            Path.of(System.getProperty("ironlint.program", "ironlint")));
    Thread onSignal = new Thread(call::close);
    Runtime.getRuntime().addShutdownHook(onSignal);
    int status =
        call.run(
            System.getProperty("ironlint.route", "direct"),
            System.getProperty("ironlint.tried", ""));
    if (onSignal.getState() != Thread.State.NEW) {
      // The signal ended the checks, so this status is no verdict. During a shutdown, exit waits
      // for that shutdown, which ends with the signal's own status.
      System.exit(status);
    }
    return status;
  }

  /** The environment as it was before the launcher set some of it aside. */
  private static Environment callersEnvironment() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    System.getenv()
        .forEach(
            (name, value) -> {
              if (name.startsWith(SAVED)) {
                variables.remove(name);
                variables.compute(
                    name.substring(SAVED.length()), (_, _) -> value.isEmpty() ? null : value);
              }
            });
    // Windows spells it Path.
    variables.computeIfAbsent("PATH", System::getenv);
    if (variables.getOrDefault("HOME", "").isEmpty()) {
      variables.put("HOME", System.getProperty("user.home", ""));
    }
    return new Environment(variables);
  }

  private static PrintStream stream(FileDescriptor descriptor) {
    return new PrintStream(new FileOutputStream(descriptor), false, UTF_8);
  }
}
