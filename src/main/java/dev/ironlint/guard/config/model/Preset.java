package dev.ironlint.guard.config.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Settings that a config takes from somewhere that cannot be read.
 *
 * @param mayEnable the rules that it could turn on; it could turn any rule off
 */
public record Preset(String term, Predicate<String> mayEnable) {
  /** In the term of a preset whose rules a later key has replaced. */
  private static final String WITHOUT_RULES = " without its rules";

  private static final String TYPESCRIPT = "import(\"typescript-eslint\").configs.";
  private static final Pattern PACKAGE = Pattern.compile("import\\(\"([^\"]*)\"\\)[\\w./ -]*");

  /** The core rules that typescript-eslint's presets turn on. */
  private static final Set<String> TYPESCRIPT_CORE =
      Set.of("no-var", "prefer-const", "prefer-rest-params", "prefer-spread");

  /** Each of typescript-eslint's presets, and those that contain it. */
  private static final Map<String, Set<String>> CONTAINED_IN =
      Map.of(
          "recommended", Set.of("recommendedTypeChecked", "strict", "strictTypeChecked"),
          "recommendedTypeChecked", Set.of("strictTypeChecked"),
          "strict", Set.of("strictTypeChecked"),
          "stylistic", Set.of("stylisticTypeChecked"));

  /** A plugin's own preset is taken to turn on only that plugin's rules. */
  public static Preset of(String term) {
    // The same rules, under an entry point that only adds a name.
    if (term.equals("import(\"eslint-config-prettier/flat\")")) {
      return of(term.replace("/flat", ""));
    }
    if (term.contains(WITHOUT_RULES) && term.contains("eslint-plugin")) {
      return code(term);
    }
    Matcher imported = PACKAGE.matcher(term);
    String source = imported.matches() ? imported.group(1) : "";
    if (source.contains("typescript-eslint")) {
      return new Preset(
          term, rule -> rule.startsWith("@typescript-eslint/") || TYPESCRIPT_CORE.contains(rule));
    }
    if (source.contains("eslint-plugin")) {
      return new Preset(
          term,
          rule -> rule.contains("/") && source.contains(rule.substring(0, rule.indexOf('/'))));
    }
    return new Preset(term, _ -> !source.startsWith("eslint-config-prettier"));
  }

  /** Code that may alter the config, as opposed to settings in it. */
  public static Preset code(String term) {
    return new Preset(term, _ -> false);
  }

  /**
   * The sets of rules that this adds to an earlier preset, if it is known to weaken none of its
   * rules. That holds for typescript-eslint's stylistic presets after its others. The sets bear the
   * plugin's prefix, so that another of its presets may turn them on.
   */
  List<String> additionsTo(Preset earlier) {
    boolean follows =
        Stream.of("recommended", "strict")
            .anyMatch(name -> earlier.term.matches(Pattern.quote(TYPESCRIPT + name) + "\\w*"));
    List<String> sets = List.of("stylistic", "stylisticTypeChecked");
    int position = sets.stream().map(TYPESCRIPT::concat).toList().indexOf(term);
    return sets.subList(0, follows ? position + 1 : 0).stream()
        .map(set -> "@typescript-eslint/* of " + set)
        .toList();
  }

  boolean isKeptBy(Preset other) {
    return term.equals(other.term)
        || (term.startsWith(TYPESCRIPT)
            && CONTAINED_IN.getOrDefault(term.substring(TYPESCRIPT.length()), Set.of()).stream()
                .anyMatch(stricter -> other.term.equals(TYPESCRIPT + stricter)));
  }
}
