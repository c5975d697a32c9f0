package dev.ironlint.linter;

import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.spec.ConfigName;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.os.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says what a project lacks for a linter, and how to get it with its own package manager. */
final class Missing {
  private record Installer(String lockFile, String add, String install) {}

  private static final List<Installer> FOR_NPM =
      List.of(
          new Installer("pnpm-lock.yaml", "pnpm add -D", "pnpm install"),
          new Installer("package-lock.json", "npm install -D", "npm install"),
          new Installer("yarn.lock", "yarn add -D", "yarn install"),
          new Installer("bun.lockb", "bun add -d", "bun install"),
          new Installer("bun.lock", "bun add -d", "bun install"));
  private static final List<Installer> FOR_PYTHON =
      List.of(
          new Installer("uv.lock", "uv add --dev", "uv sync"),
          new Installer("poetry.lock", "poetry add --group dev", "poetry install"),
          new Installer("pdm.lock", "pdm add --dev", "pdm install"),
          new Installer("Pipfile.lock", "pipenv install --dev", "pipenv sync --dev"));

  private final LinterSpec tool;
  private final Path directory;
  private final Path top;

  Missing(LinterSpec tool, Path directory, Path top) {
    this.tool = tool;
    this.directory = directory;
    this.top = top;
  }

  LinterFailure config() {
    return new LinterFailure(
        LinterFailure.NO_CONFIG,
        "the project has no config for "
            + tool.program()
            + " at or above this file. Add one of: "
            + configNames()
            + ". If "
            + tool.program()
            + " is not installed yet: "
            + installHint());
  }

  LinterFailure binary() {
    String where =
        switch (tool.origin()) {
          case NPM -> " is not in the project's node_modules/.bin. ";
          case PYTHON -> " is neither in the project's virtual environment nor on PATH. ";
          case SYSTEM -> " is not on PATH. ";
          case MAVEN -> " needs Maven, but the project has no mvnw, and mvn is not on PATH. ";
        };
    return new LinterFailure(
        LinterFailure.NOT_FOUND,
        tool.program()
            + where
            + installHint()
            + (tool.builtIn() && tool.needsConfig()
                ? " Its config is one of: " + configNames() + "."
                : ""));
  }

  private String configNames() {
    return tool.anchors().stream().map(ConfigName::name).collect(Collectors.joining(", "));
  }

  private String installHint() {
    String name = tool.packageName();
    return switch (tool.origin()) {
      case NPM ->
          byLockFile(FOR_NPM)
              .orElse(
                  isDeclared()
                      ? installOnly("npm install")
                      : "Add " + name + " as a dev dependency.");
      case PYTHON -> byLockFile(FOR_PYTHON).orElse("Run `pip install " + name + "`.");
      case SYSTEM -> "Install " + name + ".";
      case MAVEN -> "Install Maven.";
    };
  }

  private Optional<String> byLockFile(List<Installer> installers) {
    return Locator.upwards(directory, top).stream()
        .flatMap(
            here -> installers.stream().filter(it -> Files.exists(here.resolve(it.lockFile()))))
        .findFirst()
        .map(
            installer ->
                isDeclared()
                    ? installOnly(installer.install())
                    : "Run `" + installer.add() + " " + tool.packageName() + "`.");
  }

  private static String installOnly(String command) {
    return "The project depends on it, so install the project's packages: `" + command + "`.";
  }

  /** Whether a manifest, or Python's lock file, has the package already. */
  private boolean isDeclared() {
    boolean npm = tool.origin() == LinterSpec.Origin.NPM;
    String name = '"' + Pattern.quote(tool.packageName()) + '"';
    // In package.json a version follows the name of a dependency, and a command that of a script.
    Pattern entry =
        Pattern.compile(
            npm
                ? name + "\\s*:\\s*\"(?:[~^<>=*\\d]|latest|[a-z]+:)"
                : "(?m)^name = " + name + "|" + name + ": \\{");
    List<String> names =
        npm ? List.of("package.json") : FOR_PYTHON.stream().map(Installer::lockFile).toList();
    return Locator.upwards(directory, top).stream()
        .flatMap(here -> names.stream().map(here::resolve))
        .filter(Files::isRegularFile)
        .filter(Files::isReadable)
        .flatMap(file -> Disk.read(file).stream())
        .anyMatch(content -> entry.matcher(content.text()).find());
  }
}
