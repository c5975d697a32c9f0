package dev.ironlint.guard.self.switches;

import dev.ironlint.agent.Agent;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.shell.Argument;
import dev.ironlint.text.Once;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the switches lie for one caller. */
public final class SwitchFiles {
  /** Names worth a look at the caller's directories, besides any with "ironlint" in its path. */
  private static final Set<String> SETTINGS_NAMES =
      Set.of(
          "settings.json settings.local.json hooks.json config.toml config.json config gitconfig init.sh trust.json trustedFolders.json installed_plugins.json known_marketplaces.json"
              .split(" "));

  private static final List<String> IN_PROJECT =
      List.of(
          Policy.FILE_NAME,
          ".ironlint",
          ".claude/settings.json",
          ".codex/config.toml",
          ".pi/settings.json",
          ".github/copilot/settings.json",
          ".github/copilot/settings.local.json",
          ".husky/pre-commit",
          ".husky/_/h",
          ".pre-commit-config.yaml",
          "prek.toml");

  private final Invocation invocation;
  private final Environment environment;

  /** What {@link #around} finds for the caller's directory, by real names too. */
  private final Supplier<Map<Path, Switch>> atHand = Once.of(this::findAtHand);

  public SwitchFiles(Invocation invocation) {
    this.invocation = invocation;
    this.environment = invocation.environment();
  }

  /** Null for an ordinary file, which costs no look at the disk. */
  public @Nullable Switch kindOf(Path file) {
    Switch named = SwitchNames.of(file);
    if (named != null
        || !(SETTINGS_NAMES.contains(RealPaths.name(file))
            || file.toString().contains("ironlint"))) {
      return named;
    }
    // `$(which ironlint)` names the launcher, in a directory that is not known.
    if (!Argument.isKnown(file) && file.endsWith("bin/ironlint")) {
      return Switch.PROGRAM;
    }
    for (var place : ownPlaces().entrySet()) {
      if (file.startsWith(place.getKey()) || file.startsWith(real(place.getKey()))) {
        return place.getValue();
      }
    }
    return hasHome() ? ofUser(file) : null;
  }

  /** The user's files, and a project's. Not all of them exist. */
  public Map<Path, Switch> around(Path root) {
    Map<Path, Switch> files = new LinkedHashMap<>();
    List<Path> candidates = new ArrayList<>(inProject(root));
    Repository.around(root).ifPresent(repository -> candidates.addAll(inRepository(repository)));
    for (Path file : candidates) {
      Switch kind = SwitchNames.of(file);
      if (kind != null) {
        files.put(file, kind);
      }
    }
    files.putAll(ownPlaces());
    files.putAll(userFiles());
    return files;
  }

  /** The files that git reads its settings from, the strongest last. */
  public List<Path> gitConfigs(Optional<Repository> repository) {
    List<Path> files = new ArrayList<>();
    if (hasHome()) {
      files.add(environment.configHome().resolve("git/config"));
      files.add(environment.home().resolve(".gitconfig"));
    }
    repository.ifPresent(
        found -> {
          files.add(found.commonDirectory().resolve("config"));
          files.add(found.gitDirectory().resolve("config.worktree"));
        });
    return files;
  }

  private List<Path> inRepository(Repository repository) {
    List<Path> files = new ArrayList<>(gitConfigs(Optional.of(repository)));
    List<Path> hookDirectories =
        new ArrayList<>(List.of(repository.commonDirectory().resolve("hooks")));
    String hooksPath = GitConfig.read(files).get(GitConfig.HOOKS_PATH);
    if (hooksPath != null) {
      boolean inHome = hooksPath.startsWith("~/") && hasHome();
      Path base = inHome ? environment.home() : repository.top();
      hookDirectories.add(Argument.of(hooksPath).after(inHome ? 2 : 0).resolve(base).normalize());
    }
    for (Path directory : hookDirectories) {
      SwitchNames.COMMIT_HOOKS.forEach(name -> files.add(directory.resolve(name)));
    }
    files.addAll(inProject(repository.top()));
    // A linked worktree gets Codex's hooks from the main checkout.
    files.add(Agent.CODEX.projectHookFile(RealPaths.parent(repository.commonDirectory())));
    return files;
  }

  private static List<Path> inProject(Path root) {
    List<Path> files = new ArrayList<>();
    IN_PROJECT.forEach(name -> files.add(root.resolve(name)));
    for (Agent agent : Agent.values()) {
      files.add(agent.projectHookFile(root));
    }
    for (String name : Objects.requireNonNullElse(root.toFile().list(), new String[0])) {
      if (name.contains("lefthook")) {
        files.add(root.resolve(name));
      }
    }
    return files;
  }

  private Map<Path, Switch> ownPlaces() {
    Map<Path, Switch> places = new LinkedHashMap<>();
    if (hasHome()) {
      places.put(environment.configHome().resolve("ironlint"), Switch.STORE);
      places.put(environment.stateHome().resolve("ironlint"), Switch.STORE);
    }
    environment
        .get("XDG_RUNTIME_DIR")
        .ifPresent(directory -> places.put(Path.of(directory, "ironlint"), Switch.STORE));
    for (Path program : List.of(invocation.program(), real(invocation.program()))) {
      places.put(program, Switch.PROGRAM);
      places.put(RealPaths.parent(program).resolveSibling("lib/ironlint"), Switch.PROGRAM);
    }
    return places;
  }

  private Map<Path, Switch> userFiles() {
    Map<Path, Switch> files = new LinkedHashMap<>();
    if (!hasHome()) {
      return files;
    }
    for (Agent agent : Agent.values()) {
      Path directory = agent.userDirectory(environment);
      List<String> names = new ArrayList<>(otherUserFiles(agent));
      names.add(RealPaths.relative(directory, agent.userHookFile(environment)));
      for (String name : names) {
        files.put(
            directory.resolve(name),
            Objects.requireNonNull(SwitchNames.below(agent, name.toLowerCase(Locale.ROOT))));
      }
    }
    gitConfigs(Optional.empty()).forEach(file -> files.put(file, Switch.GIT_CONFIG));
    files.put(environment.configHome().resolve("husky/init.sh"), Switch.HUSKY_INIT);
    return files;
  }

  private static List<String> otherUserFiles(Agent agent) {
    return switch (agent) {
      case CLAUDE_CODE ->
          List.of(
              "plugins/installed_plugins.json",
              "plugins/known_marketplaces.json",
              "plugins/cache/ironlint");
      case CODEX -> List.of("config.toml", "plugins/cache/ironlint");
      case PI -> List.of("settings.json", "trust.json");
      case OPENCODE -> List.of();
      case GEMINI -> List.of("trustedFolders.json");
      case COPILOT -> List.of("settings.json", "config.json");
    };
  }

  /** Finds what a name alone misses: a directory that a variable moves, or a file behind a link. */
  private @Nullable Switch ofUser(Path file) {
    for (Agent agent : Agent.values()) {
      Path directory = agent.userDirectory(environment);
      for (Path spelling : List.of(directory, real(directory))) {
        Switch kind =
            file.startsWith(spelling)
                ? SwitchNames.below(
                    agent, RealPaths.relative(spelling, file).toLowerCase(Locale.ROOT))
                : null;
        if (kind != null) {
          return kind;
        }
      }
    }
    return SETTINGS_NAMES.contains(RealPaths.name(file)) ? atHand.get().get(file) : null;
  }

  private Map<Path, Switch> findAtHand() {
    Map<Path, Switch> files = new HashMap<>();
    around(invocation.directory())
        .forEach(
            (file, kind) -> {
              files.putIfAbsent(file, kind);
              files.putIfAbsent(real(file), kind);
            });
    return files;
  }

  /** Most of these places do not exist, and finding that out by an exception is slow. */
  private static Path real(Path path) {
    Path parent = path.getParent();
    if (parent == null || path.toFile().exists()) {
      return RealPaths.of(path);
    }
    return real(parent).resolve(RealPaths.name(path));
  }

  private boolean hasHome() {
    return environment.get("HOME").filter(home -> Path.of(home).isAbsolute()).isPresent();
  }
}
