package dev.ironlint.guard.config;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.guard.Objection;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Guards;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses a change that weakens a linter's effective settings. */
public final class LintConfigGuard {
  private static final String GUARD = "lint-config";

  private static final List<Reader> OXLINT =
      List.of(
          new OxlintReader(OxlintReader.OWN_NAMES, true),
          new OxlintReader(OxlintReader.ALL_NAMES, true),
          new BaselineReader("oxlint", "oxlint-suppressions.json"));

  private static final List<Reader> ALL =
      List.of(
          new OxlintReader(OxlintReader.OWN_NAMES, false),
          new OxlintReader(OxlintReader.ALL_NAMES, false),
          new BaselineReader("oxlint", "oxlint-suppressions.json"),
          new EslintReader(),
          new BaselineReader("ESLint", "eslint-suppressions.json"),
          new BiomeReader(),
          new RuffReader(),
          new TypescriptReader(),
          new MypyReader(),
          new CargoReader(),
          new ShellcheckReader(),
          new PrettierReader(),
          new RustfmtReader());

  private LintConfigGuard() {}

  /** Quick for an ordinary source file. With {@code onlyOxlint}, other linters are let be. */
  public static List<Objection> review(
      ConfigChange change, Guards.LintConfig level, boolean onlyOxlint) {
    if (level == Guards.LintConfig.ALLOW) {
      return List.of();
    }
    Map<String, FileChange> changed = byName(change);
    List<Reader> readers = affected(onlyOxlint ? OXLINT : ALL, changed, change);
    if (readers.isEmpty()) {
      return List.of();
    }
    Set<String> files = new LinkedHashSet<>(change.trackedFiles().get());
    files.addAll(changed.keySet());
    Map<String, Objection> objections = new LinkedHashMap<>();
    for (Reader reader : readers) {
      new LinterReview(reader, change, changed, files, level == Guards.LintConfig.DISABLE)
          .objections()
          .forEach(
              (name, message) -> {
                Path file = Objects.requireNonNull(changed.get(name)).path();
                objections.putIfAbsent(reader.linter() + name, new Objection(GUARD, file, message));
              });
    }
    return List.copyOf(objections.values());
  }

  /** Whether a file is part of some linter's config: an edit of it must be known beforehand. */
  public static boolean concerns(Path file, Path root, FileView files, boolean onlyOxlint) {
    String path = RealPaths.relative(root, file);
    String name = Names.last(path);
    if (name.equals(".gitignore") || name.equals(".ignore")) {
      return false;
    }
    Bytes content = files.read(file).orElse(Bytes.EMPTY);
    List<Reader> owners = (onlyOxlint ? OXLINT : ALL).stream().filter(r -> owns(r, name)).toList();
    if (!owners.isEmpty()) {
      return owners.stream().anyMatch(reader -> !part(reader, name, content).equals(Values.NONE));
    }
    String extension = Names.extension(name);
    boolean settings =
        Modules.isModule(extension) ? path.contains("lint") : extension.matches("jsonc?|toml");
    return (settings && Suspects.holdsRules(content))
        || Suspects.importedFromAbove(path, root, files);
  }

  /** The changes that alter something, by their path from the root. */
  private static Map<String, FileChange> byName(ConfigChange change) {
    Map<String, FileChange> changed = new LinkedHashMap<>();
    for (FileChange file : change.changes()) {
      if (!Objects.equals(file.before(), file.after())) {
        changed.put(RealPaths.relative(change.root(), file.path()), file);
      }
    }
    return changed;
  }

  private static List<Reader> affected(
      List<Reader> readers, Map<String, FileChange> changed, ConfigChange change) {
    Set<Reader> affected = new HashSet<>();
    boolean inherited = false;
    for (Map.Entry<String, FileChange> entry : changed.entrySet()) {
      String name = Names.last(entry.getKey());
      FileChange file = entry.getValue();
      boolean owned = false;
      for (Reader reader : readers) {
        if (owns(reader, name)) {
          owned = true;
          if (!part(reader, name, file.before()).equals(part(reader, name, file.after()))) {
            affected.add(reader);
          }
        }
      }
      inherited =
          inherited
              || (!owned
                  && (Suspects.looksLikeConfig(entry.getKey(), file)
                      || Suspects.importedFromAbove(
                          entry.getKey(), change.root(), change.before())));
    }
    boolean anyInherited = inherited;
    return readers.stream()
        .filter(reader -> affected.contains(reader) || (anyInherited && reader.inherits()))
        .toList();
  }

  private static boolean owns(Reader reader, String name) {
    return reader.isConfig(name) || reader.companionNames().contains(name);
  }

  private static Object part(Reader reader, String name, @Nullable Bytes content) {
    try {
      return content == null ? Values.NONE : reader.part(name, content);
    } catch (BrokenConfig broken) {
      return Objects.requireNonNull(content);
    }
  }
}
