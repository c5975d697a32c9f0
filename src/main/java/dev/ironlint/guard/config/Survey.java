package dev.ironlint.guard.config;

import dev.ironlint.guard.config.Side.Source;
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
final class Survey {
  /** The files that share both their configs. What is found for one outcome holds for all. */
  private static final class Pairing {
    final Map<List<Object>, Finding> byOutcome = new HashMap<>();
    final Set<String> inputs = new HashSet<>();
    boolean changed;
  }

  private record Finding(List<Loss> losses, boolean wasExcluded, @Nullable String excludedBy) {}

  /** The filters of one directory: all that held before, and those that are new. */
  private record Hiding(List<Filter> before, List<Filter> added, Set<String> inputs) {}

  private final Reader reader;
  private final Side before;
  private final Side after;
  private final Set<String> changed;
  private final boolean onlyOff;
  private final boolean ignoreFileChanged;
  private final Map<List<String>, Pairing> pairings = new HashMap<>();
  private final Map<String, Hiding> hidings = new HashMap<>();

  Survey(Reader reader, Side before, Side after, Set<String> changed, boolean onlyOff) {
    this.reader = reader;
    this.before = before;
    this.after = after;
    this.changed = changed;
    this.onlyOff = onlyOff;
    ignoreFileChanged = changed.stream().anyMatch(this::isCompanion);
  }

  /**
   * What the change costs a file.
   *
   * @param real false for a probe, which may be hidden at no cost
   */
  Optional<Weakening> judge(String file, boolean real) {
    boolean alone = reader.standsAlone(Names.last(file));
    String directory = Names.directory(file);
    Source old = (alone ? before.source(file) : before.nearest(directory)).orElse(null);
    Source now = (alone ? after.source(file) : after.nearest(directory)).orElse(null);
    Config oldConfig =
        old != null ? old.config() : reader.unconfigured().map(Config.Uniform::new).orElse(null);
    if (oldConfig == null || (now == null && (old == null || alone || !reader.needsConfig()))) {
      return Optional.empty();
    }
    Pairing pairing = pairing(old, now);
    Config config = now == null ? null : now.config();
    if (config == null && now != null) {
      return Optional.empty();
    }
    Finding finding = pairing.changed ? finding(pairing, file, old, oldConfig, now) : null;
    List<Loss> losses = finding == null ? List.of() : finding.losses();
    Set<String> inputs = pairing.inputs;
    if (real && !onlyOff && !alone && old != null && now != null && config != null) {
      String hider = finding == null ? null : finding.excludedBy();
      if (hider == null && (pairing.changed || ignoreFileChanged || reader.hidesNestedProjects())) {
        Hiding hiding = hidings.computeIfAbsent(directory, _ -> hiding(directory, old, now));
        hider = hider(hiding.added(), file);
        if (hider != null
            && (hider(hiding.before(), file) != null || wasExcluded(oldConfig, file))) {
          hider = null;
        }
        inputs = hider == null ? inputs : hiding.inputs();
      }
      if (hider != null) {
        losses = List.of(new Loss(file, "checked", "hidden by " + hider));
      }
    }
    if (losses.isEmpty()
        || (finding != null && finding.wasExcluded())
        || (!alone && hider(before.filters(oldConfig, directory), file) != null)) {
      return Optional.empty();
    }
    return Optional.of(new Weakening(file, losses, inputs));
  }

  private static boolean wasExcluded(Config config, String file) {
    return config.settings(file).excludedBy != null;
  }

  private Pairing pairing(@Nullable Source old, @Nullable Source now) {
    return pairings.computeIfAbsent(
        List.of(old == null ? "" : old.path(), now == null ? "" : now.path()),
        _ -> {
          Pairing pairing = new Pairing();
          Stream.of(old, now)
              .filter(Objects::nonNull)
              .forEach(source -> pairing.inputs.addAll(source.inputs()));
          pairing.changed = !Collections.disjoint(pairing.inputs, changed);
          return pairing;
        });
  }

  private Finding finding(
      Pairing pairing, String file, @Nullable Source old, Config oldConfig, @Nullable Source now) {
    Config config = now == null ? null : now.config();
    return pairing.byOutcome.computeIfAbsent(
        List.of(oldConfig.outcome(file), config == null ? "" : config.outcome(file)),
        _ -> {
          Settings was = oldConfig.settings(file);
          Settings is = config == null ? new Settings() : config.settings(file);
          List<Loss> losses =
              config == null ? new ArrayList<>() : new Comparison(was, is, onlyOff).losses();
          String path = now == null ? "none" : now.path();
          if (old != null && !old.path().equals(path) && (now == null || !losses.isEmpty())) {
            losses.addFirst(new Loss("the config in force", old.path(), path));
          }
          return new Finding(losses, was.excludedBy != null, is.excludedBy);
        });
  }

  private Hiding hiding(String directory, Source old, Source now) {
    Set<String> inputs = new HashSet<>();
    List<Filter> was = filters(before, old, directory, inputs);
    Set<Object> known = was.stream().map(Filter::identity).collect(Collectors.toSet());
    List<Filter> added =
        filters(after, now, directory, inputs).stream()
            .filter(filter -> !known.contains(filter.identity()))
            .toList();
    changed.stream()
        .filter(name -> isCompanion(name) && Names.isBelow(directory + "/", Names.directory(name)))
        .forEach(inputs::add);
    return new Hiding(was, added, inputs);
  }

  private static List<Filter> filters(Side side, Source own, String directory, Set<String> inputs) {
    List<Filter> filters = side.filters(Objects.requireNonNull(own.config()), directory);
    inputs.addAll(own.inputs());
    for (Source outer : side.outer(own)) {
      if (outer.config() != null) {
        filters.addAll(outer.config().filters());
        inputs.addAll(outer.inputs());
      }
    }
    return filters;
  }

  private boolean isCompanion(String path) {
    return reader.companionNames().contains(Names.last(path));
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
