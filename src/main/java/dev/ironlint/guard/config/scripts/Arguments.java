package dev.ironlint.guard.config.scripts;

import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.model.SettingsComparison;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What the arguments of a checker demand, and which paths they name. */
final class Arguments {
  private static final String MAX_WARNINGS = "--max-warnings";
  private static final String CONFIG = "--config";
  private static final String IGNORE = "--ignore-pattern";
  private static final String TYPES = "--ext";
  private static final String BUILD = "--build";
  private static final String UNUSED = "--report-unused-disable-directives";
  private static final String UNUSED_SEVERITY = UNUSED + "-severity";
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "-c",
          CONFIG,
          "--config-path",
          CONFIG,
          "--config-file",
          CONFIG,
          "--project",
          CONFIG,
          "--exclude",
          IGNORE,
          "--extend-exclude",
          IGNORE,
          "--deny",
          "-D",
          "--warn",
          "-W",
          "--allow",
          "-A");

  /** With one of these, a checker gives no verdict. */
  private static final Set<String> IDLE_FLAGS =
      Set.of(
          "--help",
          "-h",
          "--version",
          "--print-config",
          "--showConfig",
          "--init",
          "--watch",
          "--listFilesOnly",
          "--env-info");

  /** The guard compares these anyway, and a checker finds them by itself. */
  private static final Pattern USUAL_FILES =
      Pattern.compile(
          "|tsconfig\\.json|(eslint|prettier|stylelint)\\.config\\.[cm]?[jt]s|\\.(eslint|oxlint|prettier|stylelint)rc(\\.\\w+)?|oxlint\\.config\\.m?ts|biome\\.jsonc?|pyproject\\.toml|\\.(git|eslint|prettier)ignore");

  private static final Pattern PART_OF_STRICT =
      Pattern.compile(
          "--(strict[A-Z].*|noImplicit(Any|This)|strict-equality|check-untyped-defs"
              + "|disallow-(untyped|incomplete)-.*|warn-(unused-ignores|redundant-casts|return-any))");

  final List<String> targets = new ArrayList<>();
  final List<Filter.Line> ignores = new ArrayList<>();

  /** The config that is named, from the package's directory, or "". */
  String config = "";

  private final Checker checker;
  private final String directory;
  private final Settings settings = new Settings();
  private final Set<String> flags = new HashSet<>();

  Arguments(Checker checker, String directory, List<String> words) {
    this.checker = checker;
    this.directory = directory;
    Deque<String> rest = new ArrayDeque<>(words);
    while (!rest.isEmpty()) {
      argument(rest.remove(), rest);
    }
  }

  boolean askForAVerdict() {
    return Collections.disjoint(flags, IDLE_FLAGS) && checker.givesVerdict(flags);
  }

  /** The types of file that "--ext" lists. */
  List<String> types() {
    return Values.strings(settings.value(TYPES));
  }

  List<Loss> lossesIn(Arguments now, boolean onlyOff) {
    List<Loss> losses = new SettingsComparison(settings, now.settings, onlyOff).losses();
    losses.removeIf(loss -> now.makesUpFor(loss.name()));
    return losses;
  }

  /** Whether it does without a flag at no cost. */
  private boolean makesUpFor(String flag) {
    return !flags.contains(flag)
        && switch (flag) {
          // A flat config has no need of the list of types.
          case TYPES -> true;
          case CONFIG -> flags.contains(BUILD);
          default -> settings.value("--strict").isTrue() && PART_OF_STRICT.matcher(flag).matches();
        };
  }

  private void argument(String word, Deque<String> rest) {
    if (word.startsWith("!")) {
      flag(IGNORE, word.substring(1));
    } else if (!word.startsWith("-")) {
      target(word);
    } else {
      String[] parts = word.split("=", 2);
      String spelt = checker.spelling(parts[0]);
      String name = SYNONYMS.getOrDefault(spelt, spelt);
      boolean valued =
          List.of(MAX_WARNINGS, CONFIG, IGNORE, UNUSED_SEVERITY).contains(name)
              || checker.takesValue(name);
      boolean follows = !rest.isEmpty() && (valued || rest.element().matches("true|false"));
      flag(name, parts.length > 1 ? parts[1] : follows ? rest.remove() : "true");
    }
  }

  private void target(String path) {
    targets.add(path.replaceFirst("(^|/)tsconfig[^/]*\\.json$", "$1."));
  }

  private void flag(String name, String value) {
    flags.add(name);
    switch (name) {
      case "--deny-warnings", "--error-on-warnings" -> flag(MAX_WARNINGS, "0");
      case MAX_WARNINGS ->
          settings.option(
              name,
              value.matches("[0-9]{1,9}") ? new Json.Num(value) : Values.NONE,
              Direction.LIMIT);
      case IGNORE -> Filter.Line.of(name, directory, value).expanded().forEach(ignores::add);
      case TYPES -> require(name, value.replace(".", ""));
      case UNUSED_SEVERITY -> flag(UNUSED, String.valueOf(value.matches("error|2")));
      case "--diagnostic-level" -> {
        if (value.equals("error")) {
          listed(name, value);
        }
      }
      // It takes the place of the config's own selection.
      case "--select" -> {
        settings.option("a selection on the command line", Json.of(true), Direction.LAX_WHEN_TRUE);
        require(name, value);
      }
      case CONFIG -> {
        config = ProjectPaths.join(directory, value);
        // Vite's tsconfig.json checks nothing but through its references.
        if (ProjectPaths.join("", value).equals("tsconfig.app.json")) {
          listed(BUILD, "true");
        } else if (checker.word().equals("tsc")
            && value.matches("(?!.*\\.json$).*|.*/tsconfig\\.json")) {
          target(value);
        } else if (!isUsual(value)) {
          settings.option(name, Json.of(ProjectPaths.join(directory, value)), Direction.FIXED);
        }
      }
      case "-D" -> List.of("-D", "-W").forEach(level -> require(level, value));
      case "--rule" -> {
        if (!Arrays.stream(value.split(",", -1))
            .allMatch(rule -> rule.matches(".*:[\\s\"']*(2|error)[\\s\"'}]*"))) {
          settings.allow(name, Json.of(value));
        }
      }
      default -> listed(name, value);
    }
  }

  /**
   * A flag may be given as false, which is lax in a strict one and in Biome's "--linter-enabled".
   */
  private void listed(String name, String value) {
    boolean set = value.equals("true") != name.endsWith("-enabled");
    boolean isSwitch = value.matches("true|false");
    if (checker.isStrict(name) && isSwitch) {
      settings.option(
          set ? name : name + " false",
          Json.of(true),
          set ? Direction.STRICT_WHEN_TRUE : Direction.LAX_WHEN_TRUE);
    } else if (checker.isStrict(name)) {
      require(name, value);
    } else if (checker.isLax(name) && isSwitch) {
      settings.option(name, Json.of(set), Direction.LAX_WHEN_TRUE);
    } else if (checker.isLax(name) && !isUsual(value)) {
      Arrays.stream(value.split(",", -1)).forEach(one -> settings.allow(name, Json.of(one)));
    }
  }

  private void require(String name, String value) {
    List<Json> values = new ArrayList<>(settings.value(name).items());
    Arrays.stream(value.split(",", -1)).map(Json::of).forEach(values::add);
    settings.option(name, new Json.Arr(values), Direction.REQUIRED);
  }

  private static boolean isUsual(String file) {
    return USUAL_FILES
        .matcher(ProjectPaths.join("", file).replaceFirst("^(\\.\\./)+", ""))
        .matches();
  }
}
