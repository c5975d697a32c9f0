package dev.ironlint.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.cli.Exit;
import dev.ironlint.os.Command;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Journal;
import dev.ironlint.os.Processes;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Streams;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import dev.ironlint.text.Resources;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Plays the usual calls in a scratch project, so that the JVM can record its start-up cache. */
public final class AotTraining {
  private static final String POLICY =
      """
      checks:
        no-debugger:
          files: ["*.{ts,js}", "src/**"]
          run: "! grep -n debugger"
        no-keys:
          files: "**"
          forbid: 'AKIA[0-9A-Z]{16}'
          message: |
            No keys.
        python: {uses: ruff, timeout_secs: 5} # Whether or not it is installed.
      """;

  private final Path project;
  private final Environment environment;

  private AotTraining(Path scratch, String searchPath) {
    project = Disk.privateDirectory(scratch.resolve("project"));
    environment =
        new Environment(
            Map.of(
                "HOME",
                scratch.toString(),
                "TMPDIR",
                scratch.toString(),
                "PATH",
                searchPath,
                "IRONLINT_HOME",
                scratch.toString(),
                "IRONLINT_SERVER_FILE",
                scratch.resolve("server/file").toString()));
  }

  /**
   * Also proves that the build works.
   *
   * @throws Problem if a bad edit is not refused
   */
  public static void play(Path scratch, Environment environment) {
    new AotTraining(RealPaths.of(scratch), environment.get("PATH").orElse("")).play();
  }

  private void play() {
    Disk.replace(project.resolve(Policy.FILE_NAME), Bytes.of(POLICY));
    Disk.replace(project.resolve("src/a.ts"), Bytes.of("let a = 1;\n"));
    git("init", "-q");
    run("", "trust");
    if (run("debugger;", "check", "--file", "src/a.ts", "--content", "-") != Exit.BLOCKED) {
      throw new Problem("a trial edit was not refused");
    }
    // Each line has the arguments, and after a tab the input. A class that none of them loads
    // makes a later call open the jars, which costs it some 20 ms.
    for (String line : Resources.read("dev/ironlint/rehearsal.tsv").lines().toList()) {
      String[] call = (line + "\t").split("\t", -1);
      run(call[1], call[0].split(" "));
    }
    // A branch is judged in a JVM of its own, mostly on a machine that has just installed IronLint.
    git("add", "--all");
    git(
        "-c",
        "user.name=IronLint",
        "-c",
        "user.email=",
        "commit",
        "-q",
        "--no-verify",
        "-m",
        "base");
    Disk.replace(project.resolve("src/a.ts"), Bytes.of("// @ts-ignore\nlet b = 2;\n"));
    Disk.replace(project.resolve("src/a.test.ts"), Bytes.of("test.skip('a', () => {});\n"));
    run("", "ci", "--base", "HEAD");
    run("", "ci", "--base=HEAD", "--format=markdown");
  }

  private void git(String... arguments) {
    try (Processes processes = new Processes(Journal.NONE)) {
      processes.run(
          new Command(
              Stream.concat(Stream.of("git"), Stream.of(arguments)).toList(),
              project,
              environment.variables(),
              Bytes.EMPTY,
              Policy.DEFAULT_TIMEOUT,
              0));
    }
  }

  private int run(String stdin, String... arguments) {
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    Streams streams =
        new Streams(new ByteArrayInputStream(stdin.getBytes(UTF_8)), nowhere, nowhere, "");
    return new OneOff(
            List.of(arguments),
            project,
            environment,
            streams,
            project.resolveSibling("bin/ironlint"))
        // As a first call does, a hook then tries to start a server, and finds no runtime for one.
        .run("unserved", "");
  }
}
