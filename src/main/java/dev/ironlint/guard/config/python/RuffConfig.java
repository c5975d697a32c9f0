package dev.ironlint.guard.config.python;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.model.Preset;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.python.RuffReader.Layer;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A Ruff config. A key replaces the one it inherits; an "extend-" key adds to it. */
final class RuffConfig implements Config {
  static final List<String> IGNORE_FILES = List.of(".gitignore", ".ignore");

  private static final Json DEFAULT_EXCLUDES =
      Json.of(
          List.of(
              ".eggs",
              ".nox",
              ".tox",
              ".venv",
              "__pypackages__",
              "_build",
              "buck-out",
              "dist",
              "node_modules",
              "site-packages",
              "venv"));

  private record PerFile(String pattern, List<PathPattern> forms, List<String> selectors)
      implements Section {
    @Override
    public List<PathPattern> patterns() {
      return List.of(forms.getLast());
    }

    @Override
    public boolean applies(String file) {
      return PathPattern.any(forms, file) != pattern.startsWith("!");
    }
  }

  private final List<Layer> layers;
  private final boolean old;
  private final Json merged;
  private final List<PerFile> perFile = new ArrayList<>();
  private final List<Filter> filters = new ArrayList<>();

  /**
   * @param old whether the project's Ruff has the narrow default rules
   */
  RuffConfig(List<Layer> layers, boolean old) {
    this.layers = layers;
    this.old = old;
    merged =
        layers.stream()
            .flatMap(layer -> Stream.of(layer.table(), layer.table().get("lint")))
            .filter(Json.Obj.class::isInstance)
            .reduce(Json.object(), Values::merge);
    last(layer -> layer.lint("per-file-ignores"))
        .ifPresent(layer -> perFile(layer, "per-file-ignores"));
    last(layer -> layer.table().get("exclude"))
        .ifPresentOrElse(
            layer -> exclude(layer, "exclude"),
            () ->
                exclude(
                    new Layer(
                        layers.getLast().directory(), Json.object("exclude", DEFAULT_EXCLUDES)),
                    "exclude"));
    last(layer -> Values.at(layer.table(), "lint.exclude"))
        .ifPresent(layer -> exclude(layer, "lint.exclude"));
    last(layer -> layer.table().get("include")).ifPresent(this::include);
    for (Layer layer : layers) {
      perFile(layer, "extend-per-file-ignores");
      exclude(layer, "extend-exclude");
    }
  }

  private Optional<Layer> last(Function<Layer, Json> setting) {
    return layers.reversed().stream()
        .filter(layer -> !(setting.apply(layer) instanceof Json.Null))
        .findFirst();
  }

  /** A pattern matches a file's name, or its path from the config, where a star crosses "/". */
  private static List<PathPattern> forms(Layer layer, String pattern) {
    PathPattern path = PathPattern.anchored(layer.directory(), pattern.replaceAll("\\*+", "**"));
    return pattern.contains("/") ? List.of(path) : List.of(PathPattern.floating("", pattern), path);
  }

  private void perFile(Layer layer, String key) {
    layer
        .lint(key)
        .members()
        .forEach(
            (pattern, selectors) ->
                perFile.add(
                    new PerFile(
                        pattern,
                        forms(layer, pattern.replaceFirst("^!", "")),
                        Values.strings(selectors))));
  }

  private void exclude(Layer layer, String key) {
    boolean directories = !key.equals("lint.exclude");
    for (String pattern : Values.strings(Values.at(layer.table(), key))) {
      List<PathPattern> forms = forms(layer, pattern);
      filters.add(
          new Filter(
              '"' + pattern + "\" in " + key,
              List.of(layer.directory(), pattern, directories),
              file ->
                  forms.stream()
                      .anyMatch(form -> directories ? form.covers(file) : form.matches(file))));
    }
  }

  private void include(Layer layer) {
    List<String> patterns = new ArrayList<>(Values.strings(layer.table().get("include")));
    patterns.addAll(Values.strings(merged.get("extend-include")));
    List<PathPattern> forms =
        patterns.stream().flatMap(pattern -> forms(layer, pattern).stream()).toList();
    filters.add(
        new Filter(
            "include " + Values.brief(Json.of(patterns)),
            List.of(layer.directory(), patterns),
            file -> !PathPattern.any(forms, file)));
  }

  @Override
  public List<Filter> filters() {
    return filters;
  }

  @Override
  public List<String> ignoreFiles() {
    return Values.or(merged.get("respect-gitignore"), true).isTrue() ? IGNORE_FILES : List.of();
  }

  @Override
  public List<? extends Section> sections() {
    return perFile;
  }

  @Override
  public Settings settings(String file) {
    Settings settings = new Settings();
    boolean preview = merged.get("preview").isTrue();
    settings.causes.put("preview", Json.of(preview));
    RuffRules.defaults(settings, preview, old);
    for (Layer layer : layers) {
      if (Opaque.is(layer.table())) {
        settings.presets.add(Preset.of(Opaque.term(layer.table())));
      }
      RuffRules.select(layer, settings, preview, merged.get("explicit-preview-rules").isTrue());
    }
    RuffRules.convention(Values.at(merged, "pydocstyle.convention"), layers, settings);
    for (PerFile one : perFile) {
      if (one.applies(file)) {
        settings.causes.put("per-file-ignores for " + one.pattern(), Json.of(one.selectors()));
        one.selectors()
            .forEach(
                selector ->
                    RuffRules.codes(selector, true).forEach(code -> settings.rule(code, Rule.OFF)));
      }
    }
    boolean fixOnly = merged.get("fix-only").isTrue();
    settings.rule("fix-only", Rule.flag(!fixOnly, fixOnly));
    RuffOptions.apply(merged, settings);
    return settings;
  }
}
