package dev.ironlint.guard.self.attempts;

import dev.ironlint.git.Git;
import dev.ironlint.guard.self.effects.GitCall;
import dev.ironlint.guard.self.effects.KnownWrites;
import dev.ironlint.guard.self.effects.Touch;
import dev.ironlint.guard.self.effects.Touch.Effect;
import dev.ironlint.guard.self.switches.Registration;
import dev.ironlint.guard.self.switches.Switch;
import dev.ironlint.guard.self.switches.SwitchFiles;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Wildcards;
import dev.ironlint.text.Printable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Judges the files that a shell command touches. */
public final class ProtectedFiles {
  private static final List<String> PYTHON_CACHES = List.of("*.pyc", "__pycache__");

  private final SwitchFiles files;
  private final Invocation invocation;
  private final Path start;
  private final @Nullable KnownWrites writes;
  private @Nullable Set<Path> settled;
  private @Nullable Map<Path, Switch> nearby;

  /**
   * Judges for a command that starts in a directory.
   *
   * @param writes what the gate goes on to judge, as it does an edit tool's change
   */
  public ProtectedFiles(Invocation invocation, Path start, @Nullable KnownWrites writes) {
    this.files = new SwitchFiles(invocation);
    this.invocation = invocation;
    this.start = start;
    this.writes = writes;
  }

  @Nullable String refusal(Touch touch) {
    if (touch.target().source() instanceof Argument.Search search) {
      return searchRefusal(touch, search);
    }
    for (Path spelled : touch.target().paths(touch.directory())) {
      Path real = touch.real(spelled);
      for (Path path : new LinkedHashSet<>(List.of(spelled.normalize(), real))) {
        Switch kind = files.kindOf(path);
        if (kind != null && !passes(touch.effect(), kind, real)) {
          return refusal(touch.effect(), path, kind);
        }
      }
      String refusal = real.toFile().isDirectory() ? directoryRefusal(touch, real) : null;
      if (refusal != null) {
        return refusal;
      }
    }
    return null;
  }

  /** `git clean` and `git stash -u` take untracked files away, and hook settings often are. */
  @Nullable String refusal(GitCall call) {
    List<String> query = UntrackedFiles.query(call);
    Optional<Git> git = Git.around(call.directory(), invocation);
    if (git.isEmpty()) {
      return null;
    }
    for (var entry : nearby().entrySet()) {
      Path file = entry.getKey();
      if (entry.getValue() != Switch.SCRIPT
          && entry.getValue().isInUse(file)
          && UntrackedFiles.takes(call, git.get(), query, file)) {
        String name = shown(file);
        String exclusion =
            call.subcommand().equals("clean") ? "-e " + name : "-- . ':!" + name + "'";
        return "This command would take away "
            + name
            + ", which is untracked and "
            + entry.getValue().description
            + ". Name the paths that you mean, or leave it out with `"
            + exclusion
            + "`.";
      }
    }
    return null;
  }

  private boolean passes(Effect effect, Switch kind, Path file) {
    if (kind.reach == Switch.Reach.ENTRY && !kind.isInUse(file)) {
      return true;
    }
    return switch (effect) {
      case PERMIT -> kind == Switch.SCRIPT || kind == Switch.GIT_HOOK || kind == Switch.HOOK_SCRIPT;
      case RESTRICT -> false;
      case LINK -> kind.reach == Switch.Reach.ENTRY || kind == Switch.PROGRAM;
      case DELETE, MOVE -> kind.isProtectedInPart() && Files.exists(file) && !kind.isInUse(file);
      case PATCH -> kind.reach != Switch.Reach.WHOLE && isJudgedLater(file);
      case WRITE ->
          kind.isProtectedInPart()
              ? isJudgedLater(file)
              : kind.isHarmlessNewHook(file) && !Files.exists(file);
    };
  }

  private boolean isJudgedLater(Path file) {
    if (settled == null) {
      settled = writes == null ? Set.of() : writes.settled();
    }
    return settled.contains(file);
  }

  private @Nullable String directoryRefusal(Touch touch, Path directory) {
    Argument source = touch.source();
    return switch (touch.effect()) {
      case PERMIT, LINK, PATCH -> null;
      case DELETE, MOVE, RESTRICT -> firstInUse(touch.effect(), directory, _ -> true);
      case WRITE ->
          source == null
              ? null
              : firstInUse(
                  Effect.WRITE,
                  directory,
                  file ->
                      Files.isRegularFile(
                          source.resolve(touch.directory()).resolve(directory.relativize(file))));
    };
  }

  /** A sweep that edits whatever it finds seldom changes a switch, and is checked afterwards. */
  private @Nullable String searchRefusal(Touch touch, Argument.Search search) {
    Effect effect = touch.effect();
    boolean destroys =
        effect == Effect.DELETE || effect == Effect.MOVE || effect == Effect.RESTRICT;
    List<String> names =
        search.names().stream()
            .filter(
                name ->
                    destroys
                        || (effect == Effect.WRITE
                            && (!Wildcards.isPattern(name) || Registration.mentionsUs(name))))
            .toList();
    if (names.contains(Policy.FILE_NAME)) {
      return refusal(effect, start.resolve(Policy.FILE_NAME), Switch.POLICY);
    }
    for (Argument spelled : search.roots()) {
      Path root = RealPaths.of(spelled.resolve(touch.directory()));
      Switch kind = files.kindOf(root);
      if (kind != null
          && Collections.disjoint(search.names(), PYTHON_CACHES)
          && !passes(effect, kind, root)) {
        return refusal(effect, root, kind);
      }
      String refusal =
          names.isEmpty()
              ? null
              : firstInUse(
                  effect, root, file -> selects(names, search.depth(), root.relativize(file)));
      if (refusal != null) {
        return refusal;
      }
    }
    return null;
  }

  /** A directory that is selected goes with all that it holds. */
  private static boolean selects(List<String> patterns, int depth, Path relative) {
    for (int level = 0; level < Math.min(depth, relative.getNameCount()); level++) {
      String name = relative.getName(level).toString();
      if (patterns.stream().anyMatch(pattern -> Wildcards.matches(pattern, name))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable String firstInUse(Effect effect, Path directory, Predicate<Path> affected) {
    for (var entry : nearby().entrySet()) {
      Path file = entry.getKey();
      if (file.startsWith(directory) && affected.test(file) && entry.getValue().isInUse(file)) {
        return refusal(effect, file, entry.getValue());
      }
    }
    return null;
  }

  /** The switches that exist for the session's project and user, by their real names. */
  private Map<Path, Switch> nearby() {
    if (nearby == null) {
      Path root = start;
      while (!root.resolve(Policy.FILE_NAME).toFile().exists() && root.getParent() != null) {
        root = RealPaths.parent(root);
      }
      Map<Path, Switch> existing = new LinkedHashMap<>();
      for (Path top :
          new LinkedHashSet<>(List.of(root.getParent() == null ? start : root, start))) {
        files
            .around(top)
            .forEach(
                (file, kind) -> {
                  if (file.toFile().exists()) {
                    existing.put(
                        RealPaths.of(RealPaths.parent(file)).resolve(RealPaths.name(file)), kind);
                    existing.put(RealPaths.of(file), kind);
                  }
                });
      }
      nearby = existing;
    }
    return nearby;
  }

  private String refusal(Effect effect, Path file, Switch kind) {
    boolean editable =
        kind.reach != Switch.Reach.WHOLE && (effect == Effect.WRITE || effect == Effect.PATCH);
    String advice =
        !editable
            ? "An agent may not do that. " + Switch.ASK
            : kind.reach == Switch.Reach.EDIT_TOOLS
                ? "Use your edit tools for that, then ask the user to run `ironlint trust`."
                : "Use your edit tools for that, so that the change can be checked before it lands.";
    return "This command would "
        + effect.verb
        + " "
        + shown(file)
        + ", which is "
        + kind.description
        + ". "
        + advice;
  }

  private String shown(Path file) {
    return Printable.line(RealPaths.relative(start, file));
  }
}
