package dev.ironlint.guard.self.switches;

import dev.ironlint.json.Json;
import dev.ironlint.shell.syntax.ShellNode;
import dev.ironlint.shell.syntax.ShellParser;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.util.List;
import java.util.regex.Pattern;

/** IronLint's line in a git hook script, or in the config of pre-commit. */
final class HookManagers {
  private static final List<String> COMMAND_KEYS = List.of("run", "entry", "args", "id");

  private HookManagers() {}

  static void script(String text, Registration registration) {
    if (!Registration.mentionsUs(text)) {
      return;
    }
    try {
      boolean exited = false;
      for (ShellNode command :
          ((ShellNode.Sequence) ShellParser.parse(text.replace("\r\n", "\n"))).commands()) {
        // A tree's text ignores layout and comments, and takes in any condition around the line.
        String tree = command.toString();
        if (Registration.mentionsUs(tree)) {
          registration.support(tree, "the line that runs IronLint");
          if (exited) {
            registration.off("the script ends before it reaches IronLint's line");
          }
        } else {
          exited |= endsScript(command);
        }
      }
    } catch (ShellSyntaxException notShell) {
      registration.hazard("no shell script", "it does not parse (" + notShell.getMessage() + ")");
      text.lines()
          .filter(Registration::mentionsUs)
          .forEach(line -> registration.support(line, "the line that runs IronLint"));
    }
  }

  private static boolean endsScript(ShellNode command) {
    if (command instanceof ShellNode.Chain chain) {
      return chain.links().stream()
          .anyMatch(link -> link.onSuccess() && endsScript(link.command()));
    }
    if (!(command instanceof ShellNode.Simple simple) || simple.words().isEmpty()) {
      return false;
    }
    String program = simple.words().getFirst().literal();
    return "exit".equals(program) || ("exec".equals(program) && simple.words().size() > 1);
  }

  static void huskyInit(String text, Registration registration) {
    if (Pattern.compile("(?m)^[^#\n]*\\bHUSKY=[\"']?0|^exit\\b").matcher(text).find()) {
      registration.off("it switches husky's hooks off");
    }
  }

  static void preCommit(Json config, Registration registration) {
    for (Json repository : config.get("repos").items()) {
      for (Json hook : repository.get("hooks").items()) {
        if (isOurs(hook)) {
          registration.support(
              repository.string("repo") + Documents.canonical(hook), "IronLint's hook");
          defaults(config, hook, registration);
        }
      }
    }
  }

  private static void defaults(Json config, Json hook, Registration registration) {
    String stages = Documents.canonical(config.get("default_stages"));
    if (config.has("default_stages")
        && !hook.has("stages")
        && !stages.matches(".*\"(pre-)?commit\".*")) {
      registration.off("default_stages leaves out the commit");
    }
    for (String key : List.of("files", "exclude")) {
      if (config.has(key) && !hook.get("always_run").isTrue()) {
        registration.hazard(
            key + Documents.canonical(config.get(key)),
            key + " can keep IronLint's hook from running");
      }
    }
  }

  static boolean isOurs(Json job) {
    return COMMAND_KEYS.stream().anyMatch(key -> Documents.mentionsUs(job.get(key)));
  }
}
