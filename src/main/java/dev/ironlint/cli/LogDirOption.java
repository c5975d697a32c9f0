package dev.ironlint.cli;

import dev.ironlint.log.LogFiles;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The --dir option of the commands that read the log. */
final class LogDirOption {
  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "A directory in the project. Default: the current one.")
  private String given = ".";

  /** The nearest directory at or above the given one with a policy or a log, or else that one. */
  Path root(Invocation invocation) {
    Path start = invocation.resolve(given);
    if (!Files.isDirectory(start)) {
      throw new Problem("there is no directory " + start + ". Check the --dir path.");
    }
    for (Path directory = start; directory != null; directory = directory.getParent()) {
      if (Files.exists(directory.resolve(Policy.FILE_NAME))
          || Files.exists(new LogFiles(directory).current())) {
        return directory;
      }
    }
    return start;
  }
}
