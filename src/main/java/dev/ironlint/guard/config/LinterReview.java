package dev.ironlint.guard.config;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.config.ConfigTree.Source;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reviews a change for one linter: chooses the files to compare, and lays the blame. */
final class LinterReview {
  private static final int MAX_SUSPECTS = 20;

  private final Reader reader;
  private final ChangeSet change;
  private final Map<String, FileChange> changed;
  private final Collection<String> files;
  private final boolean onlyOff;
  private final Set<String> configs = new TreeSet<>();
  private final Set<String> worthALook = new HashSet<>();
  private final Set<List<Object>> blamed = new HashSet<>();
  private final ConfigTree before;
  private final ConfigTree after;
  private final Map<String, String> messages = new LinkedHashMap<>();

  /**
   * @param files the project's files, the changed ones among them
   */
  LinterReview(
      Reader reader,
      ChangeSet change,
      Map<String, FileChange> changed,
      Collection<String> files,
      boolean onlyOff) {
    this.reader = reader;
    this.change = change;
    this.changed = changed;
    this.files = files;
    this.onlyOff = onlyOff;
    for (String file : files) {
      String name = ProjectPaths.last(file);
      if (reader.owns(name)) {
        worthALook.add(ProjectPaths.directory(file));
        if (reader.isConfig(name)) {
          configs.add(file);
        }
      }
    }
    changed
        .keySet()
        .forEach(file -> worthALook.addAll(ProjectPaths.upFrom(ProjectPaths.directory(file))));
    before = side(change.before(), _ -> true);
    after = side(change.after(), name -> !changed.containsKey(name));
  }

  /** A message for each changed file that is at fault. */
  Map<String, String> objections() {
    if (!reader.isNeededFor(configs)) {
      return messages;
    }
    // A config that git does not track is not among the project's files.
    worthALook.forEach(above -> before.nearest(above).ifPresent(s -> configs.add(s.path())));
    List<String> touched = configs.stream().filter(this::isTouched).toList();
    boolean companion =
        changed.keySet().stream()
            .map(ProjectPaths::last)
            .anyMatch(reader.companionNames()::contains);
    if (configs.isEmpty() || (touched.isEmpty() && !companion)) {
      return messages;
    }
    touched.forEach(this::refuseIfBroken);
    ConfigDiff survey = new ConfigDiff(reader, before, after, changed.keySet(), onlyOff);
    Set<String> extensions = Set.copyOf(reader.extensions());
    for (String file : extensions.isEmpty() ? List.<String>of() : files) {
      if (extensions.contains(ProjectPaths.extension(file))) {
        survey.judge(file, true).ifPresent(found -> blame(found, true));
      }
      if (messages.size() == changed.size()) {
        return messages;
      }
    }
    for (String config : touched) {
      probes(config).forEach(probe -> survey.judge(probe, false).ifPresent(w -> blame(w, false)));
      if (reader.standsAlone(ProjectPaths.last(config))) {
        survey.judgeAlone(config).ifPresent(found -> blame(found, false));
      }
    }
    return messages;
  }

  private ConfigTree side(FileView view, Predicate<String> repairable) {
    Function<String, Stream<Bytes>> history =
        name ->
            repairable.test(name)
                ? change.history().apply(change.root().resolve(name))
                : Stream.empty();
    return new ConfigTree(
        reader,
        new ConfigFiles(change.root(), view, change.after(), changed.keySet(), history),
        worthALook);
  }

  private Stream<Source> bothSides(String config) {
    return Stream.concat(before.source(config).stream(), after.source(config).stream());
  }

  private boolean isTouched(String config) {
    return bothSides(config).anyMatch(source -> !suspects(source.inputs()).isEmpty());
  }

  private List<String> suspects(Set<String> inputs) {
    return inputs.stream().filter(changed::containsKey).sorted().toList();
  }

  private void refuseIfBroken(String config) {
    Source source = after.source(config).orElse(null);
    BrokenConfig broken = source == null ? null : source.broken();
    if (source == null || broken == null || Manifests.isUnreadable(broken.file(), change)) {
      return;
    }
    // A first config may be written ahead of the file that it extends.
    boolean established =
        (changed.containsKey(config) && before.source(config).isPresent())
            || before
                .source(config)
                .or(() -> before.nearest(ProjectPaths.directory(config)))
                .map(Source::config)
                .isPresent();
    List<String> suspects =
        changed.containsKey(broken.file())
            ? List.of(broken.file())
            : established ? suspects(source.inputs()) : List.of();
    String message =
        "After this change %s could not read %s: %s.\nKeep the config valid, and fix the code instead of the config."
            .formatted(
                reader.linter(), Printable.line(broken.file()), Printable.line(broken.reason()));
    suspects.stream().findFirst().ifPresent(suspect -> messages.putIfAbsent(suspect, message));
  }

  private Set<String> probes(String config) {
    String directory = ProjectPaths.directory(config);
    // A nested config may go together with its package.
    boolean gone = after.source(config).isEmpty() && !directory.isEmpty();
    if (gone || !reader.configNames().contains(ProjectPaths.last(config))) {
      return Set.of();
    }
    Set<String> samples = new LinkedHashSet<>();
    bothSides(config).forEach(source -> samples.addAll(samples(source)));
    Source outer = before.nearest(directory).orElse(null);
    if (outer != null && !ProjectPaths.directory(outer.path()).equals(directory)) {
      // Extending the outer config moves its patterns here, which costs only files that exist.
      int start = outer.path().lastIndexOf('/') + 1;
      samples(outer).stream()
          .filter(sample -> sample.length() > start)
          .forEach(sample -> samples.remove(ProjectPaths.join(directory, sample.substring(start))));
    }
    Stream.ofNullable(outer).forEach(source -> samples.addAll(samples(source)));
    return Probes.of(directory, samples, reader.extensions());
  }

  private static List<String> samples(Source source) {
    return source.config() == null ? List.of() : source.config().samples();
  }

  private void blame(Weakening weakening, boolean real) {
    List<String> suspects = suspects(weakening.inputs());
    boolean anyNew = suspects.stream().anyMatch(suspect -> !messages.containsKey(suspect));
    List<Object> kind =
        List.of(suspects, weakening.losses().getLast().after(), weakening.losses().size());
    if (!anyNew || blamed.contains(kind) || (real && !change.keeps(weakening.file()))) {
      return;
    }
    blamed.add(kind);
    List<String> culprits =
        suspects.size() == 1 || suspects.size() > MAX_SUSPECTS
            ? suspects
            : suspects.stream().filter(suspect -> causes(suspect, weakening, real)).toList();
    for (String culprit : culprits.isEmpty() ? suspects : culprits) {
      messages.putIfAbsent(culprit, weakening.message(reader.linter()));
    }
  }

  /** Whether a loss goes away when one file alone is put back. */
  private boolean causes(String suspect, Weakening weakening, boolean real) {
    FileView undone = change.after().before(List.of(Objects.requireNonNull(changed.get(suspect))));
    ConfigDiff survey =
        new ConfigDiff(reader, before, side(undone, _ -> true), changed.keySet(), onlyOff);
    String file = weakening.file();
    return (reader.standsAlone(ProjectPaths.last(file))
            ? survey.judgeAlone(file)
            : survey.judge(file, real))
        .map(rest -> !new HashSet<>(rest.losses()).containsAll(weakening.losses()))
        .orElse(true);
  }
}
