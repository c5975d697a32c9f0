package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.model.Signed;
import dev.ironlint.guard.config.module.Evaluator;
import dev.ironlint.guard.config.module.Modules;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Unfolds the list that a flat config exports into layers, each with the files it is for. */
final class FlatConfig {
  private static final Set<String> GLOBAL_KEYS = Set.of("name", "ignores", "basePath");
  private static final Pattern IGNORE_FILE =
      Pattern.compile("import\\(\"[^\"]+\"\\)\\.includeIgnoreFile\\(.*\"([^\"]*ignore)\".*");

  private final Layers layers = new Layers();
  private final ConfigFiles files;
  private final String directory;

  private FlatConfig(ConfigFiles files, String directory) {
    this.files = files;
    this.directory = directory;
  }

  static Config read(ConfigFiles files, String path) {
    Modules modules = new Modules(files);
    return modules.config(
        path,
        exported -> {
          FlatConfig reader = new FlatConfig(files, ProjectPaths.directory(path));
          Values.flattened(List.of(exported))
              .forEach(config -> reader.add(config, _ -> true, false));
          reader.layers.onlyWarns = modules.imports(Layers.ONLY_WARN);
          return new EslintConfig(reader.layers, modules.effects(), List.of());
        });
  }

  private void add(Json config, Predicate<String> outer, boolean selects) {
    Optional<String> legacyName = Modules.legacyPreset(config);
    if (legacyName.isPresent()) {
      add(EslintrcPresets.named(legacyName.get()), outer, selects);
      return;
    }
    if (Opaque.is(config)) {
      addOpaque(config, outer, selects);
      return;
    }
    if (!(config instanceof Json.Obj)) {
      throw new BrokenConfig(Opaque.term(config) + " is no config object");
    }
    RuleSections.validate(config);
    if (!RuleSections.unknown(config.get("files")).isEmpty() || Opaque.is(config.get("basePath"))) {
      layers.add(outer, Opaque.of(Opaque.term(config)), false);
      return;
    }
    String base = ProjectPaths.join(directory, config.string("basePath"));
    layers.unknownIgnores.addAll(RuleSections.unknown(config.get("ignores")));
    if (config.has("ignores") && GLOBAL_KEYS.containsAll(config.members().keySet())) {
      Values.strings(config.get("ignores")).forEach(pattern -> ignore(base, pattern));
      return;
    }
    Predicate<String> applies =
        outer
            .and(file -> ProjectPaths.isBelow(file, base))
            .and(selection(base, config))
            .and(exclusion(base, config).negate());
    boolean named = selects || config.has("files");
    for (Json extended : Values.flattened(Values.list(config.get("extends")))) {
      add(
          Values.isScalar(extended) ? fromPlugin(config, Values.text(extended)) : extended,
          applies,
          named);
    }
    layers.add(applies, config, named);
  }

  private void addOpaque(Json config, Predicate<String> applies, boolean selects) {
    Matcher ignoreFile = IGNORE_FILE.matcher(Opaque.term(config));
    if (ignoreFile.matches()) {
      String path = ProjectPaths.join(directory, ignoreFile.group(1));
      layers.ignores.addAll(Filter.lines(path, files.read(path).orElse(Bytes.EMPTY)));
    } else {
      layers.add(applies, config, selects);
    }
  }

  /** Resolves "js/recommended". */
  private static Json fromPlugin(Json config, String name) {
    int slash =
        Math.max(
            0, name.indexOf('/', name.startsWith("@") ? Math.max(0, name.lastIndexOf('/')) : 0));
    Json plugin = config.get("plugins").get(name.substring(0, slash));
    Json preset = Evaluator.member(Evaluator.member(plugin, "configs"), name.substring(slash + 1));
    return plugin instanceof Json.Null || preset instanceof Json.Null ? Opaque.of(name) : preset;
  }

  /** Unlike those of .gitignore, these patterns are anchored even without a slash. */
  private void ignore(String base, String pattern) {
    boolean keeps = pattern.startsWith("!");
    String bare =
        PathPattern.withoutExtglobs(pattern.substring(keeps ? 1 : 0)).replaceFirst("^\\./", "");
    String anchored = Filter.Line.of("", base, (keeps ? "!/" : "/") + bare).pattern();
    new Filter.Line('"' + pattern + "\" in ignores", anchored)
        .expanded()
        .forEach(layers.ignores::add);
  }

  /** Any entry of {@code files} may match; in an entry that is a list, all must. */
  private Predicate<String> selection(String base, Json config) {
    if (!config.has("files")) {
      layers.samples.add(ProjectPaths.join(base, PathPattern.EXAMPLE));
      return _ -> true;
    }
    List<List<Signed>> entries =
        Values.list(config.get("files")).stream().map(entry -> signed(base, entry)).toList();
    entries.stream()
        .flatMap(List::stream)
        .forEach(one -> layers.samples.addAll(one.pattern().samples()));
    return file -> {
      for (List<Signed> entry : entries) {
        if (entry.stream().allMatch(one -> one.pattern().matches(file) != one.negated())) {
          return true;
        }
      }
      return false;
    };
  }

  private static Predicate<String> exclusion(String base, Json config) {
    List<Signed> patterns = signed(base, config.get("ignores"));
    return file -> Signed.lastMatchIsPositive(patterns, file);
  }

  private static List<Signed> signed(String base, Json patterns) {
    return Values.strings(patterns).stream()
        .map(pattern -> Signed.of(base, PathPattern.withoutExtglobs(pattern)))
        .toList();
  }
}
