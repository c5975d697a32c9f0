package dev.ironlint.guard.suppression;

import static dev.ironlint.guard.suppression.Directive.Effect.CLOSES_RANGE;
import static dev.ironlint.guard.suppression.Directive.Effect.FILE;
import static dev.ironlint.guard.suppression.Directive.Effect.HEADER;
import static dev.ironlint.guard.suppression.Directive.Effect.ITEM;
import static dev.ironlint.guard.suppression.Directive.Effect.OPENS_RANGE;
import static dev.ironlint.guard.suppression.Directive.Effect.OPTS_IN;
import static dev.ironlint.guard.suppression.Directive.Effect.PLACE;
import static dev.ironlint.guard.suppression.Directive.Effect.PLACE_OR_HEADER;
import static dev.ironlint.guard.suppression.RuleList.CODES;
import static dev.ironlint.guard.suppression.RuleList.ESLINT_RULES;
import static dev.ironlint.guard.suppression.RuleList.ESLINT_SETTINGS;
import static dev.ironlint.guard.suppression.RuleList.EXPORTS;
import static dev.ironlint.guard.suppression.RuleList.GLOBALS;
import static dev.ironlint.guard.suppression.RuleList.MYPY_FLAGS;
import static dev.ironlint.guard.suppression.RuleList.PYRIGHT_SETTINGS;
import static dev.ironlint.guard.suppression.SuppressedTool.BIOME;
import static dev.ironlint.guard.suppression.SuppressedTool.BIOME_FORMAT;
import static dev.ironlint.guard.suppression.SuppressedTool.DENO;
import static dev.ironlint.guard.suppression.SuppressedTool.DENO_FORMAT;
import static dev.ironlint.guard.suppression.SuppressedTool.ESLINT;
import static dev.ironlint.guard.suppression.SuppressedTool.GOLANGCI;
import static dev.ironlint.guard.suppression.SuppressedTool.ISORT;
import static dev.ironlint.guard.suppression.SuppressedTool.MYPY;
import static dev.ironlint.guard.suppression.SuppressedTool.PRETTIER;
import static dev.ironlint.guard.suppression.SuppressedTool.PYREFLY;
import static dev.ironlint.guard.suppression.SuppressedTool.PYRIGHT;
import static dev.ironlint.guard.suppression.SuppressedTool.RUFF;
import static dev.ironlint.guard.suppression.SuppressedTool.RUFF_FORMAT;
import static dev.ironlint.guard.suppression.SuppressedTool.RUSTC;
import static dev.ironlint.guard.suppression.SuppressedTool.RUSTFMT;
import static dev.ironlint.guard.suppression.SuppressedTool.SHELLCHECK;
import static dev.ironlint.guard.suppression.SuppressedTool.STATICCHECK;
import static dev.ironlint.guard.suppression.SuppressedTool.TY;
import static dev.ironlint.guard.suppression.SuppressedTool.TYPESCRIPT;
import static dev.ironlint.guard.suppression.SuppressedTool.VUE;

import java.util.List;

/**
 * Every known directive, one row each. A new row needs a marker in {@link Family}. Repeats are
 * possessive, which keeps the search linear and off the stack.
 */
final class Directives {
  private static final String ANY = "\\A(?://|/\\*|<!--)\\s*+";
  private static final String LINE = "\\A//\\s*+";
  private static final String BLOCK = "\\A/\\*\\s*+";
  private static final String DASHED = "(?!\\S)(?<rules>.*?)(?<reason>\\s-++(?!\\S).*+|\\z)";
  private static final String ES = ANY + "(?:es|ox)lint-";
  private static final String BIOME_IGNORE = "(?:\\A<!--|\\A/|\\n)[/*\\t ]*+biome-ignore";
  private static final String BIOME_LINT =
      " ++(?:format ++)?(?<rules>(?:lint|assist|syntax)\\b[^:\\n]*+)(?<reason>[^\\n]*+)";
  private static final String BIOME_LAYOUT = " ++format\\b[^:\\n]*+(?<reason>[^\\n]*+)";

  private static final List<Directive> WEB =
      List.of(
          new Directive(ESLINT, PLACE, ES + "disable-(?:next-)?line" + DASHED, ESLINT_RULES),
          new Directive(ESLINT, OPENS_RANGE, ES + "disable" + DASHED, ESLINT_RULES),
          new Directive(ESLINT, CLOSES_RANGE, ES + "enable" + DASHED, ESLINT_RULES),
          new Directive(ESLINT, FILE, BLOCK + "eslint" + DASHED, ESLINT_SETTINGS),
          new Directive(ESLINT, FILE, BLOCK + "globals?" + DASHED, GLOBALS),
          new Directive(ESLINT, FILE, BLOCK + "exported" + DASHED, EXPORTS),
          new Directive(BIOME, PLACE, BIOME_IGNORE + BIOME_LINT),
          new Directive(BIOME, FILE, BIOME_IGNORE + "-all" + BIOME_LINT),
          new Directive(BIOME, OPENS_RANGE, BIOME_IGNORE + "-start" + BIOME_LINT),
          new Directive(BIOME, CLOSES_RANGE, BIOME_IGNORE + "-end" + BIOME_LINT),
          new Directive(BIOME_FORMAT, PLACE, BIOME_IGNORE + BIOME_LAYOUT),
          new Directive(BIOME_FORMAT, FILE, BIOME_IGNORE + "-all" + BIOME_LAYOUT),
          new Directive(DENO, PLACE, LINE + "deno-lint-ignore" + DASHED),
          new Directive(DENO, HEADER, LINE + "deno-lint-ignore-file" + DASHED),
          new Directive(DENO_FORMAT, PLACE, ANY + "deno-fmt-ignore(?!\\S)"),
          new Directive(DENO_FORMAT, HEADER, ANY + "deno-fmt-ignore-file(?!\\S)"),
          new Directive(PRETTIER, PLACE, ANY + "prettier-ignore(?:\\s*+\\z|-attribute\\b.*+)"),
          new Directive(
              TYPESCRIPT, PLACE, "(?:\\A|\\n)[/*\\t ]*+@ts-(?:ignore|expect-error)(?=[^\\n]*+\\z)"),
          new Directive(VUE, PLACE, "\\A<!--\\s*+@vue-(?:ignore|expect-error|skip)(?![\\w-])"),
          new Directive(TYPESCRIPT, HEADER, "\\A///?\\s*+(?i:@ts-nocheck)(?![\\w-])"),
          new Directive(TYPESCRIPT, OPTS_IN, "\\A///?\\s*+(?i:@ts-check)(?![\\w-])"));

  private static final String NOQA =
      "(?i:noqa)(?:\\s*+:\\s*+(?<rules>(?:[A-Z]++\\d++[,\\s]*+)++)|(?![^\\s#])(?!\\s*+:))";
  private static final String RUFF_SAYS = "#\\s*+ruff\\s*+:\\s*+";
  private static final String LISTED = "\\s*+\\[(?<rules>[^\\[\\]#]*+)]";
  private static final String IGNORE = "ignore(?:" + LISTED + "|(?![\\w-]))";
  private static final String ISORT_SAYS = "#\\s*+(?:ruff:\\s*+)?isort:\\s*+";

  private static final List<Directive> PYTHON =
      List.of(
          new Directive(RUFF, PLACE, "#\\s*+" + NOQA, CODES),
          new Directive(RUFF, FILE, "#\\s*+(?:ruff|(?i:flake8))\\s*+[:=]\\s*+" + NOQA, CODES),
          new Directive(RUFF, PLACE, RUFF_SAYS + "ignore" + LISTED),
          new Directive(RUFF, FILE, RUFF_SAYS + "file-ignore" + LISTED),
          new Directive(RUFF, OPENS_RANGE, RUFF_SAYS + "disable" + LISTED),
          new Directive(RUFF, CLOSES_RANGE, RUFF_SAYS + "enable" + LISTED),
          new Directive(RUFF_FORMAT, PLACE, "#\\s*+fmt:\\s*+skip\\s*+(?=#|\\z)"),
          new Directive(RUFF_FORMAT, OPENS_RANGE, "\\A#\\s*+(?:fmt:\\s*+off|yapf:\\s*+disable)\\z"),
          new Directive(RUFF_FORMAT, CLOSES_RANGE, "\\A#\\s*+(?:fmt:\\s*+on|yapf:\\s*+enable)\\z"),
          new Directive(ISORT, PLACE, ISORT_SAYS + "skip\\b"),
          new Directive(ISORT, FILE, ISORT_SAYS + "skip_file\\b"),
          new Directive(ISORT, OPENS_RANGE, ISORT_SAYS + "off\\z"),
          new Directive(ISORT, CLOSES_RANGE, ISORT_SAYS + "on\\z"),
          new Directive(MYPY, PLACE_OR_HEADER, "#\\s*+type:\\s*+" + IGNORE),
          new Directive(MYPY, FILE, "\\A# mypy: (?<rules>.*+)", MYPY_FLAGS),
          new Directive(MYPY, PLACE, "\\A@.*+"),
          new Directive(TY, PLACE_OR_HEADER, "#\\s*+ty:\\s*+" + IGNORE),
          new Directive(PYREFLY, PLACE, "#\\s*+pyrefly:\\s*+" + IGNORE),
          new Directive(PYREFLY, FILE, "\\A#\\s*+pyrefly:\\s*+ignore-errors(?:" + LISTED + ")?"),
          new Directive(PYRIGHT, PLACE, "#\\s*+pyright:\\s*+" + IGNORE),
          new Directive(PYRIGHT, FILE, "\\A#\\s*+pyright:(?<rules>[^#]*+)", PYRIGHT_SETTINGS),
          new Directive(PYRIGHT, OPTS_IN, "\\A#\\s*+pyright:[^#]*?\\bstrict\\b"));

  private static final String DISABLE = "disable=(?<rules>\"[^\"]*+\"|'[^']*+'|[\\w,-]++)";

  private static final List<Directive> SHELL =
      List.of(
          new Directive(
              SHELLCHECK,
              PLACE_OR_HEADER,
              "(?:\\A#\\s*+shellcheck|\\G(?!\\A))\\s++(?:(?!disable)[\\w-]++=\\S++\\s++)*+"
                  + DISABLE
                  + "(?:\\s++(?!disable)[\\w-]++=\\S++)*+",
              CODES));

  /** The start of an attribute, or of one of those that a `cfg_attr` applies. */
  private static final String APPLIED = "(?:\\A#!?\\[|(?:\\A#!?\\[cfg_attr\\(|\\G(?!\\A)).*?,)";

  private static final List<Directive> RUST =
      List.of(
          new Directive(
              RUSTC,
              ITEM,
              APPLIED + "(?:allow|expect)\\((?<rules>[^()]*?)(?<reason>,reason=[^()]*+|\\))"),
          new Directive(
              RUSTC,
              ITEM,
              "\\A#!?\\[cfg\\(.*?not\\((?:any\\([^()]*?)?(?:feature= cargo )?clippy\\b"),
          new Directive(
              RUSTC,
              OPTS_IN,
              "(?:\\A#!\\[|(?:\\A#!\\[cfg_attr\\(|\\G(?!\\A)).*?,)"
                  + "(?<rules>(?:warn|deny|forbid)\\([^()]*+)",
              RuleList.RUST_LEVEL),
          new Directive(RUSTFMT, ITEM, APPLIED + "rustfmt(?:::|_)skip.*+"));

  private static final List<Directive> GO =
      List.of(
          new Directive(
              GOLANGCI,
              PLACE_OR_HEADER,
              "\\A/[/ ]++nolint(?::\\s*+(?<rules>[\\w-]++(?:\\s*+,\\s*+[\\w-]++)*+)|(?!\\S))"),
          new Directive(STATICCHECK, PLACE, "\\A//lint:ignore (?<rules>\\S++)"),
          new Directive(STATICCHECK, FILE, "\\A//lint:file-ignore (?<rules>\\S++)"));

  private Directives() {}

  static List<Directive> of(Family family) {
    return switch (family) {
      case WEB -> WEB;
      case PYTHON -> PYTHON;
      case SHELL -> SHELL;
      case RUST -> RUST;
      case GO -> GO;
      case OTHER -> List.of();
    };
  }
}
