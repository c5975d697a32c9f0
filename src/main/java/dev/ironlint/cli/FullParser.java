package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Resources;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Reads any command line, with picocli. */
final class FullParser {
  private FullParser() {}

  static int run(Invocation invocation, Caches caches) {
    List<String> arguments = new ArrayList<>(invocation.arguments());
    if (arguments.indexOf("help") == 0) {
      arguments.removeFirst();
      arguments.add("--help");
    }
    CommandLine parser = Commands.parser(arguments.isEmpty() ? "" : arguments.getFirst());
    ParseResult parsed;
    try {
      parsed = parser.parseArgs(arguments.toArray(String[]::new));
    } catch (RuntimeException failure) {
      // Picocli's classes are too old for the JVM's start-up cache. Naming one in the catch clause
      // would make every call, hooks too, open the jars to verify this class.
      if (!(failure instanceof CommandLine.ParameterException e)) {
        throw failure;
      }
      CommandSpec command = e.getCommandLine().getCommandSpec();
      String help = "\nRun `" + command.qualifiedName() + " --help` for the usage.";
      return Cli.fail(invocation, false, e.getMessage() + help, Exit.PROBLEM);
    }
    ParseResult last = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    if (parsed.isVersionHelpRequested() || last.isVersionHelpRequested()) {
      invocation.out().println("ironlint " + Resources.version());
      return Exit.OK;
    }
    if (parsed.isUsageHelpRequested() || last.isUsageHelpRequested()) {
      last.commandSpec().commandLine().usage(invocation.out(), CommandLine.Help.Ansi.OFF);
      return Exit.OK;
    }
    if (!(last.commandSpec().userObject() instanceof Subcommand command)) {
      parser.usage(invocation.err(), CommandLine.Help.Ansi.OFF);
      return Exit.PROBLEM;
    }
    return Cli.execute(command, invocation, caches);
  }
}
