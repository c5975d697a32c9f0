package dev.ironlint.linter.tools;

import dev.ironlint.json.Json;
import dev.ironlint.linter.run.Jsonc;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.ConfigName;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Where ESLint under `.eslintrc` files is run, and which files are its business. */
final class LegacyEslint {
  private static final Pattern ROOT = Pattern.compile("\\broot[\"']?\\s*:\\s*true");
  private static final Pattern RUNS_ESLINT =
      Pattern.compile("\\b(eslint|next lint|vue-cli-service lint)\\b");
  private static final Pattern OTHER_LANGUAGE =
      Pattern.compile("(?s).*\\.(?:[cm]?tsx?|(vue|svelte|astro))");

  private LegacyEslint() {}

  static boolean isConfig(Path config) {
    return !RealPaths.name(config).startsWith("eslint.config.");
  }

  /**
   * A flat config puts all legacy ones out of force. These cascade, so the one to run with is the
   * outermost, short of a package that runs ESLint for itself.
   */
  static Path project(Path nearest, Path top, LinterSpec spec) {
    Path project = nearest;
    for (Path directory : Locator.upwards(RealPaths.parent(nearest), top)) {
      project = ConfigName.in(directory, spec.configs()).orElse(project);
      if (!isConfig(project) || runsEslint(directory) || isRootOfPackage(project, directory)) {
        break;
      }
    }
    return project;
  }

  /** `.eslintignore` and the path of a tsconfig count from the directory where ESLint starts. */
  static Path start(LinterRun run) {
    return run.upwards().stream()
        .filter(
            it ->
                Files.exists(it.resolve("package.json"))
                    || Files.exists(it.resolve(".eslintignore")))
        .findFirst()
        .filter(it -> runsEslint(it) || Files.exists(it.resolve(".eslintignore")))
        .orElse(run.directory());
  }

  /**
   * `eslint .` passes over a language for which no parser is set up. Given such a file by name,
   * ESLint reads it as JavaScript, and fails.
   */
  static LintResult withoutForeignFiles(LintResult result, Function<Path, Output> printedConfig) {
    Set<Path> foreign =
        result.findings().stream()
            .filter(it -> it.rule().equals(Linter.SYNTAX) && lacksParser(it.file(), printedConfig))
            .map(Finding::file)
            .collect(Collectors.toSet());
    return result.keeping(it -> !foreign.contains(it.file()));
  }

  private static boolean lacksParser(Path file, Function<Path, Output> printedConfig) {
    Matcher language = OTHER_LANGUAGE.matcher(RealPaths.name(file));
    if (!language.matches()) {
      return false;
    }
    Output printed = printedConfig.apply(file);
    if (!printed.holdsJson("{")) {
      return false;
    }
    Json config = printed.json("{");
    String parser = config.string("parser").replaceFirst(".*node_modules", "");
    String markup = language.group(1);
    return markup == null
        ? parser.isEmpty() || parser.contains("espree")
        : !(parser + config.get("plugins")).matches("(?s).*(html|" + markup + ").*");
  }

  private static boolean runsEslint(Path directory) {
    return Jsonc.read(directory.resolve("package.json")).get("scripts").members().values().stream()
        .anyMatch(script -> RUNS_ESLINT.matcher(script.text().orElse("")).find());
  }

  private static boolean isRootOfPackage(Path config, Path directory) {
    return Files.exists(directory.resolve("package.json"))
        && ROOT.matcher(Disk.read(config).orElse(Bytes.EMPTY).text()).find();
  }
}
