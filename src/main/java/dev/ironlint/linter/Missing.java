package dev.ironlint.linter;

import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.spec.ConfigName;
import dev.ironlint.linter.spec.LinterSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Says what a project lacks for a linter, and how to get it with its own package manager. */
final class Missing {
  private record Installer(String lockFile, String command) {}

  private static final List<Installer> FOR_NPM =
      List.of(
          new Installer("pnpm-lock.yaml", "pnpm add -D"),
          new Installer("package-lock.json", "npm install -D"),
          new Installer("yarn.lock", "yarn add -D"),
          new Installer("bun.lockb", "bun add -d"),
          new Installer("bun.lock", "bun add -d"));
  private static final List<Installer> FOR_PYTHON =
      List.of(
          new Installer("uv.lock", "uv add --dev"),
          new Installer("poetry.lock", "poetry add --group dev"),
          new Installer("pdm.lock", "pdm add --dev"),
          new Installer("Pipfile.lock", "pipenv install --dev"));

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

  LinterFailure binary(boolean needsConfig) {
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
            + (needsConfig ? " Its config is one of: " + configNames() + "." : ""));
  }

  private String configNames() {
    return tool.anchors().stream().map(ConfigName::name).collect(Collectors.joining(", "));
  }

  private String installHint() {
    String name = tool.packageName();
    return switch (tool.origin()) {
      case NPM -> byLockFile(FOR_NPM).orElse("Add " + name + " as a dev dependency.");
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
        .map(installer -> "Run `" + installer.command() + " " + tool.packageName() + "`.");
  }
}
