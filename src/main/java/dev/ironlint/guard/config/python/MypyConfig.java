package dev.ironlint.guard.config.python;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.text.RegexHazards;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A mypy config: the global section, then the sections for a file's module. */
final class MypyConfig implements Config {
  private static final String INIT = ".__init__";

  private record ModuleSection(String module, String prefix, Pattern pattern, Json body) {
    boolean matches(String name) {
      return name.startsWith(prefix) && pattern.matches(name);
    }

    /** mypy applies "a.*" from short to long, then "a.*.b" as written, then "a.b". */
    int rank() {
      int star = module.indexOf('*');
      return star < 0
          ? Integer.MAX_VALUE
          : star == module.length() - 1 ? module.length() : Integer.MAX_VALUE - 1;
    }
  }

  private final String directory;
  private final Json global;
  private final ConfigFiles files;
  private final boolean hasByteOrderMark;
  private final List<ModuleSection> sections = new ArrayList<>();
  private final List<Filter> filters = new ArrayList<>();
  private final List<Json> unknownExcludes = new ArrayList<>();
  private final List<PathPattern> targets;
  private final Map<String, Boolean> packages = new HashMap<>();

  MypyConfig(String directory, Json global, ConfigFiles files, boolean hasByteOrderMark) {
    this.hasByteOrderMark = hasByteOrderMark;
    this.directory = directory;
    this.global = global;
    this.files = files;

    for (Json body : global.get("overrides").items()) {

      for (String module : MypyChecks.list(body.get("module"))) {
        // ".*" stands for any number of parts, none included.
        String regex = Pattern.quote(module).replace("\\.\\*", "(\\..*)?").replace("\\*", ".*");
        sections.add(
            new ModuleSection(
                module, module.replaceFirst("\\.?\\*.*", ""), Pattern.compile(regex), body));
      }
    }
    sections.sort(Comparator.comparingInt(ModuleSection::rank));
    Values.strings(global.get("exclude")).forEach(this::exclude);
    targets =
        Stream.of(
                MypyChecks.list(global.get("files")).stream()
                    .map(target -> target.replace("$MYPY_CONFIG_FILE_DIR", ".")),
                paths(global.get("packages"), "", ".py", ".pyi"),
                paths(global.get("modules"), ".py", ".pyi", "/__init__.py", "/__init__.pyi"))
            .flatMap(each -> each)
            .map(target -> PathPattern.anchored(directory, target))
            .toList();
  }

  /** Where modules of these names may lie, since the search path is not known. */
  private static Stream<String> paths(Json names, String... endings) {
    return MypyChecks.list(names).stream()
        .flatMap(name -> Stream.of(endings).map(ending -> "**/" + name.replace('.', '/') + ending));
  }

  private void exclude(String regex) {
    String plain = regex.strip();
    if (plain.startsWith("(?x)")) {
      plain = plain.substring(4).replaceAll("(?<!\\\\)(#.*|\\s)", "");
    }
    if (RegexHazards.any(plain)) {
      unknownExcludes.add(Json.of(regex));
      return;
    }
    try {
      Pattern pattern = Pattern.compile(plain);
      boolean blank = plain.isEmpty();
      filters.add(
          new Filter(
              Values.brief(Json.of(plain)) + " in exclude",
              List.of(directory, plain),
              file -> !blank && excludes(pattern, below(file))));
    } catch (PatternSyntaxException beyondRe2) {
      unknownExcludes.add(Json.of(regex));
    }
  }

  /** mypy tries the pattern on each directory, with a closing slash, and on the file. */
  private static boolean excludes(Pattern pattern, String file) {
    return pattern.matcher(file).find()
        || ProjectPaths.upFrom(ProjectPaths.directory(file)).stream()
            .anyMatch(above -> !above.isEmpty() && pattern.matcher(above + "/").find());
  }

  private String below(String file) {
    return file.substring(directory.isEmpty() ? 0 : directory.length() + 1);
  }

  /** A module's name may start below any directory that is no package. */
  private BitSet applied(String file) {
    String path = below(file);
    String dotted = path.substring(0, path.lastIndexOf('.')).replace('/', '.');
    String module =
        dotted.endsWith(INIT) ? dotted.substring(0, dotted.length() - INIT.length()) : dotted;
    return Config.matching(
        sections,
        section -> {
          int slash = -1;
          do {
            if (slash < module.length()
                && section.matches(module.substring(slash + 1))
                && (slash < 0 || !isPackage(path.substring(0, slash)))) {
              return true;
            }
            slash = path.indexOf('/', slash + 1);
          } while (slash >= 0);
          return false;
        });
  }

  private boolean isPackage(String folder) {
    return packages.computeIfAbsent(
        folder,
        _ -> files.readNewest(ProjectPaths.join(directory, folder + "/__init__.py")).isPresent());
  }

  private boolean isTarget(String file) {
    return targets.stream().anyMatch(target -> target.covers(file) || target.matches(directory));
  }

  @Override
  public Object outcome(String file) {
    return List.of(applied(file), isTarget(file));
  }

  @Override
  public List<PathPattern> targets() {
    return targets;
  }

  @Override
  public List<Filter> filters() {
    return filters;
  }

  @Override
  public List<String> ignoreFiles() {
    return MypyChecks.truth(global.get("exclude_gitignore")).orElse(false)
        ? List.of(".gitignore")
        : List.of();
  }

  @Override
  public List<String> samples() {
    // A section that only says how to import a module is for a dependency, unless the project has
    // that module.
    return sections.stream()
        .filter(
            section ->
                !section.body().members().keySet().stream()
                    .allMatch(key -> key.matches("module|.*_imports")))
        .map(
            section ->
                ProjectPaths.join(
                    directory,
                    section.module().replace('.', '/').replace("*", PathPattern.EXAMPLE) + ".py"))
        .toList();
  }

  @Override
  public Settings settings(String file) {
    Settings settings = asWritten(file);
    // mypy passes over such a file, and reports success.
    if (hasByteOrderMark) {
      settings.faults.add("a byte-order mark");
    }
    return settings;
  }

  private Settings asWritten(String file) {
    Settings settings = MypyChecks.defaults();
    MypyChecks.apply(global, settings);
    applied(file).stream().forEach(index -> MypyChecks.apply(sections.get(index).body(), settings));
    if (!settings.rule(MypyChecks.IGNORE_ERRORS).mayBeOn()) {
      Settings ignored = new Settings();
      ignored.rule(MypyChecks.IGNORE_ERRORS, Rule.flag(false, true));
      return ignored;
    }
    // Without targets of its own, mypy must be given some.
    settings.option(
        Loss.IS_A_TARGET,
        targets.isEmpty() ? Values.NONE : Json.of(isTarget(file)),
        Direction.STRICT_IF_SET);
    unknownExcludes.forEach(regex -> settings.allow("exclude", regex));
    return settings;
  }
}
