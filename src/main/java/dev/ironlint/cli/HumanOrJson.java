package dev.ironlint.cli;

import picocli.CommandLine.Option;

/** The --format option of a command that prints text or JSON. */
final class HumanOrJson {
  private enum Format {
    HUMAN,
    JSON
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "human (default) or json.")
  private Format format = Format.HUMAN;

  boolean isJson() {
    return format == Format.JSON;
  }
}
