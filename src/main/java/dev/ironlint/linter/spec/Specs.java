package dev.ironlint.linter.spec;

import dev.ironlint.json.Json;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Once;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The specs that ship with IronLint. Each is parsed when it is first asked for. Thread-safe. */
public final class Specs {
  private static final Json INDEX = SpecIndex.load();
  private static final Map<String, Supplier<LinterSpec>> BY_NAME =
      INDEX.members().keySet().stream()
          .collect(Collectors.toUnmodifiableMap(name -> name, name -> Once.of(() -> parse(name))));

  /** Tools and their configs, as paths already, because every edit is compared with each. */
  private static final List<Map.Entry<String, Path>> UNREAD_CONFIGS =
      namesWhere(entry -> !entry.get("config_reader").isTrue()).stream()
          .flatMap(tool -> configNames(tool).stream().map(name -> Map.entry(tool, Path.of(name))))
          .toList();

  private Specs() {}

  public static LinterSpec named(String name) {
    return Objects.requireNonNull(BY_NAME.get(name), name).get();
  }

  /** The tool of a `uses` check. */
  public static LinterSpec of(Check check) {
    return named(((Method.Uses) check.method()).linter());
  }

  /** The names that `uses` takes, sorted. Parses no spec. */
  public static List<String> names() {
    return namesWhere(entry -> !entry.get("built_in").isTrue());
  }

  /** The tools that `uses` takes, sorted by name. */
  public static List<LinterSpec> all() {
    return names().stream().map(Specs::named).toList();
  }

  /** The configs that a tool finds by itself, in order of precedence. Parses no spec. */
  public static List<String> configNames(String tool) {
    return new SpecFields(INDEX.get(tool)).words("configs");
  }

  /** The tools that may take this file for a config which no reader understands. Parses no spec. */
  public static List<String> withUnreadConfig(Path file) {
    return UNREAD_CONFIGS.stream()
        .filter(config -> file.endsWith(config.getValue()))
        .map(Map.Entry::getKey)
        .distinct()
        .toList();
  }

  /** The tools that a package's scripts may start. */
  public static List<ScriptUse> scriptUses() {
    return namesWhere(entry -> entry.get("script").isTrue()).stream()
        .flatMap(name -> named(name).script().stream())
        .toList();
  }

  /** The markers of each tool whose spec has suppression comments. Parses no spec. */
  public static Map<String, List<String>> suppressionMarkers() {
    return namesWhere(entry -> !entry.get("markers").items().isEmpty()).stream()
        .collect(
            Collectors.toMap(
                name -> name, name -> new SpecFields(INDEX.get(name)).words("markers")));
  }

  /** The tools that have no spec, with what shows that a project uses each. */
  public static Map<String, List<ConfigName>> otherTools() {
    SpecFields tools = new SpecFields(SpecIndex.yaml("dev/ironlint/other-tools.yml", 0));
    return tools.mapping().members().keySet().stream()
        .collect(Collectors.toMap(name -> name, name -> tools.each(name, ConfigName::of)));
  }

  private static List<String> namesWhere(Predicate<Json> wanted) {
    return INDEX.members().keySet().stream().filter(name -> wanted.test(INDEX.get(name))).toList();
  }

  private static LinterSpec parse(String name) {
    try {
      return LinterSpec.of(name, SpecIndex.document(name, 0));
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException("the spec of " + name + " is wrong: " + e.getMessage(), e);
    }
  }
}
