package dev.ironlint.linter.run;

import dev.ironlint.os.Environment;
import dev.ironlint.os.Platform;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.io.File;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.stream.Stream;

/**
 * The virtual environments that Poetry, Pipenv and Hatch keep outside a project. Each has a hash of
 * the project's path in its name. Asking the tools themselves would take half a second.
 */
final class OutsideEnvironments {
  private OutsideEnvironments() {}

  static Stream<Path> of(Path project, Environment environment) {
    if (!project.resolve("pyproject.toml").toFile().exists()
        && !project.resolve("Pipfile").toFile().exists()) {
      return Stream.empty();
    }
    Path home = environment.home();
    boolean mac = Platform.CURRENT == Platform.MACOS;
    Path cache =
        setting(environment, "XDG_CACHE_HOME", home.resolve(mac ? "Library/Caches" : ".cache"));
    Path data = setting(environment, "XDG_DATA_HOME", home.resolve(".local/share"));
    Path poetry =
        setting(
            environment,
            "POETRY_VIRTUALENVS_PATH",
            setting(environment, "POETRY_CACHE_DIR", cache.resolve("pypoetry"))
                .resolve("virtualenvs"));
    Path pipenv = setting(environment, "WORKON_HOME", data.resolve("virtualenvs"));
    Path hatch =
        setting(
            environment,
            "HATCH_DATA_DIR",
            (mac ? home.resolve("Library/Application Support") : data).resolve("hatch"));
    return Stream.of(
            newestFirst(poetry)
                .filter(it -> RealPaths.name(it).contains("-" + hash(project) + "-py")),
            newestFirst(pipenv)
                .filter(it -> RealPaths.name(it).contains("-" + hash(project.resolve("Pipfile")))),
            newestFirst(hatch.resolve("env/virtual"))
                .flatMap(it -> newestFirst(it.resolve(hash(project)))))
        .flatMap(found -> found);
  }

  private static Path setting(Environment environment, String name, Path otherwise) {
    return environment.get(name).map(Path::of).orElse(otherwise);
  }

  private static String hash(Path path) {
    byte[] digest = HexFormat.of().parseHex(Bytes.of(path.toString()).sha256());
    return Base64.getUrlEncoder().encodeToString(digest).substring(0, 8);
  }

  private static Stream<Path> newestFirst(Path directory) {
    return Stream.ofNullable(directory.toFile().listFiles())
        .flatMap(Stream::of)
        .sorted(Comparator.comparingLong(File::lastModified).reversed())
        .map(File::toPath);
  }
}
