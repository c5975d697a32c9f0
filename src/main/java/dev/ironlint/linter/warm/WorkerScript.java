package dev.ironlint.linter.warm;

import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The scripts that keep a tool warm. Each loads the project's own copy of its tool. */
enum WorkerScript {
  ESLINT("eslint.mjs"),
  PRETTIER("prettier.mjs"),
  TSC("tsc.mjs"),
  MYPY("mypy_worker.py");

  private static final List<String> NODE_MODULES = List.of("files.mjs", "serve.mjs");
  private static final Pattern PYTHON = Pattern.compile("\\A#!(/\\S*/python[\\d.]*)\\s");

  private final String file;

  WorkerScript(String file) {
    this.file = file;
  }

  static Optional<WorkerScript> of(LinterSpec spec) {
    return Stream.of(values()).filter(it -> it.name().equalsIgnoreCase(spec.worker())).findFirst();
  }

  /** The program that runs the script; empty if the tool is not installed in the usual way. */
  Optional<Path> interpreter(LinterRun run) {
    if (this == MYPY) {
      Path launcher = RealPaths.of(run.binary());
      String text = Disk.read(launcher).orElse(Bytes.EMPTY).latin1();
      Matcher python = PYTHON.matcher(text);
      return Optional.of(
              python.find() ? Path.of(python.group(1)) : launcher.resolveSibling("python"))
          .filter(it -> text.contains("mypy.__main__") && Files.isExecutable(it));
    }
    return isLoadable(run)
        ? run.job().invocation().environment().which("node", run.directory())
        : Optional.empty();
  }

  private boolean isLoadable(LinterRun run) {
    Path home = home(run);
    return switch (run.tool().packageName()) {
      // TypeScript 7 is a native program, with no compiler to load.
      case "typescript" -> Files.exists(home.resolve("lib/typescript.js"));
      // vue-tsc 2.0 cannot be told which script to patch, and always runs the command line.
      case "vue-tsc" ->
          Disk.read(home.resolve("index.js"))
              .orElse(Bytes.EMPTY)
              .latin1()
              .contains("function run(tscPath");
      default -> Files.exists(home.resolve("package.json"));
    };
  }

  List<String> command(LinterRun run, Path interpreter) {
    Invocation invocation = run.job().invocation();
    if (this != MYPY) {
      NODE_MODULES.forEach(module -> ScriptFiles.writtenOut(module, invocation));
    }
    Path script = ScriptFiles.writtenOut(file, invocation);
    return List.of(interpreter.toString(), script.toString(), home(run).toString());
  }

  /** Where the tool is installed. An upgrade may move it. */
  Path home(LinterRun run) {
    return RealPaths.of(
        this == MYPY
            ? run.binary()
            : RealPaths.parent(run.binary()).resolveSibling(run.tool().packageName()));
  }
}
