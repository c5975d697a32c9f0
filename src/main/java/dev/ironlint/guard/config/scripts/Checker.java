package dev.ironlint.guard.config.scripts;

import dev.ironlint.guard.config.source.ProjectPaths;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A linter that scripts run, and what its flags do. A flag that ends in "=" takes a value. Flags
 * that are not listed are taken to be harmless.
 */
enum Checker {
  ESLINT(
      "eslint|next lint|vue-cli-service lint",
      "js mjs cjs jsx ts mts cts tsx vue svelte astro",
      "--no-inline-config --report-unused-disable-directives",
      "--quiet --fix --fix-dry-run --no-eslintrc --no-config-lookup --suppress-all --suppress-rule= --suppressions-location= --global= --env= --ignore-path= --stdin",
      "--ext= --rule= -f= --format= -o= --output-file= --cache-location= --cache-strategy= --concurrency= --flag= --parser= --parser-options= --plugin= --rulesdir= --resolve-plugins-relative-to= --fix-type="),
  OXLINT(
      "oxlint",
      "js mjs cjs jsx ts mts cts tsx vue svelte astro",
      "--type-aware --type-check --report-unused-disable-directives -D= -W= --(?!disable).*-plugin",
      "--quiet --silent --fix.* --suppress-all --disable-.* -A= --ignore-path= --rules",
      "-f= --format= --threads= --tsconfig="),
  BIOME_LINT(
      "biome (lint|check|ci)",
      "js mjs cjs jsx ts mts cts tsx vue svelte astro css json",
      "",
      "--write --suppress --skip= --only= --skip-parse-errors --changed --staged --linter-enabled= --diagnostic-level=",
      "--reporter= --max-diagnostics= --colors= --log-level= --formatter-enabled= --assist-enabled="),
  BIOME_FORMAT(
      "biome (format|check|ci)",
      "js mjs cjs jsx ts mts cts tsx css json",
      "",
      "--write --changed --staged --formatter-enabled=",
      "--reporter= --max-diagnostics= --colors= --log-level= --linter-enabled= --assist-enabled= --skip= --only= --diagnostic-level="),
  TSC(
      "tsc|vue-tsc|tsgo",
      "ts mts cts tsx vue",
      "--build --strict.* --noImplicit.* --noUnused.* --noUnchecked.* --checkJs",
      "--noCheck --skipLibCheck --ignoreConfig",
      "--outDir= --declarationDir= --tsBuildInfoFile= --target= --module= --moduleResolution= --lib= --jsx= --types= --rootDir="),
  PRETTIER(
      "prettier",
      "js mjs cjs jsx ts mts cts tsx vue css scss less html",
      "",
      "--write --require-pragma --check-ignore-pragma --ignore-path=",
      "--log-level= --loglevel= --plugin= --cache-location= --cache-strategy="),
  STYLELINT(
      "stylelint",
      "css scss less",
      "",
      "--quiet --fix --ignore-path=",
      "-f= --formatter= --custom-syntax= --cache-location="),
  RUFF(
      "ruff check",
      "py pyi",
      "--preview --extend-select=",
      "--exit-zero --fix --fix-only --add-noqa --isolated --select= --ignore= --extend-ignore= --per-file-ignores=",
      "--output-format= --cache-dir= --target-version="),
  MYPY(
      "mypy",
      "py pyi",
      "--strict.* --disallow-.* --warn-.* --check-untyped-defs --enable-error-code=",
      "--ignore-missing-imports --allow-.* --no-strict-optional --disable-error-code= --follow-imports=",
      "--python-version= --cache-dir=");

  private final Pattern start;
  private final Pattern extensions;
  private final Pattern strict;
  private final Pattern lax;
  private final Pattern valued;

  /**
   * @param strict the flags that must stay
   * @param lax the flags that must not be added
   */
  Checker(String start, String extensions, String strict, String lax, String others) {
    this.start = Pattern.compile(start);
    this.extensions = anyOf(extensions, _ -> true);
    this.strict = anyOf(strict, _ -> true);
    this.lax = anyOf(lax, _ -> true);
    valued = anyOf(String.join(" ", strict, lax, others), flag -> flag.endsWith("="));
  }

  private static Pattern anyOf(String flags, Predicate<String> wanted) {
    return Pattern.compile(
        Arrays.stream(flags.split(" ", -1))
            .filter(wanted)
            .map(flag -> flag.replace("=", ""))
            .collect(Collectors.joining("|")));
  }

  /** The arguments after the subcommand, if the command starts this checker. */
  Optional<List<String>> arguments(ScriptCommand command) {
    List<String> arguments = command.arguments();
    if (start.matcher(command.program()).matches()) {
      return Optional.of(arguments);
    }
    return !arguments.isEmpty()
            && start.matcher(command.program() + " " + arguments.getFirst()).matches()
        ? Optional.of(arguments.subList(1, arguments.size()))
        : Optional.empty();
  }

  /** Whether this one does the other's job, so that a project may move to it. */
  boolean replaces(Checker other) {
    return switch (other) {
      case ESLINT, OXLINT, BIOME_LINT -> this == ESLINT || this == OXLINT || this == BIOME_LINT;
      case PRETTIER, BIOME_FORMAT -> this == PRETTIER || this == BIOME_FORMAT;
      case STYLELINT -> this == BIOME_LINT;
      case TSC, RUFF, MYPY -> false;
    };
  }

  /** The usual spelling of a flag. */
  String spelling(String flag) {
    return switch (this) {
      case TSC ->
          switch (flag) {
            case "-p" -> "--project";
            case "-b" -> "--build";
            case "-w" -> "--watch";
            default -> flag;
          };
      case PRETTIER ->
          flag.matches("-[cl]|--list-different") ? "--check" : flag.equals("-w") ? "--write" : flag;
      case BIOME_LINT, BIOME_FORMAT -> flag.matches("--fix|--apply.*") ? "--write" : flag;
      default -> flag;
    };
  }

  boolean checks(String file) {
    return extensions.matcher(ProjectPaths.extension(file)).matches();
  }

  boolean isStrict(String flag) {
    return strict.matcher(flag).matches();
  }

  boolean isLax(String flag) {
    return lax.matcher(flag).matches();
  }

  boolean takesValue(String flag) {
    return valued.matcher(flag).matches();
  }

  String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
