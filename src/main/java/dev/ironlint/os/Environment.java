package dev.ironlint.os;

import dev.ironlint.text.Problem;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The caller's environment variables, and the places that follow from them. */
public record Environment(Map<String, String> variables) {
  private static final Set<String> HARMLESS =
      Set.of(
          "PATH",
          "HOME",
          "LANG",
          "TZ",
          "TMPDIR",
          "TEMP",
          "TMP",
          "USERPROFILE",
          "HOMEDRIVE",
          "HOMEPATH",
          "SystemRoot",
          "SYSTEMROOT",
          "COMSPEC",
          "PATHEXT");

  /** An empty value counts as unset. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
  }

  public Path home() {
    return directory("HOME")
        .orElseThrow(() -> new Problem("HOME is not set. Set it to your home directory."));
  }

  /** {@code $XDG_CONFIG_HOME}, or its default. */
  public Path configHome() {
    return directory("XDG_CONFIG_HOME").orElseGet(() -> home().resolve(".config"));
  }

  /** {@code $XDG_STATE_HOME}, or its default. */
  public Path stateHome() {
    return directory("XDG_STATE_HOME").orElseGet(() -> home().resolve(".local/state"));
  }

  /** {@code $XDG_CACHE_HOME}, or its default. */
  public Path cacheHome() {
    return directory("XDG_CACHE_HOME").orElseGet(() -> home().resolve(".cache"));
  }

  public Path temporaryDirectory() {
    return directory("TMPDIR")
        .or(() -> directory("TEMP"))
        .filter(Files::isDirectory)
        .orElse(Path.of("/tmp"));
  }

  /** What a check or a linter may see: the search path, the locale, and the named variables. */
  public Map<String, String> scrubbed(Collection<String> passed) {
    Map<String, String> kept = new HashMap<>();
    variables.forEach(
        (name, value) -> {
          if (HARMLESS.contains(name) || name.startsWith("LC_") || passed.contains(name)) {
            kept.put(name, value);
          }
        });
    return kept;
  }

  /** Finds a program on the caller's {@code PATH}, whose relative entries start at a directory. */
  public Optional<Path> which(String program, Path directory) {
    return whichFile(Platform.CURRENT == Platform.WINDOWS ? program + ".exe" : program, directory);
  }

  /** As {@link #which}, by the file's whole name: a shell script has no .exe on Windows. */
  public Optional<Path> whichFile(String name, Path directory) {
    for (String entry : get("PATH").orElse("/usr/bin:/bin").split(File.pathSeparator, -1)) {
      // java.io.File reports a missing file without the cost of an exception.
      File candidate = directory.resolve(entry).resolve(name).toFile();
      if (candidate.isFile() && candidate.canExecute()) {
        return Optional.of(candidate.toPath());
      }
    }
    return Optional.empty();
  }

  private Optional<Path> directory(String name) {
    return get(name).map(Path::of).filter(Path::isAbsolute);
  }
}
