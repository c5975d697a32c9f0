package dev.ironlint.linter.run;

import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.os.Command;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Platform;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A linter's binary and config, for as long as its time lasts. Callers speak of real paths only: in
 * a mirror, directories are translated on the way in and output on the way out.
 *
 * @param top the highest directory that belongs to the project
 * @param deadline in the terms of {@link System#nanoTime}
 * @param shownTop where the program finds the top: the top itself, or its mirror
 * @param variables more of the program's environment
 */
public record LinterRun(
    LintJob job,
    LinterSpec tool,
    Path top,
    Path binary,
    Optional<Path> config,
    Path directory,
    long deadline,
    Path shownTop,
    Map<String, String> variables) {

  private static final int MAX_OUTPUT_BYTES = 256 << 20;
  private static final int MAX_SCRIPT_BYTES = 1 << 20;
  private static final int MAX_SHIM_BYTES = 1 << 16;
  private static final int COMMAND_NOT_FOUND = 127;

  public static LinterRun start(
      LintJob job, LinterSpec tool, Path top, Path binary, Optional<Path> config) {
    Path directory = config.map(RealPaths::parent).orElse(job.root());
    long deadline = System.nanoTime() + job.timeout().toNanos();
    return new LinterRun(job, tool, top, binary, config, directory, deadline, top, Map.of());
  }

  public LinterRun in(Path otherDirectory) {
    return new LinterRun(
        job, tool, top, binary, config, otherDirectory, deadline, shownTop, variables);
  }

  public LinterRun with(Path otherConfig) {
    Path home = RealPaths.parent(otherConfig);
    return new LinterRun(
        job, tool, top, binary, Optional.of(otherConfig), home, deadline, shownTop, variables);
  }

  public LinterRun mirroredAt(Path mirror) {
    return new LinterRun(job, tool, top, binary, config, directory, deadline, mirror, variables);
  }

  public LinterRun within(Duration time) {
    long sooner = System.nanoTime() + time.toNanos();
    return new LinterRun(job, tool, top, binary, config, directory, sooner, shownTop, variables);
  }

  /** The same run, with one more variable in the program's environment. */
  public LinterRun setting(String name, String value) {
    return new LinterRun(
        job.setting(name, value),
        tool,
        top,
        binary,
        config,
        directory,
        deadline,
        shownTop,
        variables);
  }

  public LinterRun using(Path program) {
    return new LinterRun(job, tool, top, program, config, directory, deadline, shownTop, variables);
  }

  public LinterRun withVariables(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(variables);
    all.putAll(more);
    return new LinterRun(job, tool, top, binary, config, directory, deadline, shownTop, all);
  }

  public Duration timeLeft() {
    return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
  }

  /** The directories from this run's own up to the top. */
  public List<Path> upwards() {
    return Locator.upwards(directory, top);
  }

  /** Where the program finds a path of the project. */
  public Path shown(Path path) {
    return shownTop.resolve(top.relativize(path));
  }

  /** The reverse of {@link #shown}. */
  Path real(Path path) {
    return path.startsWith(shownTop) ? top.resolve(shownTop.relativize(path)) : path;
  }

  /** A file as an argument that cannot be taken for an option. */
  public String argument(Path file) {
    return file.startsWith(directory) ? "./" + directory.relativize(file) : shown(file).toString();
  }

  /** Whether the binary is the main checkout's, since this worktree has no node_modules. */
  public boolean borrowsPackages() {
    return tool.origin() == LinterSpec.Origin.NPM && !binary.startsWith(top) && !isThroughYarn();
  }

  public Map<String, String> environment() {
    List<String> passed = new ArrayList<>(job.passedVariables());
    passed.addAll(tool.variables());
    Map<String, String> environment = job.invocation().environment().scrubbed(passed);
    environment.put("NO_COLOR", "1");
    environment.put("PYTHONDONTWRITEBYTECODE", "1");
    // In its single-run mode, typescript-eslint reads the file on disk and not its input.
    environment.put("TSESTREE_SINGLE_RUN", "false");
    environment.putAll(variables);
    return environment;
  }

  public List<String> commandLine(List<String> arguments) {
    List<String> line = new ArrayList<>();
    Optional<Path> direct = nativeProgram();
    if (direct.isPresent()) {
      line.add(direct.get().toString());
      line.addAll(arguments);
      return line;
    }
    if (binary.toString().endsWith(".cmd")) {
      line.addAll(List.of("cmd", "/d", "/c"));
    }
    if (tool.origin() == LinterSpec.Origin.NPM && !isThroughYarn()) {
      bunInPlaceOfNode().ifPresent(bun -> line.add(bun.toString()));
    }
    line.add(binary.toString());
    if (isThroughYarn()) {
      line.add("run");
      if (!isDependencyOfOwnPackage()) {
        line.add("--top-level");
      }
      line.addAll(List.of("--binaries-only", tool.program()));
    }
    line.addAll(arguments);
    return line;
  }

  /**
   * The program that a package's script would only start, at ten times its cost. A variable such as
   * BIOME_BINARY makes the script choose another.
   */
  private Optional<Path> nativeProgram() {
    String name = tool.commands().nativeProgram();
    if (name.isEmpty() || environment().keySet().stream().anyMatch(it -> it.endsWith("_BINARY"))) {
      return Optional.empty();
    }
    Path home = packageDirectory();
    // pnpm writes a script that names the package, where npm makes a link.
    boolean isThePackages =
        RealPaths.of(binary).startsWith(home)
            || (binary.toFile().length() < MAX_SHIM_BYTES
                && Disk.read(binary)
                    .orElse(Bytes.EMPTY)
                    .latin1()
                    .contains(tool.packageName() + "/bin/"));
    return Optional.of(home.resolveSibling(name.replace("{platform}", Platform.inNpm())))
        .filter(it -> isThePackages && Files.isExecutable(it));
  }

  /** Where npm has installed the tool's package. */
  public Path packageDirectory() {
    return RealPaths.of(RealPaths.parent(binary).resolveSibling(tool.packageName()));
  }

  /** Under Plug'n'Play there is no node_modules, and only Yarn can start a package's program. */
  public boolean isThroughYarn() {
    return tool.origin() == LinterSpec.Origin.NPM
        && RealPaths.name(binary).matches("yarn(\\.\\w+)?");
  }

  /** Yarn gives a package of a workspace only the programs that it names itself. */
  private boolean isDependencyOfOwnPackage() {
    return upwards().stream()
        .map(each -> each.resolve("package.json"))
        .filter(Files::exists)
        .findFirst()
        .map(Jsonc::read)
        .filter(
            manifest ->
                manifest.get("devDependencies").has(tool.packageName())
                    || manifest.get("dependencies").has(tool.packageName()))
        .isPresent();
  }

  private Optional<Path> bunInPlaceOfNode() {
    Environment caller = job.invocation().environment();
    return caller.which("node", directory).isPresent()
        ? Optional.empty()
        : caller
            .which("bun", directory)
            .filter(_ -> RealPaths.of(binary).toFile().length() < MAX_SCRIPT_BYTES)
            .filter(
                _ ->
                    Disk.read(binary)
                        .orElse(Bytes.EMPTY)
                        .latin1()
                        .startsWith("#!/usr/bin/env node"));
  }

  /** Runs the program with options, separated by spaces, and then files. */
  public Output execute(String options, List<Path> files) {
    return execute(List.of(options.split(" ")), files, Bytes.EMPTY);
  }

  /** Runs the program on one file's content. Its name takes the place of {file}. */
  public Output feed(List<String> options, Path file, Bytes content) {
    return execute(
        options.stream().map(it -> it.replace("{file}", argument(file))).toList(),
        List.of(),
        content);
  }

  public Output execute(List<String> options, List<Path> files, Bytes stdin) {
    List<String> line = commandLine(options);
    files.forEach(file -> line.add(argument(file)));
    Command command =
        new Command(line, shown(directory), environment(), stdin, timeLeft(), MAX_OUTPUT_BYTES);
    Completion done = job.invocation().processes().run(command);
    return switch (done.ending()) {
      case Completion.TimedOut() -> throw timedOut();
      case Completion.NotStarted(String reason) -> throw unstartable(reason);
      case Completion.Signalled(int signal) -> throw failure("it was ended by signal " + signal);
      // Checkstyle's status is its number of errors, and a report then shows that it did start.
      case Completion.Exited(int status)
          when status == COMMAND_NOT_FOUND && done.stdout().isEmpty() ->
          throw unstartable(done.stderr().text().strip());
      case Completion.Exited _ when done.cut() -> throw failure("its output is over 256 MiB");
      case Completion.Exited(int status) ->
          new Output(this, status, underRealNames(done.stdout()), underRealNames(done.stderr()));
    };
  }

  public LinterFailure timedOut() {
    return new LinterFailure(
        LinterFailure.TIMEOUT,
        tool.program()
            + " timed out after "
            + job.timeout().toSeconds()
            + " s and was stopped."
            + (tool.builtIn() ? "" : " If it needs longer, raise the check's timeout_secs."));
  }

  public LinterFailure failure(String what) {
    String remedy =
        config.map(file -> ". Check " + RealPaths.relative(job.root(), file)).orElse("");
    return new LinterFailure(
        LinterFailure.FAILED, tool.program() + " gave no verdict" + remedy + ": ", what);
  }

  private LinterFailure unstartable(String reason) {
    return new LinterFailure(
        LinterFailure.NOT_FOUND,
        tool.program() + " could not be started (" + reason + "). Install it again.");
  }

  /** What the program wrote, with the project's own paths in place of the mirror's. */
  public String underRealNames(Bytes output) {
    if (shownTop.equals(top)) {
      return output.text();
    }
    return output
        .text()
        .replace(asInJson(shownTop), asInJson(top))
        .replace(shownTop.toString(), top.toString());
  }

  private static String asInJson(Path path) {
    return path.toString().replace("\\", "\\\\").replace("\"", "\\\"");
  }
}
