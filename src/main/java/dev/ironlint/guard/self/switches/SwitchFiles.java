package dev.ironlint.guard.self.switches;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.Quirk;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.shell.Argument;
import dev.ironlint.trust.InstallMark;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the switches lie for one caller. */
public final class SwitchFiles {
  private static final Set<String> GIT_NAMES = Set.of("config", "gitconfig", "init.sh");

  private static final List<String> IN_PROJECT =
      List.of(
          Policy.FILE_NAME,
          ".ironlint",
          ".husky/pre-commit",
          ".husky/_/h",
          ".pre-commit-config.yaml",
          "prek.toml");

  private final Invocation invocation;
  private final Environment environment;

  /** What {@link #around} finds for the caller's directory, by real names too. */
  private @Nullable Map<Path, ProtectedFile> atHand;

  public SwitchFiles(Invocation invocation) {
    this.invocation = invocation;
    this.environment = invocation.environment();
  }

  /** Null for an ordinary file, which costs no look at the disk. */
  public @Nullable ProtectedFile kindOf(Path file) {
    if (FollowedRefFiles.holdsTheRef(file, invocation)) {
      return ProtectedFile.FOLLOWED_REF;
    }
    ProtectedFile named = SwitchNames.of(file);
    if (named != null || !(hasSettingsName(file) || file.toString().contains("ironlint"))) {
      return named;
    }
    // `$(which ironlint)` names the launcher, in a directory that is not known.
    if (!Argument.isKnown(file) && file.endsWith("bin/ironlint")) {
      return ProtectedFile.PROGRAM;
    }
    for (var place : ownPlaces().entrySet()) {
      if (file.startsWith(place.getKey()) || file.startsWith(real(place.getKey()))) {
        return place.getValue();
      }
    }
    return hasHome() ? ofUser(file) : null;
  }

  /** The user's files, and a project's. Not all of them exist. */
  public Map<Path, ProtectedFile> around(Path root) {
    Map<Path, ProtectedFile> files = new LinkedHashMap<>();
    List<Path> candidates = new ArrayList<>(inProject(root));
    Repository.around(root).ifPresent(repository -> candidates.addAll(inRepository(repository)));
    for (Path file : candidates) {
      ProtectedFile kind = SwitchNames.of(file);
      if (kind != null) {
        files.put(file, kind);
      }
    }
    files.putAll(ownPlaces());
    if (hasHome()) {
      files.putAll(AgentFiles.ofUser(environment));
      GitConfig.files(environment, Optional.empty())
          .forEach(file -> files.put(file, ProtectedFile.GIT_CONFIG));
      files.put(environment.configHome().resolve("husky/init.sh"), ProtectedFile.HUSKY_INIT);
    }
    return files;
  }

  private List<Path> inRepository(Repository repository) {
    List<Path> files = new ArrayList<>(GitConfig.files(environment, Optional.of(repository)));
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
    files.add(repository.commonDirectory().resolve(InstallMark.NAME));
    files.addAll(inProject(repository.top()));
    for (Agent agent : Agent.withOwnHooks()) {
      if (agent.has(Quirk.HOOKS_FROM_MAIN_CHECKOUT)) {
        files.add(agent.projectHookFile(RealPaths.parent(repository.commonDirectory())));
      }
    }
    return files;
  }

  private static List<Path> inProject(Path root) {
    List<Path> files = new ArrayList<>();
    IN_PROJECT.forEach(name -> files.add(root.resolve(name)));
    files.addAll(AgentFiles.inProject(root));
    for (String name : Disk.names(root)) {
      if (name.contains("lefthook")) {
        files.add(root.resolve(name));
      }
    }
    return files;
  }

  private Map<Path, ProtectedFile> ownPlaces() {
    Map<Path, ProtectedFile> places = new LinkedHashMap<>();
    if (hasHome()) {
      places.put(environment.configHome().resolve("ironlint"), ProtectedFile.STORE);
      places.put(environment.stateHome().resolve("ironlint"), ProtectedFile.STORE);
    }
    environment
        .get("XDG_RUNTIME_DIR")
        .ifPresent(directory -> places.put(Path.of(directory, "ironlint"), ProtectedFile.STORE));
    for (Path program : List.of(invocation.program(), real(invocation.program()))) {
      places.put(program, ProtectedFile.PROGRAM);
      places.put(RealPaths.parent(program).resolveSibling("lib/ironlint"), ProtectedFile.PROGRAM);
    }
    return places;
  }

  /** Finds what a name alone misses: a directory that a variable moves, or a file behind a link. */
  private @Nullable ProtectedFile ofUser(Path file) {
    ProtectedFile kind = AgentFiles.byPlace(file, environment);
    if (kind != null || !hasSettingsName(file)) {
      return kind;
    }
    if (atHand == null) {
      atHand = new HashMap<>();
      for (var known : around(invocation.directory()).entrySet()) {
        atHand.putIfAbsent(known.getKey(), known.getValue());
        atHand.putIfAbsent(real(known.getKey()), known.getValue());
      }
    }
    return atHand.get(file);
  }

  /** Most of these places do not exist, and finding that out by an exception is slow. */
  static Path real(Path path) {
    Path parent = path.getParent();
    if (parent == null || path.toFile().exists()) {
      return RealPaths.of(path);
    }
    return real(parent).resolve(RealPaths.name(path));
  }

  /** Whether the name is worth a look at the caller's directories. */
  private static boolean hasSettingsName(Path file) {
    String name = RealPaths.name(file);
    return GIT_NAMES.contains(name) || AgentFiles.hasName(name);
  }

  private boolean hasHome() {
    return environment.get("HOME").filter(home -> Path.of(home).isAbsolute()).isPresent();
  }
}
