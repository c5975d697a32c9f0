package dev.ironlint.guard.config;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A mypy config: the global section, then the sections for a file's module. */
final class MypyConfig implements Config {
  private record Section(String module, Pattern pattern, Json body) {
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
  private final List<Section> sections = new ArrayList<>();
  private final List<Filter> filters = new ArrayList<>();
  private final List<Json> unknownExcludes = new ArrayList<>();
  private final List<PathPattern> targets;
  private final Map<String, List<String>> packages = new HashMap<>();

  MypyConfig(String directory, Json global, ConfigFiles files) {
    this.directory = directory;
    this.global = global;
    this.files = files;
    MypyChecks.apply(global, new Settings());
    for (Json body : global.get("overrides").items()) {
      MypyChecks.apply(body, new Settings());
      for (String module : MypyChecks.list(body.get("module"))) {
        // ".*" stands for any number of parts, none included.
        String regex = Pattern.quote(module).replace("\\.\\*", "(\\..*)?").replace("\\*", ".*");
        sections.add(new Section(module, Pattern.compile(regex), body));
      }
    }
    sections.sort(Comparator.comparingInt(Section::rank));
    Values.strings(global.get("exclude")).forEach(this::exclude);
    targets =
        MypyChecks.list(global.get("files")).stream()
            .map(
                target ->
                    PathPattern.anchored(directory, target.replace("$MYPY_CONFIG_FILE_DIR", ".")))
            .toList();
  }

  private void exclude(String regex) {
    String plain = regex.strip();
    if (plain.startsWith("(?x)")) {
      plain = plain.substring(4).replaceAll("(?<!\\\\)(#.*|\\s)", "");
    }
    try {
      Pattern pattern = Pattern.compile(plain);
      boolean blank = plain.isEmpty();
      filters.add(
          new Filter(
              Loss.brief(Json.of(plain)) + " in exclude",
              List.of(directory, plain),
              file -> !blank && excludes(pattern, below(file))));
    } catch (PatternSyntaxException beyondRe2) {
      unknownExcludes.add(Json.of(regex));
    }
  }

  /** mypy tries the pattern on each directory, with a closing slash, and on the file. */
  private static boolean excludes(Pattern pattern, String file) {
    return pattern.matcher(file).find()
        || Names.upFrom(Names.directory(file)).stream()
            .anyMatch(above -> !above.isEmpty() && pattern.matcher(above + "/").find());
  }

  private String below(String file) {
    return file.substring(directory.isEmpty() ? 0 : directory.length() + 1);
  }

  /** The names that a file's module may have: it starts below any directory that is no package. */
  private List<String> modules(String file) {
    String name = Names.last(file).replaceFirst("\\.pyi?$", "");
    return packages.computeIfAbsent(Names.directory(file), this::packageNames).stream()
        .map(prefix -> name.equals("__init__") ? prefix.replaceFirst("\\.$", "") : prefix + name)
        .toList();
  }

  private List<String> packageNames(String folder) {
    List<String> prefixes = new ArrayList<>();
    String prefix = "";
    for (String above : Names.upFrom(folder)) {
      boolean top = above.equals(directory);
      if (top || files.readNewest(Names.join(above, "__init__.py")).isEmpty()) {
        prefixes.add(prefix);
      }
      if (top) {
        break;
      }
      prefix = Names.last(above) + "." + prefix;
    }
    return prefixes;
  }

  private BitSet applied(String file) {
    List<String> modules = sections.isEmpty() ? List.of() : modules(file);
    return Config.matching(
        sections, section -> modules.stream().anyMatch(section.pattern()::matches));
  }

  private boolean isTarget(String file) {
    return targets.stream().anyMatch(target -> target.covers(file) || target.matches(directory));
  }

  @Override
  public Object outcome(String file) {
    return List.of(applied(file), isTarget(file));
  }

  @Override
  public List<Filter> filters() {
    return filters;
  }

  @Override
  public List<String> ignoreFiles() {
    return Evaluator.key(global.get("exclude_gitignore")).equalsIgnoreCase("true")
        ? List.of(".gitignore")
        : List.of();
  }

  @Override
  public List<String> samples() {
    return sections.stream()
        .map(
            section ->
                Names.join(
                    directory,
                    section.module().replace('.', '/').replace("*", Probes.NAME) + ".py"))
        .toList();
  }

  @Override
  public Settings settings(String file) {
    Settings settings = MypyChecks.defaults();
    MypyChecks.apply(global, settings);
    applied(file).stream().forEach(index -> MypyChecks.apply(sections.get(index).body(), settings));
    if (!settings.rule(MypyChecks.IGNORE_ERRORS).mayBeOn()) {
      Settings ignored = new Settings();
      ignored.rule(MypyChecks.IGNORE_ERRORS, Rule.flag(false, true));
      return ignored;
    }
    settings.option("files covers it", Json.of(isTarget(file)), Direction.STRICT_WHEN_TRUE);
    unknownExcludes.forEach(regex -> settings.allow("exclude", regex));
    return settings;
  }
}
