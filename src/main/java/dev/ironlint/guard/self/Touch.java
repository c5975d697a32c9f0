package dev.ironlint.guard.self;

import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.Argument;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One file or directory that a step changes.
 *
 * @param source what is copied or moved onto the target, if that is how it is written
 */
record Touch(Effect effect, Argument target, Path directory, @Nullable Argument source) {
  enum Effect {
    WRITE("write"),
    DELETE("delete"),
    MOVE("move"),
    /** A change of mode that may take a right from the owner. */
    RESTRICT("change the permissions of"),
    /** A change of mode, or of owner, that leaves the file usable. */
    PERMIT("change the permissions of"),
    /** A second name, through which it could be written. */
    LINK("link to"),
    /** A patch, which for Codex is the edit tool. */
    PATCH("patch");

    final String verb;

    Effect(String verb) {
      this.verb = verb;
    }

    boolean changesContent() {
      return this != RESTRICT && this != PERMIT && this != LINK;
    }
  }

  /** Removing a link leaves its target alone; every other change goes through it. */
  Path real(Path path) {
    boolean ofName = effect == Effect.DELETE || effect == Effect.MOVE;
    return ofName && Files.isSymbolicLink(path) && !target.text().endsWith("/")
        ? RealPaths.of(RealPaths.parent(path)).resolve(RealPaths.name(path))
        : RealPaths.of(path);
  }

  Path path() {
    return real(target.resolve(directory));
  }

  boolean isKnown() {
    return target.isKnown() && Argument.isKnown(target.resolve(directory));
  }
}
