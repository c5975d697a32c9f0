package dev.ironlint.guard.self.attempts;

import dev.ironlint.git.Repository;
import dev.ironlint.guard.self.switches.GitConfig;
import dev.ironlint.os.Environment;
import dev.ironlint.shell.Argument;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** With another home, git reads another global config, which may say where its hooks are. */
final class Homes {
  private static final List<String> VARIABLES = List.of("HOME", "XDG_CONFIG_HOME");

  private final Environment usual;

  Homes(Environment usual) {
    this.usual = usual;
  }

  /** The exported variable that sends git to other hooks than it usually runs, if any. */
  @Nullable String movingHooks(Path directory, Map<String, String> exported) {
    List<String> changed = VARIABLES.stream().filter(exported::containsKey).toList();
    Optional<Repository> repository =
        changed.isEmpty() || !Argument.isKnown(directory)
            ? Optional.empty()
            : Repository.around(directory);
    if (repository.isEmpty()) {
      return null;
    }
    Map<String, String> variables = new HashMap<>(usual.variables());
    for (String name : changed) {
      String value = exported.getOrDefault(name, "");
      variables.put(name, value.isEmpty() ? "" : Argument.of(value).resolve(directory).toString());
    }
    return hooksPath(new Environment(variables), repository).equals(hooksPath(usual, repository))
        ? null
        : changed.getFirst();
  }

  /** Where a path below `~` leads depends on the home too. */
  private static String hooksPath(Environment environment, Optional<Repository> repository) {
    String path =
        GitConfig.read(GitConfig.files(environment, repository))
            .getOrDefault(GitConfig.HOOKS_PATH, "");
    return path.startsWith("~/") ? environment.get("HOME").orElse("") + path.substring(1) : path;
  }
}
