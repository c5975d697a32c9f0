package dev.ironlint.guard.config;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.config.ConfigTree.Source;
import dev.ironlint.guard.config.eslint.EslintReader;
import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.python.MypyReader;
import dev.ironlint.guard.config.rust.CargoBuilds;
import dev.ironlint.guard.config.rust.CargoLosses;
import dev.ironlint.guard.config.rust.CargoReader;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.guard.config.typescript.TypescriptReader;
import dev.ironlint.guard.tests.read.TestLanguage;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reviews a change for one linter: chooses the files to compare, and lays the blame. */
final class LinterReview {
  private static final int MAX_SUSPECTS = 20;

  /** The names that a test runner defines for its tests. */
  private static final Pattern TEST_GLOBALS =
      Pattern.compile("(globals|env)\\.(jest|vitest|mocha|jasmine|qunit)");

  private final Reader reader;
  private final ChangeSet change;
  private final Map<String, FileChange> changed;
  private final List<String> checked;
  private final boolean onlyOff;
  private final Set<String> configs = new TreeSet<>();
  private final Set<String> worthALook = new HashSet<>();
  private final Set<List<Object>> blamed = new HashSet<>();
  private final ConfigTree before;
  private final ConfigTree after;
  private final Rearrangement layout;
  private final DeclaredPackages dependencies;
  private final CargoBuilds cargo;
  private final Map<PathPattern, Boolean> newGround = new HashMap<>();
  private final @Nullable EslintResolver resolver;
  private final Map<String, Blame> messages = new LinkedHashMap<>();

  /** By changed file, the first loss that only the linter itself can confirm. */
  private final Map<String, Weakening> unresolved = new LinkedHashMap<>();

  /**
   * @param files the project's files, the changed ones among them
   * @param resolver null if the linter itself cannot be asked
   */
  LinterReview(
      Reader reader,
      ChangeSet change,
      Map<String, FileChange> changed,
      Collection<String> files,
      boolean onlyOff,
      @Nullable EslintResolver resolver) {
    this.reader = reader;
    this.resolver = resolver;
    layout = new Rearrangement(change, changed, files);
    dependencies = new DeclaredPackages(change, files);
    cargo = new CargoBuilds(change);
    this.change = change;
    this.changed = changed;
    checked =
        files.stream()
            .filter(file -> reader.extensions().contains(ProjectPaths.extension(file)))
            .toList();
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

  /** What is held against each changed file that is at fault. */
  Map<String, Blame> objections() {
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

    for (String file : checked) {
      judge(survey, file, true).ifPresent(found -> blame(found, true, survey));
      if (messages.size() == changed.size()
          && messages.keySet().stream().allMatch(this::isRefused)) {
        return messages;
      }
    }
    for (String config : touched) {
      probes(config)
          .forEach(
              probe -> judge(survey, probe, false).ifPresent(found -> blame(found, false, survey)));
      if (reader.standsAlone(ProjectPaths.last(config))) {
        survey.judgeAlone(config).ifPresent(found -> blame(found, false, survey));
      }
    }
    if (resolver != null
        && !unresolved.isEmpty()
        && unresolved.keySet().stream().noneMatch(this::isRefused)) {
      resolve(resolver, touched);
    }
    return messages;
  }

  /** A moved file loses nothing if it has the settings that it had at its old path. */
  private Optional<Weakening> judge(ConfigDiff survey, String file, boolean real) {
    return survey
        .judge(file, real)
        .filter(
            _ ->
                layout
                    .origin(file)
                    .map(origin -> survey.judge(origin, file, real).isPresent())
                    .orElse(true));
  }

  private boolean isRefused(String suspect) {
    return Optional.ofNullable(messages.get(suspect))
        .filter(blame -> blame.answer() == Answer.REFUSE)
        .isPresent();
  }

  /** The linter can be asked only about a config that is on disk, as it runs the config's code. */
  private void resolve(EslintResolver linter, List<String> touched) {
    Set<String> inputs = new HashSet<>();
    Map<String, List<String>> byDirectory = new TreeMap<>();
    touched.forEach(config -> bothSides(config).forEach(source -> inputs.addAll(source.inputs())));
    Stream.concat(
            checked.stream().filter(change::keeps),
            touched.stream().flatMap(config -> probes(config).stream()))
        .distinct()
        .forEach(
            file ->
                after
                    .nearest(ProjectPaths.directory(file))
                    .filter(source -> touched.contains(source.path()))
                    .ifPresent(
                        source ->
                            byDirectory
                                .computeIfAbsent(
                                    ProjectPaths.directory(source.path()), _ -> new ArrayList<>())
                                .add(file)));
    boolean landed =
        suspects(inputs).stream()
            .map(change.root()::resolve)
            .allMatch(file -> Disk.read(file).equals(change.after().read(file)));
    Optional<String> verdict =
        landed ? linter.weakening(change, inputs, byDirectory, onlyOff) : Optional.empty();
    unresolved.forEach(
        (suspect, weakening) ->
            (landed
                    ? verdict
                    : Optional.of(
                        weakening.account(reader.linter())
                            + "ESLint is asked once the change is on disk."))
                .ifPresent(
                    message ->
                        messages.merge(
                            suspect, new Blame(Answer.OWE, message), Blame::orStricter)));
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
    // A package's config may go before those that extend it are pointed elsewhere.
    boolean early =
        !change.keeps(broken.file())
            && (changed.containsKey(broken.file())
                ? isAPackagesConfigGone(List.of(broken.file()))
                : layout.isNew(config));
    String message =
        "After this change %s could not read %s: %s.\n%s"
            .formatted(
                reader.linter(),
                Printable.line(broken.file()),
                Printable.line(broken.reason()),
                early
                    ? "Write that file before you stop, or correct the path in "
                        + Printable.line(config)
                        + "."
                    : "Keep the config valid, and fix the code instead of the config.");
    suspects.stream()
        .findFirst()
        .ifPresent(
            suspect ->
                messages.merge(
                    suspect,
                    new Blame(early ? Answer.OWE : Answer.REFUSE, message),
                    Blame::orStricter));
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

  private void blame(Weakening weakening, boolean real, ConfigDiff survey) {
    List<String> suspects = suspects(weakening.inputs());
    if (suspects.stream().allMatch(this::isRefused) || (real && !change.keeps(weakening.file()))) {
      return;
    }
    Blame blame = weigh(weakening, suspects, real);
    boolean resolvable =
        resolver != null && blame.answer() == Answer.REFUSE && weakening.needsTheLinter();
    if (!blamed.add(
        List.of(
            suspects,
            weakening.losses().getLast().after(),
            weakening.losses().size(),
            blame.answer(),
            resolvable))) {
      return;
    }
    List<String> culprits =
        suspects.size() == 1 || suspects.size() > MAX_SUSPECTS
            ? suspects
            : suspects.stream().filter(suspect -> causes(suspect, weakening, real)).toList();
    for (String culprit : culprits.isEmpty() ? suspects : culprits) {
      if (resolvable) {
        unresolved.putIfAbsent(culprit, inGeneral(weakening, survey));
      } else {
        messages.merge(
            culprit,
            blame.answer() == Answer.REFUSE
                ? new Blame(Answer.REFUSE, inGeneral(weakening, survey).refusal(reader.linter()))
                : blame,
            Blame::orStricter);
      }
    }
  }

  /** What any file under a config loses is not told of the one that happens to come first. */
  private Weakening inGeneral(Weakening weakening, ConfigDiff survey) {
    return after
        .nearest(ProjectPaths.directory(weakening.file()))
        .filter(
            _ ->
                checked.stream()
                        .filter(file -> survey.judge(file, true).isPresent())
                        .limit(2)
                        .count()
                    == 2)
        .filter(
            source ->
                survey
                    .judge(
                        ProjectPaths.join(
                            ProjectPaths.directory(source.path()),
                            PathPattern.EXAMPLE + "." + reader.extensions().getFirst()),
                        false)
                    .filter(general -> general.losses().equals(weakening.losses()))
                    .isPresent())
        .map(source -> weakening.of(source.path() + " and all that it covers"))
        .orElse(weakening);
  }

  /** Tells the losses that may be half of an honest change, or that only a person can judge. */
  private Blame weigh(Weakening weakening, List<String> suspects, boolean real) {
    String file = weakening.file();
    String config = after.nearest(ProjectPaths.directory(file)).map(Source::path).orElse("");
    String home = ProjectPaths.directory(config);
    boolean hidden = weakening.losses().getLast().hidesAFile();
    boolean newPackage = layout.isNew(config) && layout.holdsOnlyNewCode(home);
    boolean hasOwnConfig =
        hidden
            && !suspects.contains(config)
            && suspects.stream()
                .allMatch(
                    one ->
                        before.source(one).isEmpty()
                            && reader.isConfig(ProjectPaths.last(one))
                            && !ProjectPaths.isBelow(one, home));
    boolean generated =
        hidden
            && (reader.has(Reader.Trait.CONFIG_IS_OPTIONAL)
                ? GeneratedFiles.looksLikeOne(change, file)
                : GeneratedFiles.isKnownAsOne(change, layout.origin(file).orElse(file), file));
    boolean noConfig = weakening.losses().stream().anyMatch(Loss::leavesNoConfig);
    boolean replaced =
        noConfig
            && isEslintOutsideThePolicy()
            && LintConfigGuard.hasNewScriptLinter(change, layout::isNew, file);
    // A tsconfig.json is a manifest of its own, and to say where the code runs takes none.
    boolean needsNoManifest =
        reader instanceof TypescriptReader
            || weakening.effects().stream()
                .allMatch(loss -> loss.name().matches("(globals|env)\\..*"));
    boolean testGlobals =
        TestLanguage.isTestCode(file)
            && weakening.effects().stream()
                .allMatch(loss -> TEST_GLOBALS.matcher(loss.name()).matches());
    if ((newPackage && (needsNoManifest || layout.hasManifest(home)))
        || hasOwnConfig
        || testGlobals
        || generated
        || (replaced && dependencies.lackEslint(change.after()))
        || (noConfig
            && reader instanceof MypyReader
            && dependencies.swapsPythonPackage("mypy", MypyReader.RIVALS))
        || losesOnlyUninstalledPlugins(weakening)
        || (reader instanceof CargoReader && followsCargosBuilds(weakening))
        || (isAPackagesConfigGone(suspects)
            && isEslintOutsideThePolicy()
            && dependencies.lackEslint(change.before()))) {
      return new Blame(Answer.LIST, weakening.summary(reader.linter()));
    }
    String step;
    if (newPackage) {
      step = "give the new package its manifest";
    } else if (replaced) {
      step = "take ESLint out of package.json, if the new linter replaces it";
    } else if ((hidden && isDroppedFromAList(file)) || isRenamedInAList(weakening)) {
      step = "delete or move those files";
    } else if (!hidden && isAPackagesConfigGone(suspects)) {
      step = "delete or move those files, or write the config that takes over";
    } else if (!real && followsAMove(weakening, config)) {
      step = "move the files that these settings were for";
    } else {
      return new Blame(Answer.REFUSE, "");
    }
    return new Blame(
        Answer.OWE,
        weakening.account(reader.linter())
            + "Before you stop, "
            + step
            + ". Otherwise put the settings back, and fix the code instead.");
  }

  /** Whether the files are a nested config, with its ignore file or the like, and all deleted. */
  private boolean isAPackagesConfigGone(List<String> files) {
    return files.stream().allMatch(file -> !change.keeps(file) && file.contains("/"))
        && files.stream().map(ProjectPaths::last).anyMatch(reader::isConfig);
  }

  /** The guard is given a resolver only if the policy uses ESLint. */
  private boolean isEslintOutsideThePolicy() {
    return reader instanceof EslintReader && resolver == null;
  }

  /** Whether mypy loses only plugins whose packages the project no longer depends on. */
  private boolean losesOnlyUninstalledPlugins(Weakening weakening) {
    if (!(reader instanceof MypyReader)
        || !weakening.effects().stream().allMatch(loss -> loss.name().equals("plugins"))) {
      return false;
    }
    List<String> kept = plugins(after, weakening.file());
    return plugins(before, weakening.file()).stream()
        .filter(plugin -> !kept.contains(plugin))
        .allMatch(dependencies::dropsPythonPackageOf);
  }

  private boolean followsCargosBuilds(Weakening weakening) {
    String manifest = weakening.file();
    List<Settings> sides =
        bothSides(manifest)
            .flatMap(source -> Stream.ofNullable(source.config()))
            .map(config -> config.settings(manifest))
            .toList();
    return sides.size() == 2
        && weakening.effects().stream()
            .allMatch(
                new CargoLosses(cargo, manifest, sides.getFirst(), sides.getLast())
                    ::followsTheBuilds);
  }

  private static List<String> plugins(ConfigTree side, String file) {
    return side.nearest(ProjectPaths.directory(file))
        .map(Source::config)
        .map(config -> Values.strings(config.settings(file).value("plugins")))
        .orElse(List.of());
  }

  /** Whether the listed path that covered the file has given way to one where nothing was yet. */
  private boolean isRenamedInAList(Weakening weakening) {
    String file = weakening.file();
    List<PathPattern> old = targets(before, file);
    List<PathPattern> now = targets(after, file);
    return weakening.effects().stream()
            .allMatch(loss -> loss.hidesAFile() || loss.name().equals(Loss.IS_A_TARGET))
        && old.stream().anyMatch(target -> target.covers(file))
        && now.stream().noneMatch(target -> target.covers(file))
        && now.stream()
            .filter(target -> old.stream().noneMatch(one -> one.samples().equals(target.samples())))
            .anyMatch(target -> newGround.computeIfAbsent(target, layout::isNewGround));
  }

  private static List<PathPattern> targets(ConfigTree side, String file) {
    return side.nearest(ProjectPaths.directory(file))
        .map(Source::config)
        .map(Config::targets)
        .orElse(List.of());
  }

  /**
   * Whether the config has stopped naming the file itself, or has only stopped naming some paths.
   */
  private boolean isDroppedFromAList(String file) {
    String directory = ProjectPaths.directory(file);
    List<String> named = before.nearest(directory).map(LinterReview::samples).orElse(List.of());
    List<String> kept = after.nearest(directory).map(LinterReview::samples).orElse(named);
    return (named.contains(file)
            ? !kept.contains(file)
            : named.containsAll(kept) && !kept.containsAll(named))
        && !kept.isEmpty()
        && after
            .nearest(directory)
            .map(Source::config)
            .filter(config -> config.settings(file).excludedBy != null)
            .isPresent();
  }

  /**
   * Whether other paths gain all that these lose, as when a pattern is renamed ahead of its files.
   */
  private boolean followsAMove(Weakening weakening, String config) {
    ConfigDiff backwards =
        new ConfigDiff(reader, /* before= */ after, /* after= */ before, changed.keySet(), onlyOff);
    return probes(config).stream()
        .anyMatch(
            probe ->
                backwards
                    .judge(probe, false)
                    .filter(gain -> gain.effects().containsAll(weakening.effects()))
                    .isPresent());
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
