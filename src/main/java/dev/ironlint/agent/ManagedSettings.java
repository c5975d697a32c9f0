package dev.ironlint.agent;

import dev.ironlint.os.Environment;
import dev.ironlint.os.Platform;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The files, or directories of files, by which an administrator overrides all other settings.
 *
 * @param directory holds them on this platform
 * @param names the strongest first
 * @param variable names a file to take their place
 */
public record ManagedSettings(String directory, List<String> names, @Nullable String variable) {
  static final ManagedSettings NONE = new ManagedSettings("", List.of(), null);

  static ManagedSettings in(String linux, String macos, String windows, String... names) {
    String directory =
        switch (Platform.CURRENT) {
          case LINUX -> linux;
          case MACOS -> macos;
          case WINDOWS -> windows;
        };
    return new ManagedSettings(directory, List.of(names), null);
  }

  ManagedSettings movedBy(String name) {
    return new ManagedSettings(directory, names, name);
  }

  public List<Path> places(Environment environment) {
    return Optional.ofNullable(variable)
        .flatMap(environment::get)
        .map(file -> List.of(Path.of(file)))
        .orElseGet(() -> names.stream().map(name -> Path.of(directory, name)).toList());
  }
}
