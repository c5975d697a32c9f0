package dev.ironlint.guard.config.go;

import com.google.re2j.PatternSyntaxException;
import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.RuleTable;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.RegexHazards;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads golangci-lint's config, of version 1 or 2, in the terms of version 2. */
public final class GolangciReader extends Reader {
  private static final List<String> FORMATTERS =
      words("gci gofmt gofumpt goimports golines swaggo");
  private static final List<String> PRESETS_OF_VERSION_1 =
      words("comments common-false-positives legacy std-error-handling");

  /** Version 1 left these out by itself, and `golangci-lint migrate` spells them out. */
  private static final List<String> PATHS_OF_VERSION_1 = words("third_party$ builtin$ examples$");

  private static final Pattern LIMIT =
      Pattern.compile(
          "min-(complexity|len|occurrences)|threshold|lines|statements|line-length|max.*");

  public GolangciReader() {
    super("golangci-lint", Specs.configNames("golangci-lint"), List.of("go"), List.of());
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    Json config =
        files.load(
            path,
            content ->
                switch (ProjectPaths.extension(path)) {
                  case "toml" -> Formats.toml(content);
                  case "json" -> Formats.jsonObject(content);
                  default -> Formats.yaml(content);
                });
    boolean second = config.has("version");
    Settings settings = new Settings();
    linters(config, settings);
    Json tuning = second ? Values.at(config, "linters.settings") : config.get("linters-settings");
    tuning.members().forEach((linter, options) -> tune(linter, linter, options, settings));
    List<Json> paths =
        second
            ? Values.list(Values.at(config, "linters.exclusions.paths"))
            : pathsOfVersion1(config);
    List<Filter> filters = new ArrayList<>();
    for (Json pattern : paths) {
      filter(ProjectPaths.directory(path), Values.text(pattern))
          .ifPresentOrElse(filters::add, () -> settings.allow("exclusions.paths", pattern));
    }
    if (second) {
      Json exclusions = Values.at(config, "linters.exclusions");
      Values.list(exclusions.get("rules")).forEach(rule -> exclude(rule, settings));
      Values.list(exclusions.get("presets"))
          .forEach(item -> settings.allow("exclusions.presets", item));
      Values.list(Values.at(config, "formatters.exclusions.paths")).stream()
          .filter(item -> !paths.contains(item))
          .forEach(item -> settings.allow("formatters.exclusions.paths", item));
      settings.option("exclusions.paths-except", exclusions.get("paths-except"), Direction.FIXED);
    } else {
      exclusionsOfVersion1(config, settings);
    }
    for (String key : words("new new-from-rev new-from-merge-base new-from-patch")) {
      Json value = config.get("issues").get(key);
      boolean unset = value.equals(Json.of(false)) || value.equals(Json.of(""));
      settings.option("issues." + key, unset ? Values.NONE : value, Direction.ALLOWED);
    }
    Json run = config.get("run");
    settings.option("run.tests", Values.or(run.get("tests"), true), Direction.STRICT_WHEN_TRUE);
    settings.option("run.build-tags", run.get("build-tags"), Direction.REQUIRED);
    settings.rule(
        "run.issues-exit-code", run.get("issues-exit-code").whole(1) == 0 ? Rule.OFF : Rule.ON);
    return Optional.of(new Config.Uniform(settings, filters, List.of()));
  }

  /** Empty if the pattern cannot be run here. */
  private static Optional<Filter> filter(String directory, String regex) {
    if (RegexHazards.any(regex)) {
      return Optional.empty();
    }
    try {
      var pattern = com.google.re2j.Pattern.compile(regex);
      int start = directory.isEmpty() ? 0 : directory.length() + 1;
      return Optional.of(
          new Filter(
              Values.brief(Json.of(regex)) + " in exclusions.paths",
              List.of(directory, regex),
              // The config says whether paths start at its directory or at one further up.
              file ->
                  pattern.matcher(file).find() || pattern.matcher(file.substring(start)).find()));
    } catch (PatternSyntaxException invalid) {
      return Optional.empty();
    }
  }

  private static List<Json> pathsOfVersion1(Json config) {
    return Stream.concat(
            Stream.of(
                    "issues.exclude-dirs",
                    "issues.exclude-files",
                    "run.skip-dirs",
                    "run.skip-files")
                .flatMap(key -> Values.list(Values.at(config, key)).stream()),
            PATHS_OF_VERSION_1.stream().map(Json::of))
        .toList();
  }

  private static void linters(Json config, Settings settings) {
    Json linters = config.get("linters");
    String group =
        linters.get("enable-all").isTrue()
            ? "all"
            : linters.get("disable-all").isTrue()
                ? "none"
                : linters.get("default").text().orElse("standard");
    settings.causes.put("linters.default", Json.of(group));
    Table.LINTERS.tagged(group).forEach(name -> settings.rule(name, Rule.ON));
    if (linters.get("enable-all").isTrue()) {
      FORMATTERS.forEach(name -> settings.rule(name, Rule.ON));
    }
    Stream.concat(
            Values.strings(linters.get("presets")).stream()
                .flatMap(preset -> Table.PRESETS.tagged(preset).stream()),
            Stream.of(linters.get("enable"), Values.at(config, "formatters.enable"))
                .flatMap(list -> Values.strings(list).stream()))
        .map(GolangciReader::currentName)
        // A linter that no longer exists must be removed.
        .filter(
            name ->
                Table.LINTERS.knows(name)
                    || FORMATTERS.contains(name)
                    || Values.at(config, "linters.settings.custom").has(name))
        .forEach(name -> settings.rule(name, Rule.ON));
    Values.strings(linters.get("disable")).forEach(name -> settings.rule(name, Rule.OFF));
    // gofumpt is a stricter gofmt.
    if (settings.mayBeOn("gofumpt")) {
      settings.rule("gofmt", Rule.ON);
    }
    settings.causes.put("linters.presets", linters.get("presets"));
  }

  private static String currentName(String linter) {
    return Table.RENAMES.tags(linter).stream().findFirst().orElse(linter);
  }

  private static void exclusionsOfVersion1(Json config, Settings settings) {
    Json issues = config.get("issues");
    Values.list(issues.get("exclude-rules")).forEach(rule -> exclude(rule, settings));
    Values.list(issues.get("exclude"))
        .forEach(text -> settings.allow("exclusions.rules", Json.object("text", text)));
    if (Values.or(issues.get("exclude-use-default"), true).isTrue()) {
      PRESETS_OF_VERSION_1.forEach(preset -> settings.allow("exclusions.presets", Json.of(preset)));
    }
  }

  /** Notes an exclusion for each linter that it names, so that it counts only while that is on. */
  private static void exclude(Json exclusion, Settings settings) {
    Map<String, Json> members = new LinkedHashMap<>(exclusion.members());
    // A migration adds this path to say "every Go file".
    members.remove("path", Json.of("(.+)\\.go$"));
    List<String> linters = Values.strings(exclusion.get("linters"));
    if (linters.isEmpty()) {
      settings.allow("exclusions.rules", new Json.Obj(members));
      return;
    }
    members.remove("linters");
    for (String name : linters) {
      String linter = currentName(name);
      settings.allow(
          "exclusions.rules for " + linter,
          new Json.Obj(members),
          // Compile errors are reported as typecheck's, which no config turns on.
          Table.LINTERS.knows(linter) ? new String[] {linter} : new String[0]);
    }
  }

  private static void tune(String linter, String name, Json value, Settings settings) {
    String key = name.substring(name.lastIndexOf('.') + 1);
    if (value instanceof Json.Obj) {
      value
          .members()
          .forEach((inner, member) -> tune(linter, name + "." + inner, member, settings));
      if (value.get("enable-all").isTrue()) {
        words("enable enabled-checks enabled-tags")
            .forEach(list -> settings.superseded.add(name + "." + list));
      }
    } else if (key.equals("checks")) {
      Map<Boolean, List<String>> off =
          Values.strings(value).stream()
              .collect(Collectors.partitioningBy(it -> it.startsWith("-")));
      // Version 2 has one list for staticcheck and the linters that were merged into it.
      String merged = currentName(linter);
      off.getOrDefault(true, List.of())
          .forEach(check -> settings.allow(merged + ".checks (off)", Json.of(check), merged));
      settings.option(name, Json.of(off.get(false)), Direction.REQUIRED, linter);
    } else if (name.equals("forbidigo.forbid")) {
      // Version 1 also took a bare pattern, or one under the key `p`.
      List<String> bans =
          value.items().stream()
              .map(
                  ban ->
                      ban.text().orElse(ban.string("p") + ban.string("pattern"))
                          + (ban.has("pkg") ? " in " + ban.string("pkg") : ""))
              .toList();
      settings.option(name, Json.of(bans), Direction.REQUIRED, linter);
    } else if (linter.equals("depguard") && key.equals("deny")) {
      List<Json> packages =
          value.items().stream().map(ban -> Values.or(ban.get("pkg"), ban)).toList();
      settings.option(name, Json.of(packages), Direction.REQUIRED, linter);
    } else if (name.equals("revive.rules")) {
      Map<Boolean, List<Json>> off =
          value.items().stream()
              .collect(
                  Collectors.partitioningBy(
                      it -> it.get("disabled").isTrue(),
                      Collectors.mapping(it -> it.get("name"), Collectors.toList())));
      settings.option(name + " (disabled)", Json.of(off.get(true)), Direction.ALLOWED, linter);
      settings.option(name, Json.of(off.get(false)), Direction.REQUIRED, linter);
    } else {
      settings.option(
          name.replace("misspell.ignore-words", "misspell.ignore-rules"),
          value,
          direction(key, value),
          linter);
    }
  }

  private static Direction direction(String key, Json value) {
    if (key.startsWith("disable") || key.startsWith("enable")) {
      boolean lax = key.startsWith("disable");
      return value instanceof Json.Bool
          ? (lax ? Direction.LAX_WHEN_TRUE : Direction.STRICT_WHEN_TRUE)
          : (lax ? Direction.ALLOWED : Direction.REQUIRED);
    }
    return value instanceof Json.Num && LIMIT.matcher(key).matches()
        ? Direction.QUOTA
        : Direction.BY_NAME;
  }

  private static final class Table {
    static final RuleTable LINTERS = RuleTable.load("golangci");
    static final RuleTable RENAMES = RuleTable.load("golangci-renames");

    /** The linters of each preset of version 1. */
    static final RuleTable PRESETS = RuleTable.load("golangci-presets");
  }
}
