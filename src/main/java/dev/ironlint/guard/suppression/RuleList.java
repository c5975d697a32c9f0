package dev.ironlint.guard.suppression;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The ways in which directives say what they switch off. Each gives rule names as {@link Rules}
 * describes them, or none if the comment turns out to suppress nothing.
 */
enum RuleList {
  /** Names between commas or spaces. */
  NAMES,
  /** Such as F401 and SC2086. */
  CODES,
  /** As {@link #NAMES}, unless they are a sentence about the directive. */
  ESLINT_RULES,
  /** `eqeqeq: "off", curly: 2` */
  ESLINT_SETTINGS,
  /** `jQuery, cache:writable` */
  GLOBALS,
  /** `main, start` */
  EXPORTS,
  /** `ignore-errors, disable-error-code="a,b"` */
  MYPY_FLAGS,
  /** `basic, reportPrivateUsage=false` */
  PYRIGHT_SETTINGS,
  /** `deny(missing_docs, clippy::all`, which switches these on. */
  RUST_LEVEL;

  private static final Pattern SEPARATOR = Pattern.compile("[,\\s\"']++");
  private static final Pattern CODE =
      Pattern.compile("all|SC\\d++-SC\\d++|\\d++-\\d++|[A-Z]*+\\d++");
  private static final Pattern RULE_LIKE =
      Pattern.compile(
          "[-/]|\\b(?:eqeqeq|curly|camelcase|complexity|radix|strict|yoda|semi|quotes|indent)\\b");
  private static final Pattern SENTENCE =
      Pattern.compile("\\s(?:is|are|the|for|of|to|and|in|that|with|by|from)\\s");
  private static final Pattern STRICTER_MYPY =
      Pattern.compile(
          "(?:disallow|warn|strict|check|enable|extra|no-implicit|no-allow|no-ignore|local)\\b.*+");
  private static final Pattern LOOSER_PYRIGHT =
      Pattern.compile("basic|standard|\\w++=(?:false|none|information|warning)");

  List<String> read(String text) {
    return switch (this) {
      case NAMES -> orAll(words(text.replaceAll("\\b(?:rule|checkstyle):|\\|", " ")));
      case CODES -> orAll(CODE.matcher(text).results().map(code -> code(code.group())).toList());
      case ESLINT_RULES -> eslintRules(text);
      case ESLINT_SETTINGS -> each(text, RuleList::eslintSetting);
      case GLOBALS -> variables("no-undef", text);
      case EXPORTS -> variables("no-unused-vars", text);
      case MYPY_FLAGS -> each(text, RuleList::mypyFlag);
      case PYRIGHT_SETTINGS -> each(text, RuleList::pyrightSetting);
      case RUST_LEVEL -> rustLevel(text);
    };
  }

  private static List<String> rustLevel(String text) {
    List<String> lints = words(text.substring(text.indexOf('(') + 1).split(",reason=", 2)[0]);
    var rules = new ArrayList<>(lints);
    if (!text.startsWith("warn")) {
      lints.forEach(lint -> rules.add(Rules.part(lint, LintLevels.DENIED)));
    }
    return rules;
  }

  private static List<String> words(String text) {
    return SEPARATOR.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
  }

  private static List<String> orAll(List<String> names) {
    boolean all = names.isEmpty() || names.contains("all") || names.contains("warnings");
    return all ? List.of(Rules.ALL) : names;
  }

  /** ShellCheck takes its codes with or without their prefix. */
  private static String code(String code) {
    return Character.isDigit(code.charAt(0)) ? "SC" + code : code;
  }

  /** oxlint also parts names at spaces, so it honours a name with a sentence after it. */
  private static List<String> eslintRules(String text) {
    List<String> words = words(text);
    boolean plainList = words.size() <= text.chars().filter(c -> c == ',').count() + 1;
    return plainList ? orAll(words) : words.stream().filter(RULE_LIKE.asPredicate()).toList();
  }

  private static List<String> variables(String rule, String text) {
    if (SENTENCE.matcher(text).find()) {
      return List.of();
    }
    return words(text.replace(':', ' ')).stream()
        .filter(word -> !word.matches("readonly|readable|writable|writeable|true|false|off"))
        .map(name -> Rules.part(rule, name))
        .toList();
  }

  /** A plain "error" tightens. Options may loosen, which the comment alone does not tell. */
  private static List<String> eslintSetting(String setting) {
    String[] parts = setting.split(":", 2);
    if (parts.length < 2 || parts[1].matches("\\[?(?:error|2)]?")) {
      return List.of();
    }
    return List.of(
        parts[1].matches("\\[?(?:off|0)\\b.*") ? parts[0] : Rules.part(parts[0], parts[1]));
  }

  private static List<String> mypyFlag(String written) {
    String flag = written.replace('_', '-').toLowerCase(Locale.ROOT);
    if (flag.startsWith("disable-error-code=")) {
      return words(flag.substring(flag.indexOf('=') + 1));
    }
    if (STRICTER_MYPY.matcher(flag).matches() != flag.endsWith("=false")) {
      return List.of();
    }
    return List.of(flag.startsWith("ignore-errors") ? Rules.ALL : Rules.part(Rules.ALL, flag));
  }

  private static List<String> pyrightSetting(String setting) {
    if (!LOOSER_PYRIGHT.matcher(setting).matches()) {
      return List.of();
    }
    String[] parts = setting.split("=", 2);
    if (parts.length < 2) {
      return List.of(Rules.part(Rules.ALL, setting));
    }
    return List.of(parts[1].matches("false|none") ? parts[0] : Rules.part(parts[0], parts[1]));
  }

  /** Reads the settings between the outermost commas, each without its spaces and quotes. */
  private static List<String> each(String text, Function<String, List<String>> reader) {
    var rules = new ArrayList<String>();
    var setting = new StringBuilder();
    int depth = 0;
    boolean quoted = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\'') {
        quoted = !quoted;
      } else if (c == ',' && depth == 0 && !quoted) {
        rules.addAll(reader.apply(setting.toString()));
        setting.setLength(0);
      } else if (!Character.isWhitespace(c)) {
        depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
        setting.append(c);
      }
    }
    if (!setting.isEmpty()) {
      rules.addAll(reader.apply(setting.toString()));
    }
    return rules;
  }
}
