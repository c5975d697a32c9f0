package dev.ironlint.guard.self.attempts;

import dev.ironlint.guard.self.switches.ProtectedFile;
import dev.ironlint.guard.self.switches.Registration;
import dev.ironlint.guard.self.switches.SwitchFiles;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Wildcards;
import dev.ironlint.shell.effects.FileEffect;
import dev.ironlint.shell.effects.FileEffect.Effect;
import dev.ironlint.shell.effects.KnownWrites;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.text.Once;
import dev.ironlint.text.Printable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Judges the files that a shell command touches. */
final class ProtectedFiles {
  private static final List<String> PYTHON_CACHES = List.of("*.pyc", "__pycache__");

  private final SwitchFiles files;
  private final NearbySwitches nearby;
  private final Path start;

  /** The files whose new content the gate goes on to judge. */
  private final Supplier<Set<Path>> judgedLater;

  /** A loop may repeat a pattern, which counts towards the limit only once. */
  private final Set<List<Object>> judged = new HashSet<>();

  ProtectedFiles(
      SwitchFiles files, NearbySwitches nearby, Path start, @Nullable KnownWrites writes) {
    this.files = files;
    this.nearby = nearby;
    this.start = start;
    this.judgedLater = Once.of(() -> writes == null ? Set.of() : writes.settled());
  }

  @Nullable String refusal(FileEffect touch) throws ShellSyntaxException {
    if (touch.target().source() instanceof Argument.Search search) {
      return searchRefusal(touch, search);
    }
    if (touch.target().source() instanceof Argument.Matches(String pattern, _)
        && touch.source() == null
        && !judged.add(List.of(touch.effect(), touch.directory(), pattern))) {
      return null;
    }
    for (Path spelled : touch.target().paths(touch.directory())) {
      Path real = touch.real(spelled);
      for (Path path : new LinkedHashSet<>(List.of(spelled.normalize(), real))) {
        ProtectedFile kind = files.kindOf(path);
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

  private boolean passes(Effect effect, ProtectedFile kind, Path file) {
    if (kind.reach == ProtectedFile.Reach.ENTRY && !kind.isInUse(file)) {
      return true;
    }
    return switch (effect) {
      case PERMIT -> kind != ProtectedFile.STORE;
      case DISARM -> kind != ProtectedFile.STORE && !kind.isRun() && !file.toFile().isDirectory();
      case RESTRICT -> false;
      case LINK -> kind.reach == ProtectedFile.Reach.ENTRY || kind == ProtectedFile.PROGRAM;
      case DELETE, MOVE -> kind.isProtectedInPart() && Files.exists(file) && !kind.isInUse(file);
      case PATCH -> kind.reach != ProtectedFile.Reach.WHOLE && judgedLater.get().contains(file);
      case WRITE ->
          kind.isProtectedInPart()
              ? judgedLater.get().contains(file)
              : kind.isHarmlessNewHook(file) && !Files.exists(file);
    };
  }

  private @Nullable String directoryRefusal(FileEffect touch, Path directory) {
    Argument source = touch.source();
    return switch (touch.effect()) {
      case PERMIT, LINK, PATCH -> null;
      case DELETE, MOVE, DISARM, RESTRICT -> firstInUse(touch.effect(), directory, (_, _) -> true);
      case WRITE ->
          source == null
              ? null
              : firstInUse(
                  Effect.WRITE,
                  directory,
                  (file, _) ->
                      Files.isRegularFile(
                          source.resolve(touch.directory()).resolve(directory.relativize(file))));
    };
  }

  /** A sweep that edits whatever it finds seldom changes a switch, and is checked afterwards. */
  private @Nullable String searchRefusal(FileEffect touch, Argument.Search search) {
    Effect effect = touch.effect();
    boolean destroys =
        effect == Effect.DELETE
            || effect == Effect.MOVE
            || effect == Effect.DISARM
            || effect == Effect.RESTRICT;
    List<String> names =
        search.names().stream()
            .filter(name -> !search.withExceptions() || Registration.mentionsUs(name))
            .filter(
                name ->
                    destroys
                        || (effect == Effect.WRITE
                            && (!Wildcards.isPattern(name) || Registration.mentionsUs(name))))
            .toList();
    if (effect != Effect.DISARM && names.contains(Policy.FILE_NAME)) {
      return refusal(effect, start.resolve(Policy.FILE_NAME), ProtectedFile.POLICY);
    }
    for (Argument spelled : search.roots()) {
      Path root = RealPaths.of(spelled.resolve(touch.directory()));
      ProtectedFile kind = files.kindOf(root);
      if (kind != null
          && Collections.disjoint(search.names(), PYTHON_CACHES)
          && !passes(effect, kind, root)) {
        return refusal(effect, root, kind);
      }
      String refusal =
          names.isEmpty()
              ? null
              : firstInUse(
                  effect,
                  root,
                  (file, its) ->
                      (effect != Effect.DISARM || its.isRun())
                          && selects(names, search.depth(), root.relativize(file)));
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

  private @Nullable String firstInUse(
      Effect effect, Path directory, BiPredicate<Path, ProtectedFile> affected) {
    return nearby
        .firstInUse((file, kind) -> file.startsWith(directory) && affected.test(file, kind))
        .map(found -> refusal(effect, found.getKey(), found.getValue()))
        .orElse(null);
  }

  private String refusal(Effect effect, Path file, ProtectedFile kind) {
    boolean editable =
        kind.reach != ProtectedFile.Reach.WHOLE
            && (effect == Effect.WRITE || effect == Effect.PATCH);
    String advice =
        !editable
            ? "An agent may not do that. " + ProtectedFile.ASK
            : kind.reach == ProtectedFile.Reach.EDIT_TOOLS
                ? "Use your edit tools for that, then ask the user to run `ironlint trust`."
                : "Use your edit tools for that, so that the change can be checked before it lands.";
    return "This command would "
        + effect.verb
        + " "
        + Printable.line(RealPaths.relative(start, file))
        + ", which is "
        + kind.description
        + ". "
        + advice;
  }
}
