package dev.ironlint.cli;

import dev.ironlint.os.Invocation;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The --dir option. */
final class DirectoryOption {
  @Option(names = "--dir", paramLabel = "DIR", description = "The project. Default: here.")
  private String given = ".";

  Path find(Invocation invocation) {
    Path directory = invocation.resolve(given);
    if (!Files.isDirectory(directory)) {
      throw new Problem("there is no directory at " + directory + ". Check the --dir path.");
    }
    return directory;
  }
}
