package dev.ironlint.guard.self.attempts;

import dev.ironlint.git.Repository;
import dev.ironlint.guard.self.switches.GitConfig;
import dev.ironlint.os.Environment;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.effects.GitCall;
import dev.ironlint.shell.syntax.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What git's aliases stand for. One instance sees the steps of one command in order. */
final class GitAliases {
  private final Environment caller;
  private final Map<String, String> defined = new HashMap<>();

  GitAliases(Environment caller) {
    this.caller = caller;
  }

  /** Notes the change that a `git config` makes. Returns the new alias's command line, if any. */
  @Nullable String define(List<String> change) {
    String name = change.size() < 2 ? "" : change.getFirst().toLowerCase(Locale.ROOT);
    if (!name.startsWith("alias.")) {
      return null;
    }
    defined.put(name, change.get(1));
    return commandLine("git", change.get(1));
  }

  /** The command line that the call stands for; null if its subcommand is no alias. */
  @Nullable String expand(GitCall git, Map<String, String> environment) {
    String alias = find(git, environment);
    if (alias == null) {
      return null;
    }
    List<String> program = new ArrayList<>(List.of("git"));
    git.settings().forEach(setting -> program.addAll(List.of("-c", setting)));
    return commandLine(Quoting.line(program), alias)
        + " "
        + Quoting.line(Argument.texts(git.arguments()));
  }

  private @Nullable String find(GitCall git, Map<String, String> environment) {
    String name = "alias." + git.subcommand().toLowerCase(Locale.ROOT);
    for (String setting : git.settings().reversed()) {
      if (setting.toLowerCase(Locale.ROOT).startsWith(name + "=")) {
        String value = setting.substring(name.length() + 1);
        return git.options().has("--config-env") ? environment.getOrDefault(value, value) : value;
      }
    }
    for (var variable : environment.entrySet()) {
      if (variable.getKey().startsWith("GIT_CONFIG_KEY_")
          && variable.getValue().equalsIgnoreCase(name)) {
        return environment.get(variable.getKey().replace("_KEY_", "_VALUE_"));
      }
    }
    return defined.containsKey(name)
        ? defined.get(name)
        : GitConfig.read(GitConfig.files(caller, Repository.around(git.directory()))).get(name);
  }

  private static String commandLine(String git, String alias) {
    return alias.startsWith("!") ? alias.substring(1) : git + " " + alias;
  }
}
