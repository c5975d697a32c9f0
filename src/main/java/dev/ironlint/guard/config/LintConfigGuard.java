package dev.ironlint.guard.config;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Guard;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.config.biome.BiomeReader;
import dev.ironlint.guard.config.eslint.BaselineReader;
import dev.ironlint.guard.config.eslint.EslintReader;
import dev.ironlint.guard.config.eslint.Importers;
import dev.ironlint.guard.config.eslint.OxlintReader;
import dev.ironlint.guard.config.flat.PrettierReader;
import dev.ironlint.guard.config.flat.ShellcheckReader;
import dev.ironlint.guard.config.go.GolangciReader;
import dev.ironlint.guard.config.java.CheckstyleReader;
import dev.ironlint.guard.config.java.PmdReader;
import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.module.Modules;
import dev.ironlint.guard.config.python.MypyReader;
import dev.ironlint.guard.config.python.PyrightReader;
import dev.ironlint.guard.config.python.RuffReader;
import dev.ironlint.guard.config.rust.CargoReader;
import dev.ironlint.guard.config.rust.RustfmtReader;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.guard.config.typescript.TypescriptReader;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Guards;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses a change that weakens a linter's effective settings. */
public record LintConfigGuard(Policy policy, Invocation invocation) implements Guard {
  public static final String NAME = "lint-config";

  private static final List<Reader> OXLINT = oxlint(true).toList();

  private static final List<Reader> ALL =
      Stream.concat(
              oxlint(false),
              Stream.of(
                  new EslintReader(),
                  new BaselineReader("ESLint", "eslint-suppressions.json"),
                  new BiomeReader(),
                  new RuffReader(),
                  new TypescriptReader(),
                  new MypyReader(),
                  new PyrightReader(),
                  new GolangciReader(),
                  new CheckstyleReader(),
                  new PmdReader(),
                  new CargoReader(),
                  new ShellcheckReader(),
                  new PrettierReader(),
                  new RustfmtReader()))
          .toList();

  @Override
  public String id() {
    return NAME;
  }

  @Override
  public boolean watches(Path file) {
    return policy.guards().lintConfig() != Guards.LintConfig.ALLOW
        && concerns(file, policy.root(), FileView.disk(), policy.profile().guardsOnlyOxlint());
  }

  @Override
  public boolean reads(Path file, Bytes content) {
    return watches(file)
        || file.endsWith(".gitignore")
        || file.endsWith(".ignore")
        || file.endsWith(Manifests.NAME)
        || DeclaredPackages.isPythonManifest(RealPaths.relative(policy.root(), file))
        || UnreadConfigs.mayBeOne(file);
  }

  @Override
  public boolean pinsOnAnyFile() {
    return true;
  }

  @Override
  public List<Objection> review(ChangeSet changes) {
    return review(
        changes,
        policy.guards().lintConfig(),
        policy.profile().guardsOnlyOxlint(),
        EslintResolver.of(policy, invocation));
  }

  /** The files of linters' configs whose change is refused or owed. Scripts are no such files. */
  public List<Path> weakenedConfigs(ChangeSet change) {
    Map<String, FileChange> changed = byName(change);
    return objections(
            affected(ALL, changed, change),
            change,
            changed,
            policy.guards().lintConfig(),
            EslintResolver.of(policy, invocation))
        .stream()
        .filter(objection -> objection.answer() != Objection.Answer.LIST)
        .map(Objection::file)
        .distinct()
        .toList();
  }

  /** Whether a linter that reads such files was told to leave this one alone before the change. */
  public static boolean wasIgnored(ChangeSet change, String file) {
    String directory = ProjectPaths.directory(file);
    var files =
        new ConfigFiles(
            change.root(), change.before(), change.before(), Set.of(), _ -> Stream.empty());
    for (Reader reader : ALL) {
      // That a formatter or a type checker leaves a file out says little of who wrote it.
      boolean lints = !(reader instanceof PrettierReader || reader instanceof TypescriptReader);
      if (lints && reader.extensions().stream().anyMatch(file::endsWith)) {
        var tree = new ConfigTree(reader, files, Set.copyOf(ProjectPaths.upFrom(directory)));
        Config config = tree.nearest(directory).map(ConfigTree.Source::config).orElse(null);
        if (config != null
            && tree.filters(config, directory).stream()
                .anyMatch(filter -> filter.hides().test(file))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a config of oxlint or Biome that the change adds has some rule on for a file. */
  static boolean hasNewScriptLinter(ChangeSet change, Predicate<String> isNew, String file) {
    String directory = ProjectPaths.directory(file);
    var files =
        new ConfigFiles(
            change.root(), change.after(), change.after(), Set.of(), _ -> Stream.empty());
    for (Reader reader : ALL) {
      if (reader instanceof OxlintReader || reader instanceof BiomeReader) {
        var tree = new ConfigTree(reader, files, Set.copyOf(ProjectPaths.upFrom(directory)));
        Config config =
            tree.nearest(directory)
                .filter(source -> isNew.test(source.path()))
                .map(ConfigTree.Source::config)
                .orElse(null);
        if (config != null
            && config.settings(file).rules.values().stream()
                .anyMatch(entry -> entry.rule().mayBeOn())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Quick for an ordinary source file. With {@code onlyOxlint}, other linters are let be. */
  public static List<Objection> review(
      ChangeSet change, Guards.LintConfig level, boolean onlyOxlint) {
    return review(change, level, onlyOxlint, null);
  }

  private static List<Objection> review(
      ChangeSet change,
      Guards.LintConfig level,
      boolean onlyOxlint,
      @Nullable EslintResolver resolver) {
    if (level == Guards.LintConfig.ALLOW) {
      return List.of();
    }
    Map<String, FileChange> changed = byName(change);
    List<Reader> readers = affected(onlyOxlint ? OXLINT : ALL, changed, change);
    List<Objection> objections =
        new ArrayList<>(objections(readers, change, changed, level, resolver));
    // That policy keeps no debts, so it cannot wait.
    objections.replaceAll(
        one ->
            onlyOxlint && one.answer() == Objection.Answer.OWE
                ? new Objection(NAME, one.file(), one.message())
                : one);
    if (!onlyOxlint) {
      changed.forEach(
          (path, file) ->
              Manifests.review(path, file, change, level == Guards.LintConfig.DISABLE)
                  .ifPresent(
                      blame ->
                          objections.add(
                              new Objection(
                                  NAME, file.path(), 0, blame.answer(), blame.message()))));
      for (FileChange file : changed.values()) {
        UnreadConfigs.review(file)
            .ifPresent(
                line ->
                    objections.add(
                        new Objection(NAME, file.path(), 0, Objection.Answer.LIST, line)));
      }
    }
    FileChange excludes = changed.get(LocalExcludes.NAME);
    if (excludes != null) {
      review(LocalExcludes.asGitignore(excludes, change), level, onlyOxlint)
          .forEach(objection -> objections.add(LocalExcludes.blame(objection, excludes)));
    }
    return objections;
  }

  private static List<Objection> objections(
      List<Reader> readers,
      ChangeSet change,
      Map<String, FileChange> changed,
      Guards.LintConfig level,
      @Nullable EslintResolver resolver) {
    if (readers.isEmpty()) {
      return List.of();
    }
    List<String> files = new ArrayList<>(change.trackedFiles().get());
    files.addAll(changed.keySet());
    Map<String, Objection> objections = new LinkedHashMap<>();
    for (Reader reader : readers) {
      new LinterReview(
              reader,
              change,
              changed,
              files,
              level == Guards.LintConfig.DISABLE,
              reader instanceof EslintReader ? resolver : null)
          .objections()
          .forEach(
              (name, blame) -> {
                Path file = Objects.requireNonNull(changed.get(name)).path();
                objections.putIfAbsent(
                    reader.linter() + name,
                    new Objection(NAME, file, 0, blame.answer(), blame.message()));
              });
    }
    return List.copyOf(objections.values());
  }

  /** Whether a file is part of some linter's config: an edit of it must be known beforehand. */
  public static boolean concerns(Path file, Path root, FileView files, boolean onlyOxlint) {
    String path = RealPaths.relative(root, file);
    String name = ProjectPaths.last(path);
    if (name.equals(".gitignore") || name.equals(".ignore")) {
      return false;
    }
    Bytes content = files.read(file).orElse(Bytes.EMPTY);
    List<Reader> owners = (onlyOxlint ? OXLINT : ALL).stream().filter(r -> r.owns(name)).toList();
    if (!owners.isEmpty()) {
      return owners.stream().anyMatch(reader -> !part(reader, name, content).equals(Values.NONE));
    }
    String extension = ProjectPaths.extension(name);
    boolean settings =
        Modules.isModule(extension) ? path.contains("lint") : extension.matches("jsonc?|toml");
    return (settings && Suspects.holdsRules(content)) || new Importers(root, files).reach(path);
  }

  private static Stream<Reader> oxlint(boolean vetoesFirstConfig) {
    return Stream.of(
        new OxlintReader(OxlintReader.OWN_NAMES, vetoesFirstConfig),
        new OxlintReader(OxlintReader.ALL_NAMES, vetoesFirstConfig),
        new BaselineReader("oxlint", "oxlint-suppressions.json"));
  }

  /** The changes that alter something, by their path from the root. */
  private static Map<String, FileChange> byName(ChangeSet change) {
    Map<String, FileChange> changed = new LinkedHashMap<>();
    for (FileChange file : change.changes()) {
      if (!Objects.equals(file.before(), file.after())) {
        changed.put(RealPaths.relative(change.root(), file.path()), file);
      }
    }
    return changed;
  }

  private static List<Reader> affected(
      List<Reader> readers, Map<String, FileChange> changed, ChangeSet change) {
    Set<Reader> affected = new HashSet<>();
    Importers importers = new Importers(change.root(), change.before());

    for (Map.Entry<String, FileChange> entry : changed.entrySet()) {
      String name = ProjectPaths.last(entry.getKey());
      FileChange file = entry.getValue();
      boolean owned = false;
      for (Reader reader : readers) {
        if (reader.owns(name)) {
          // The manifest of a workspace's package also says which file a config gets from it.
          owned |= reader.isConfig(name) && !name.equals(Manifests.NAME);
          if (!part(reader, name, file.before()).equals(part(reader, name, file.after()))) {
            affected.add(reader);
          }
        }
      }
      if (!owned
          && (Suspects.looksLikeConfig(entry.getKey(), file) || importers.reach(entry.getKey()))) {
        readers.stream().filter(reader -> mayInherit(reader, name)).forEach(affected::add);
      }
    }
    return readers.stream().filter(affected::contains).toList();
  }

  /** Only a config that is a module can import one, so a script's edit reads no tsconfig. */
  private static boolean mayInherit(Reader reader, String name) {
    Predicate<String> isModule = file -> Modules.isModule(ProjectPaths.extension(file));
    return reader.has(Reader.Trait.INHERITS)
        && (!isModule.test(name) || reader.configNames().stream().anyMatch(isModule));
  }

  private static Object part(Reader reader, String name, @Nullable Bytes content) {
    try {
      return content == null ? Values.NONE : reader.part(name, content);
    } catch (BrokenConfig broken) {
      return Objects.requireNonNull(content);
    }
  }
}
