package dev.ironlint.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.cli.Cli;
import dev.ironlint.gate.Caches;
import dev.ironlint.os.Command;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Journal;
import dev.ironlint.os.Processes;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Streams;
import dev.ironlint.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A scratch home with a project in it and a cleared environment; runs the program in-process. */
public class Sandbox implements AutoCloseable {
  public final Path top;
  public final Path home;
  public final Path project;
  public final Map<String, String> env = new HashMap<>();

  /** Where commands start. */
  public Path directory;

  protected final Caches caches = Caches.start(true);

  public Sandbox(Path scratch) {
    top = RealPaths.of(scratch);
    home = Disk.privateDirectory(top.resolve("home"));
    project = Disk.privateDirectory(home.resolve("project"));
    directory = project;
    env.put("HOME", home.toString());
    env.put("TMPDIR", Disk.privateDirectory(top.resolve("tmp")).toString());
    env.put("PATH", "/usr/local/bin:/usr/bin:/bin");
    env.put("LANG", "C.UTF-8");
    env.put("GIT_CONFIG_NOSYSTEM", "1");
    write(
        "../.gitconfig",
        "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n");
  }

  public Path write(String name, String content) {
    return write(name, Bytes.of(content));
  }

  public Path write(String name, Bytes content) {
    Path file = project.resolve(name).normalize();
    Disk.replace(file, content);
    return file;
  }

  public Path script(String name, String content) {
    Path file = write(name, content);
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  public String read(String name) {
    return Disk.read(project.resolve(name)).orElseThrow().text();
  }

  /** Writes the project's policy and trusts it. */
  public void policy(String yaml) {
    Path file = write(".ironlint.yml", yaml);
    Result trusted = run("trust", "--config", file.toString());
    assertThat(trusted.status()).as(trusted.all()).isZero();
  }

  public Result run(String... arguments) {
    return feed(Bytes.EMPTY, arguments);
  }

  public Result feed(String stdin, String... arguments) {
    return feed(Bytes.of(stdin), arguments);
  }

  public Result feed(Bytes stdin, String... arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    Invocation invocation = invocation(List.of(arguments), stdin, out, err);
    try (var _ = invocation.processes()) {
      int status = Cli.run(invocation, caches);
      return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }
  }

  /** For calling into a package directly. */
  public Invocation invocation() {
    return invocation(
        List.of(), Bytes.EMPTY, OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
  }

  private Invocation invocation(
      List<String> arguments, Bytes stdin, OutputStream out, OutputStream err) {
    var streams =
        new Streams(
            new ByteArrayInputStream(stdin.array()),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            "");
    return new Invocation(
        arguments,
        directory,
        new Environment(Map.copyOf(env)),
        streams,
        program(),
        new Processes(Journal.NONE));
  }

  /** The launcher that the program takes itself for. */
  public Path program() {
    return home.resolve(".local/bin/ironlint");
  }

  /** Runs any program with the sandbox's environment. */
  public Result exec(Bytes stdin, List<String> arguments) {
    try (var processes = new Processes(Journal.NONE)) {
      Completion done =
          processes.run(
              new Command(
                  arguments, directory, Map.copyOf(env), stdin, Duration.ofMinutes(5), 1 << 26));
      assertThat(done.ending())
          .as("%s: %s", arguments, done.stderr())
          .isInstanceOf(Completion.Exited.class);
      return new Result(
          ((Completion.Exited) done.ending()).status(), done.stdout().text(), done.stderr().text());
    }
  }

  /** Runs a shell command that must succeed, and returns its stdout. */
  public String sh(String command) {
    Result result = exec(Bytes.EMPTY, List.of("bash", "-ec", command));
    assertThat(result.status()).as("%s: %s", command, result.all()).isZero();
    return result.out();
  }

  /** Makes the project a repository if it is none, and commits all that it holds. */
  public void commit() {
    sh("git init -q && git add -A && git commit -q --allow-empty --no-verify -m snapshot");
  }

  @Override
  public void close() {
    caches.close();
  }
}
