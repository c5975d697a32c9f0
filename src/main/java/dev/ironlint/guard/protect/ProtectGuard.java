package dev.ironlint.guard.protect;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Guard;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.self.ShellReview;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.shell.effects.FileEffect;
import dev.ironlint.shell.effects.FileEffect.Effect;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps an agent away from the files that `guards.protect` names. */
public record ProtectGuard(Policy policy) implements Guard {
  public static final String NAME = "protect";

  /** What a command does to a larger directory is found once it has run. */
  private static final int MAX_ENTRIES = 10_000;

  private static final String ADVICE =
      " Leave it as it was. If it has to change, tell the user what and why.";

  @Override
  public String id() {
    return NAME;
  }

  @Override
  public boolean watches(Path file) {
    return !policy.guards().protect().isEmpty()
        && file.startsWith(policy.root())
        && policy.guards().protects(name(file));
  }

  @Override
  public boolean reads(Path file, Bytes content) {
    return false;
  }

  @Override
  public List<Objection> review(ChangeSet set) {
    return set.changes().stream()
        .filter(
            change -> watches(change.path()) && !Objects.equals(change.before(), change.after()))
        .map(
            change ->
                new Objection(
                    NAME, change.path(), "This change " + verb(change) + described(change.path())))
        .toList();
  }

  /** Why a shell command may not run. Its certain writes are left to {@link #review}. */
  public Optional<String> refusal(ShellReview command) {
    for (FileEffect touch :
        policy.guards().protect().isEmpty() ? List.<FileEffect>of() : command.uncertain().get()) {
      Optional<Path> file =
          targets(touch).stream()
              .map(touch::real)
              .flatMap(path -> firstProtected(touch, path).stream())
              .findFirst();
      if (file.isPresent()) {
        return Optional.of(
            "This command would " + touch.effect().verb + " " + described(file.get()));
      }
    }
    return Optional.empty();
  }

  private static List<Path> targets(FileEffect touch) {
    try {
      return touch.target().paths(touch.directory());
    } catch (ShellSyntaxException refusedForItsSize) {
      return List.of();
    }
  }

  private Optional<Path> firstProtected(FileEffect touch, Path path) {
    boolean removes = touch.effect() == Effect.DELETE || touch.effect() == Effect.MOVE;
    if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.of(path).filter(file -> watches(file) && (!removes || Files.exists(file)));
    }
    try (Stream<Path> entries =
        removes && path.startsWith(policy.root()) ? Files.walk(path) : Stream.empty()) {
      return entries
          .limit(MAX_ENTRIES)
          .filter(file -> watches(file) && !Files.isDirectory(file))
          .findFirst();
    } catch (IOException | UncheckedIOException foundOnceItHasRun) {
      return Optional.empty();
    }
  }

  private static String verb(FileChange change) {
    return change.after() == null
        ? "deletes or moves "
        : change.before() == null ? "creates " : "alters ";
  }

  private String described(Path file) {
    return Printable.line(name(file)) + ", which the policy protects from agents." + ADVICE;
  }

  private String name(Path file) {
    return RealPaths.relative(policy.root(), file);
  }
}
