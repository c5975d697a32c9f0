package dev.ironlint.linter;

import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A command that repairs the layout of some files. */
public record FixCommand(Linter linter, LinterRun run, List<Path> files) {
  /** None if the tool has no such command. */
  public List<String> arguments() {
    return linter.fixArguments(run, files);
  }

  /** The command for a shell whose directory is the project's root. */
  public String text() {
    Path root = run.job().root();
    boolean onPath =
        run.job()
            .invocation()
            .environment()
            .which(RealPaths.name(run.binary()), root)
            .filter(run.binary()::equals)
            .isPresent();
    String program =
        onPath
            ? RealPaths.name(run.binary())
            : run.binary().startsWith(run.top())
                ? "./" + run.directory().relativize(run.binary())
                : run.binary().toString();
    String line =
        run.commandLine(arguments()).stream()
            .map(word -> quoted(word.equals(run.binary().toString()) ? program : word))
            .collect(Collectors.joining(" "));
    return run.directory().equals(root)
        ? line
        : "(cd " + quoted("./" + root.relativize(run.directory())) + " && " + line + ")";
  }

  /**
   * Repairs the files. A fixer may fail for findings that remain, so only a second look can tell.
   */
  public void execute() {
    linter.repair(run, files);
  }

  private static String quoted(String word) {
    return word.matches("[\\w./=:,@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
