package dev.ironlint.guard.config;

import dev.ironlint.guard.config.ConfigTree.Source;
import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.model.SettingsComparison;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the two sides of a change for one linter, file by file. */
final class ConfigDiff {
  /** What the change does to the files that have the same outcome on both sides. */
  private record Finding(
      List<Loss> losses, boolean wasExcluded, boolean wasATarget, @Nullable String excludedBy) {}

  /** The configs of some files before and after; {@code now} is null if there is none any more. */
  private record Pair(
      @Nullable Source old,
      Config oldConfig,
      @Nullable Source now,
      Set<String> inputs,
      boolean changed,
      Map<List<Object>, Finding> findings) {}

  /** A directory with the filters that held there before, and those that are new. */
  private record Place(
      Pair pair, List<Filter> own, List<Filter> all, List<Filter> added, Set<String> inputs) {}

  private final Reader reader;
  private final ConfigTree before;
  private final ConfigTree after;
  private final Set<String> changed;
  private final List<String> changedCompanions;
  private final boolean onlyOff;
  private final Map<List<String>, Optional<Pair>> pairs = new HashMap<>();
  private final Map<List<String>, Place> placesByInputs = new HashMap<>();
  private final Map<List<String>, Optional<Place>> places = new HashMap<>();

  ConfigDiff(
      Reader reader, ConfigTree before, ConfigTree after, Set<String> changed, boolean onlyOff) {
    this.reader = reader;
    this.before = before;
    this.after = after;
    this.changed = changed;
    this.onlyOff = onlyOff;
    changedCompanions =
        changed.stream()
            .filter(path -> reader.companionNames().contains(ProjectPaths.last(path)))
            .toList();
  }

  /** What the change costs a config that is compared with itself. Deleting it costs nothing. */
  Optional<Weakening> judgeAlone(String config) {
    return after
        .source(config)
        .flatMap(now -> pair(before.source(config).orElse(null), now))
        .map(pair -> new Weakening(config, finding(pair, config, config).losses(), pair.inputs()))
        .filter(weakening -> !weakening.losses().isEmpty());
  }

  /**
   * What the change costs a file.
   *
   * @param real false for a probe, which may be hidden at no cost
   */
  Optional<Weakening> judge(String file, boolean real) {
    return judge(file, file, real);
  }

  /** What the change costs a file that had another path before it. */
  Optional<Weakening> judge(String origin, String file, boolean real) {
    Place place =
        places
            .computeIfAbsent(
                List.of(ProjectPaths.directory(origin), ProjectPaths.directory(file)),
                both -> place(both.getFirst(), both.getLast()))
            .orElse(null);
    if (place == null || (!place.pair().changed() && place.added().isEmpty())) {
      return Optional.empty();
    }
    Finding finding = finding(place.pair(), origin, file);
    if (finding.wasExcluded()) {
      return Optional.empty();
    }
    if (real && !onlyOff && finding.wasATarget()) {
      String hider =
          finding.excludedBy() != null ? finding.excludedBy() : hider(place.added(), file);
      if (hider != null && hider(place.all(), origin) == null) {
        // A config may leave itself out, as typed rules make it do when no tsconfig covers it.
        return file.equals(path(place.pair().now()))
            ? Optional.empty()
            : Optional.of(new Weakening(file, List.of(Loss.hiding(file, hider)), place.inputs()));
      }
    }
    return finding.losses().isEmpty() || hider(place.own(), origin) != null
        ? Optional.empty()
        : Optional.of(new Weakening(file, finding.losses(), place.pair().inputs()));
  }

  /** Empty if there is nothing to compare: a first config, or one that is broken. */
  private Optional<Pair> pair(@Nullable Source old, @Nullable Source now) {
    if (now == null
        ? old == null || reader.has(Reader.Trait.CONFIG_IS_OPTIONAL)
        : now.config() == null) {
      return Optional.empty();
    }
    return pairs.computeIfAbsent(
        List.of(path(old), path(now)),
        _ -> {
          Set<String> inputs = new HashSet<>();
          Stream.of(old, now).filter(Objects::nonNull).forEach(one -> inputs.addAll(one.inputs()));
          boolean differs = !Collections.disjoint(inputs, changed);
          Optional<Config> oldConfig =
              old == null
                  ? reader.unconfigured().map(Config.Uniform::new)
                  : Optional.ofNullable(old.config());
          return oldConfig.map(
              config -> new Pair(old, config, now, inputs, differs, new HashMap<>()));
        });
  }

  private Optional<Place> place(String origin, String directory) {
    Source old = before.nearest(origin).orElse(null);
    Source now = after.nearest(directory).orElse(null);
    List<String> key = new ArrayList<>(List.of(path(old), path(now)));
    key.addAll(before.companions(origin));
    key.add("");
    key.addAll(after.companions(directory));
    return pair(old, now)
        .map(pair -> placesByInputs.computeIfAbsent(key, _ -> place(pair, origin, directory)));
  }

  private Place place(Pair pair, String origin, String directory) {
    Set<String> inputs = new HashSet<>(pair.inputs());
    List<Filter> own = before.filters(pair.oldConfig(), origin);
    Source old = pair.old();
    Source now = pair.now();
    if (old == null || now == null) {
      return new Place(pair, own, own, List.of(), inputs);
    }
    List<Filter> all = withOuter(before, old, own, inputs);
    Set<Object> known = all.stream().map(Filter::identity).collect(Collectors.toSet());
    List<Filter> added =
        withOuter(
                after, now, after.filters(Objects.requireNonNull(now.config()), directory), inputs)
            .stream()
            .filter(filter -> !known.contains(filter.identity()))
            .toList();
    changedCompanions.stream()
        .filter(path -> ProjectPaths.isBelow(directory + "/", ProjectPaths.directory(path)))
        .forEach(inputs::add);
    return new Place(pair, own, all, added, inputs);
  }

  private static List<Filter> withOuter(
      ConfigTree side, Source source, List<Filter> own, Set<String> inputs) {
    List<Filter> filters = new ArrayList<>(own);
    for (Source outer : side.outer(source)) {
      if (outer.config() != null) {
        filters.addAll(outer.config().filters());
        inputs.addAll(outer.inputs());
      }
    }
    return filters;
  }

  private Finding finding(Pair pair, String origin, String file) {
    Config config = pair.now() == null ? null : pair.now().config();
    List<Object> outcome =
        List.of(pair.oldConfig().outcome(origin), config == null ? "" : config.outcome(file));
    return pair.findings().computeIfAbsent(outcome, _ -> compare(pair, config, origin, file));
  }

  private Finding compare(Pair pair, @Nullable Config config, String origin, String file) {
    Settings was = pair.oldConfig().settings(origin);
    Settings is = config == null ? reader.defaults().orElse(was) : config.settings(file);
    List<Loss> losses = new SettingsComparison(was, is, onlyOff).losses();
    if (pair.old() == null) {
      losses.removeIf(loss -> loss.kind() == Loss.Kind.CAUSE);
    } else if ((config == null && reader.defaults().isEmpty())
        || (!losses.isEmpty() && !path(pair.old()).equals(path(pair.now())))) {
      losses.addFirst(Loss.ofConfig(path(pair.old()), path(pair.now())));
    }
    return new Finding(
        losses,
        was.excludedBy != null,
        !was.value(Loss.IS_A_TARGET).equals(Json.of(false)),
        is.excludedBy);
  }

  private static String path(@Nullable Source source) {
    return source == null ? Loss.NO_CONFIG : source.path();
  }

  private static @Nullable String hider(List<Filter> filters, String file) {
    for (Filter filter : filters) {
      if (filter.hides().test(file)) {
        return filter.name();
      }
    }
    return null;
  }
}
