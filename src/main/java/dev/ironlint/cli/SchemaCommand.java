package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.linter.Linters;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.PolicySchema;
import dev.ironlint.text.Resources;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Print the guide to writing a policy, or the policy's JSON Schema.")
final class SchemaCommand implements Subcommand {
  private static final String GUIDE = "plugins/ironlint/skills/ironlint-config/SKILL.md";

  private enum Format {
    MARKDOWN,
    JSON
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "markdown (default) or json.")
  private Format format = Format.MARKDOWN;

  @Override
  public int run(Invocation invocation, Caches caches) {
    invocation
        .out()
        .print(
            switch (format) {
              case MARKDOWN -> Resources.read(GUIDE).replaceFirst("(?s)\\A---\\R.*?\\R---\\s+", "");
              case JSON -> PolicySchema.text(Linters.presets().keySet());
            });
    return Exit.OK;
  }
}
