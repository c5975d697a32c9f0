package dev.ironlint.shell.effects;

import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.Argument;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file or directory that a step changes.
 *
 * @param path the target by its real name
 * @param source what is copied or moved onto the target, if that is how it is written
 */
public record FileEffect(
    Effect effect, Argument target, Path directory, @Nullable Argument source, Path path) {
  FileEffect(Effect effect, Argument target, Path directory, @Nullable Argument source) {
    this(effect, target, directory, source, real(effect, target, target.resolve(directory)));
  }

  static List<FileEffect> each(Effect effect, List<Argument> targets, Path directory) {
    return targets.stream()
        .filter(target -> !target.text().isEmpty() && !target.text().equals("/dev/null"))
        .map(target -> new FileEffect(effect, target, directory, null))
        .toList();
  }

  public enum Effect {
    WRITE("write"),
    DELETE("delete"),
    MOVE("move"),
    /** A change of mode that takes only the right to run a file, or to enter a directory. */
    DISARM("change the permissions of"),
    /** A change of mode that may take any right from the owner. */
    RESTRICT("change the permissions of"),
    /** A change of mode, or of owner, that leaves the file usable. */
    PERMIT("change the permissions of"),
    /** A second name, through which it could be written. */
    LINK("link to"),
    /** A patch, which for Codex is the edit tool. */
    PATCH("patch");

    public final String verb;

    Effect(String verb) {
      this.verb = verb;
    }

    public boolean changesContent() {
      return this == WRITE || this == DELETE || this == MOVE || this == PATCH;
    }
  }

  /** The real name of a path that the target stands for. */
  public Path real(Path spelled) {
    return target.source() == null ? path : real(effect, target, spelled);
  }

  /** Removing a link leaves its target alone; every other change goes through it. */
  private static Path real(Effect effect, Argument target, Path spelled) {
    boolean ofName = effect == Effect.DELETE || effect == Effect.MOVE;
    return ofName && Files.isSymbolicLink(spelled) && !target.text().endsWith("/")
        ? RealPaths.ofEntry(spelled)
        : RealPaths.of(spelled);
  }

  boolean isKnown() {
    return target.isKnown() && Argument.isKnown(target.resolve(directory));
  }
}
