package dev.ironlint.guard.config.module;

import dev.ironlint.guard.config.model.Preset;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Packages;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.json.Json;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Evaluates one module config and the project's own modules that it imports. Nothing is run. */
public final class Modules {
  private static final List<String> EXTENSIONS = List.of("js", "mjs", "cjs", "ts", "mts", "cts");
  private static final int MAX_VALUES = 2_000_000;

  /**
   * What a module offers.
   *
   * @param value the object of an ES module's exports, or all that any other exports
   */
  public record Exports(Json value, boolean common) {
    public Json named(String name) {
      return common && name.equals("default") ? value : Evaluator.member(value, name);
    }

    Json required() {
      return value;
    }

    Json namespace() {
      if (!common || Opaque.is(value)) {
        return value;
      }
      Json.Obj all = Json.object();
      Calls.assign(all, value);
      Calls.put(all, "default", value);
      return all;
    }
  }

  private final ConfigFiles files;
  private final Map<String, Exports> evaluated = new HashMap<>();
  private final Set<String> open = new HashSet<>();
  private final Set<String> effects = new LinkedHashSet<>();
  private final Set<String> specifiers = new HashSet<>();
  private long values;

  public Modules(ConfigFiles files) {
    this.files = files;
  }

  public static boolean isModule(String extension) {
    return EXTENSIONS.contains(extension);
  }

  /** The name, if a value is what FlatCompat makes of a name in an .eslintrc's {@code extends}. */
  public static Optional<String> legacyPreset(Json value) {
    return Optional.of(value)
        .filter(Opaque::is)
        .map(Opaque::term)
        .filter(term -> term.startsWith(Calls.LEGACY_PRESET))
        .map(term -> term.substring(Calls.LEGACY_PRESET.length()))
        .filter(name -> name.matches("[\\w@/:.-]+"));
  }

  /** Hands a module's default export to a reader, which may find it broken. */
  public <T> T config(String path, Function<Json, T> reader) {
    return files.load(
        path,
        content -> {
          effects.clear();
          Json value = counted(evaluate(path, content).named("default"));
          if (value instanceof Json.Null
              || (value.equals(Json.object()) && !content.text().contains("export"))) {
            throw new BrokenConfig("it exports no config");
          }
          return reader.apply(value);
        });
  }

  /** The code that was not evaluated and that may alter the config. */
  public List<Preset> effects() {
    return effects.stream().map(Preset::code).toList();
  }

  /** Whether any module that was evaluated imports a package. */
  public boolean imports(String name) {
    return specifiers.contains(name);
  }

  void effect(String term) {
    effects.add(term);
  }

  /** A package from outside the project, or a generated file, is opaque. */
  public Exports imported(String directory, String specifier) {
    specifiers.add(specifier);
    boolean relative = specifier.startsWith(".");
    Optional<String> path =
        relative
            ? file(ProjectPaths.join(directory, specifier))
            : Packages.inWorkspace(files, directory, specifier).flatMap(this::file);
    boolean generated = specifier.contains(".nuxt/");
    if (path.isEmpty() && relative && !generated) {
      // The change creates or deletes it. Loading it finds an older version, or reports the gap.
      path =
          candidates(ProjectPaths.join(directory, specifier))
              .filter(one -> !files.neverHas(one))
              .findFirst();
    }
    if (path.isEmpty() || generated || open.contains(path.get())) {
      return new Exports(
          Opaque.of("import(\"" + specifier.replaceFirst("^node:", "") + "\")"), true);
    }
    String name = path.get();
    Exports exports = evaluated.get(name);
    if (exports == null) {
      exports = files.load(name, content -> evaluate(name, content));
      evaluated.put(name, exports);
    }
    return exports;
  }

  /** Stands for the content of a file that code may read; "" if there is no such file. */
  String digest(String path) {
    return files.read(path).map(Bytes::sha256).orElse("");
  }

  /** Charges for a use of a value, so that one that doubles or contains itself is stopped. */
  public Json counted(Json value) {
    count(value, 0);
    return value;
  }

  private void count(Json value, int depth) {
    values += 1 + value.text().map(String::length).orElse(0) / 16;
    if (values > MAX_VALUES || depth > Tokenizer.MAX_NESTING) {
      throw new BrokenConfig(
          "it expands to over " + MAX_VALUES + " values or " + Tokenizer.MAX_NESTING + " levels");
    }
    value.items().forEach(item -> count(item, depth + 1));
    value.members().values().forEach(member -> count(member, depth + 1));
  }

  private Exports evaluate(String path, Bytes content) {
    if (ProjectPaths.extension(path).equals("json")) {
      return new Exports(mutable(Formats.json(content)), true);
    }
    open.add(path);
    try {
      return Statements.run(
          content.textWithoutBom(),
          new ModuleScope(this, ProjectPaths.directory(files.real(path))));
    } finally {
      open.remove(path);
    }
  }

  private static Json mutable(Json value) {
    if (value instanceof Json.Arr(List<Json> items)) {
      return new Json.Arr(new ArrayList<>(items.stream().map(Modules::mutable).toList()));
    }
    Json.Obj copy = Json.object();
    value.members().forEach((name, member) -> Calls.put(copy, name, mutable(member)));
    return value instanceof Json.Obj ? copy : value;
  }

  private Optional<String> file(String path) {
    return candidates(path).filter(files::has).findFirst();
  }

  /** What an import may mean to Node and TypeScript: "./a.js" a.ts, and "./a" a/index.js. */
  public static Stream<String> candidates(String path) {
    String stem = path.replaceFirst("\\.[cm]?js$", "");
    return Stream.of(
            Stream.of(path),
            EXTENSIONS.stream().map(extension -> stem + "." + extension),
            Stream.of(path + ".json"),
            EXTENSIONS.stream().map(extension -> ProjectPaths.join(path, "index." + extension)))
        .flatMap(Function.identity());
  }
}
