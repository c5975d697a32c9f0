package dev.ironlint.shell.effects;

import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.effects.FileEffect.Effect;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files that copying, moving and linking change. */
final class Transfers {
  static final String OPTIONS = "-t --target-directory -S --suffix";

  private Transfers() {}

  /**
   * For a program that takes its operands as `cp` does.
   *
   * @param onSources null if they stay as they are
   */
  static List<FileEffect> of(Options options, Path directory, @Nullable Effect onSources)
      throws ShellSyntaxException {
    List<FileEffect> touches = new ArrayList<>();
    List<Argument> sources = new ArrayList<>(options.operands());
    List<Argument> named = options.values("-t", "--target-directory");
    if (named.isEmpty() && sources.size() < 2) {
      return touches;
    }
    Argument destination = named.isEmpty() ? sources.removeLast() : named.getLast();
    boolean into =
        !named.isEmpty()
            || sources.size() > 1
            || destination.text().endsWith("/")
            || (!options.has("-T", "--no-target-directory")
                && destination.resolve(directory).toFile().isDirectory());
    Map<Path, Argument> entering = new LinkedHashMap<>();
    Set<String> patterns = new HashSet<>();
    for (Argument source : sources) {
      if (!into) {
        touches.add(new FileEffect(Effect.WRITE, destination, directory, source));
      } else if (!(source.source() instanceof Argument.Matches(String pattern, _))
          || patterns.add(pattern)) {
        source.paths(directory).forEach(path -> entering.put(path, source));
      }
    }
    entering.forEach(
        (path, source) -> {
          Argument target = Argument.of(destination.text() + "/" + RealPaths.name(path));
          touches.add(
              new FileEffect(
                  Effect.WRITE, target, directory, new Argument(path.toString(), source.source())));
        });
    if (onSources != null) {
      touches.addAll(FileEffect.each(onSources, sources, directory));
    }
    return touches;
  }

  static List<FileEffect> ofRsync(List<Argument> arguments, Path directory)
      throws ShellSyntaxException {
    Options options = Options.of(arguments, "-e -f -P? --exclude --include --filter --rsh");
    if (options.has("-n", "--dry-run", "--exclude", "--exclude-from", "--filter")) {
      return List.of();
    }
    // With a slash at its end, a source stands for what it holds.
    List<Argument> operands = new ArrayList<>(options.operands());
    operands.replaceAll(word -> word.text().endsWith("/") ? Argument.of(word.text() + ".") : word);
    Effect onSources = options.has("--remove-source-files") ? Effect.MOVE : null;
    List<FileEffect> touches = of(new Options(List.of(), operands), directory, onSources);
    if (options.has("--delete")) {
      touches.addAll(
          FileEffect.each(
              Effect.DELETE, touches.stream().map(FileEffect::target).toList(), directory));
    }
    return touches;
  }

  /** macOS's `ditto` copies what a directory holds, and not the directory. */
  static List<FileEffect> ofDitto(List<Argument> arguments, Path directory)
      throws ShellSyntaxException {
    List<Argument> operands = new ArrayList<>(Options.of(arguments, "--arch --bom").operands());
    operands.replaceAll(
        word ->
            word.resolve(directory).toFile().isDirectory()
                ? Argument.of(word.text() + "/.")
                : word);
    return of(new Options(List.of(), operands), directory, null);
  }
}
