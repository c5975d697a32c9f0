package dev.ironlint.guard.self.switches;

import dev.ironlint.json.Json;
import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.syntax.Node;
import dev.ironlint.shell.syntax.ShellParser;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** IronLint's line in a git hook script, or in the config of lefthook or pre-commit. */
final class HookManagers {
  private static final List<String> COMMAND_KEYS = List.of("run", "entry", "args", "id");

  /** Keys that keep the jobs below them from running, or from seeing some commits. */
  private static final List<String> LEFTHOOK_FILTERS =
      List.of("skip", "only", "exclude_tags", "exclude", "glob", "files");

  private HookManagers() {}

  static void script(String text, Registration registration) {
    if (!Registration.mentionsUs(text)) {
      return;
    }
    try {
      boolean exited = false;
      for (Node command :
          ((Node.Sequence) ShellParser.parse(text.replace("\r\n", "\n"))).commands()) {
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

  private static boolean endsScript(Node command) {
    if (command instanceof Node.Chain chain) {
      return chain.links().stream()
          .anyMatch(link -> link.onSuccess() && endsScript(link.command()));
    }
    if (!(command instanceof Node.Simple simple) || simple.words().isEmpty()) {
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

  static void lefthook(Path file, Json config, Registration registration) {
    config.members().forEach((hook, jobs) -> jobs(hook, jobs, registration));
    // The personal config is merged over the team's, which may be the one with IronLint's job.
    if (RealPaths.name(file).contains("-local")) {
      Json hook = config.get("pre-commit");
      filters("pre-commit", hook, registration);
      filters("pre-commit.commands.ironlint", hook.get("commands").get("ironlint"), registration);
    }
  }

  /** Returns whether IronLint's job is at or below this place. */
  private static boolean jobs(String place, Json value, Registration registration) {
    if (isOurs(value)) {
      registration.support(place + Documents.canonical(value), "IronLint's job");
      return true;
    }
    boolean found = false;
    for (var member : value.members().entrySet()) {
      found |= jobs(place + "." + member.getKey(), member.getValue(), registration);
    }
    for (Json item : value.items()) {
      found |= jobs(place, item, registration);
    }
    if (found) {
      filters(place, value, registration);
    }
    return found;
  }

  private static void filters(String place, Json value, Registration registration) {
    for (String key : LEFTHOOK_FILTERS) {
      if (value.has(key) && !Documents.isFalse(value.get(key))) {
        String name = place + "." + key;
        registration.hazard(
            name + Documents.canonical(value.get(key)),
            name + " can keep IronLint's job from running");
      }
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

  private static boolean isOurs(Json job) {
    return COMMAND_KEYS.stream().anyMatch(key -> Documents.mentionsUs(job.get(key)));
  }
}
