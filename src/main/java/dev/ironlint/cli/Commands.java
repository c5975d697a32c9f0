package dev.ironlint.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The list of commands. */
final class Commands {
  private static final List<String> NAMES =
      List.of(
          "init",
          "check",
          "ci",
          "trust",
          "untrust",
          "allow",
          "doctor",
          "status",
          "watch",
          "review",
          "test",
          "validate",
          "explain",
          "tools",
          "show-resolved-config",
          "schema",
          "completion",
          "update",
          "server",
          "hook",
          "gate-bash");

  private Commands() {}

  /** A parser for the named command alone, since building one is slow; for all, if none has it. */
  static CommandLine parser(String name) {
    CommandSpec top = CommandSpec.create().name("ironlint").mixinStandardHelpOptions(true);
    top.usageMessage().description("A local policy gate for coding agents.");
    CommandLine parser = new CommandLine(top);
    for (String each : NAMES.contains(name) ? List.of(name) : NAMES) {
      CommandLine command = new CommandLine(create(each));
      command.getCommandSpec().mixinStandardHelpOptions(true);
      parser.addSubcommand(each, command);
    }
    // An argument that starts with @ is a file name or content, never a file of more arguments.
    return parser.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }

  private static Subcommand create(String name) {
    return switch (name) {
      case "init" -> new InitCommand();
      case "check" -> new CheckCommand();
      case "ci" -> new CiCommand();
      case "trust" -> new TrustCommand();
      case "untrust" -> new UntrustCommand();
      case "allow" -> new AllowCommand();
      case "doctor" -> new DoctorCommand();
      case "status" -> new StatusCommand();
      case "watch" -> new WatchCommand();
      case "review" -> new ReviewCommand();
      case "test" -> new TestCommand();
      case "validate" -> new ValidateCommand();
      case "tools" -> new ToolsCommand();
      case "explain" -> new ExplainCommand();
      case "show-resolved-config" -> new ShowResolvedConfigCommand();
      case "schema" -> new SchemaCommand();
      case "completion" -> new CompletionCommand();
      case "update" -> new UpdateCommand();
      case "server" -> new ServerCommand();
      case "hook" -> new HookCommand();
      case "gate-bash" -> new GateBashCommand();
      default -> throw new IllegalArgumentException(name);
    };
  }
}
