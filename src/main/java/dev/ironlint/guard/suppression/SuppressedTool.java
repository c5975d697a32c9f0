package dev.ironlint.guard.suppression;

import java.util.List;

/** Whose findings a directive hides. Spellings of one tool can replace each other. */
enum SuppressedTool {
  ESLINT(Traits.NAMES_RULES, "// eslint-disable-next-line RULES -- <reason>"),
  BIOME(Traits.NAMES_RULES, "// biome-ignore RULES: <reason>"),
  BIOME_FORMAT(Traits.NO_RULES, "// biome-ignore format: <reason>"),
  DENO(Traits.NAMES_RULES, "// deno-lint-ignore RULES -- <reason>"),
  DENO_FORMAT(Traits.NO_RULES, "// <reason>\n// deno-fmt-ignore"),
  PRETTIER(Traits.NO_RULES, "// <reason>\n// prettier-ignore"),
  TYPESCRIPT(Traits.NO_RULES, "// @ts-expect-error <reason>"),
  RUFF(Traits.NAMES_RULES, "# noqa: RULES  # <reason>"),
  RUFF_FORMAT(Traits.NO_RULES, "# fmt: skip  # <reason>"),
  ISORT(Traits.NO_RULES, "# isort: skip  # <reason>"),
  MYPY(Traits.NAMES_RULES, "# type: ignore[RULES]  # <reason>"),
  PYRIGHT(Traits.NAMES_RULES, "# pyright: ignore[RULES]  # <reason>"),
  SHELLCHECK(Traits.NAMES_RULES, "# shellcheck disable=RULES # <reason>"),
  RUSTC(Traits.NAMES_RULES, "#[allow(RULES, reason = \"<reason>\")]"),
  RUSTFMT(Traits.NO_RULES, "#[rustfmt::skip] // <reason>"),
  GOLANGCI(Traits.NAMES_RULES, "//nolint:RULES // <reason>"),
  STATICCHECK(Traits.NAMES_RULES, "//lint:ignore RULES <reason>");

  private enum Traits {
    NAMES_RULES,
    NO_RULES
  }

  private final Traits traits;
  private final String form;

  SuppressedTool(Traits traits, String form) {
    this.traits = traits;
    this.form = form;
  }

  boolean namesRules() {
    return traits == Traits.NAMES_RULES;
  }

  /** Whether its users explain on the line above, as the directive has little or no room. */
  boolean takesReasonAbove() {
    return switch (this) {
      case PRETTIER, DENO_FORMAT, RUFF_FORMAT, ISORT, RUSTFMT, SHELLCHECK -> true;
      default -> false;
    };
  }

  /** The narrow, explained spelling, for these rules or with a blank for one. */
  String form(List<String> rules) {
    String blank = this == BIOME ? "lint/<group>/<rule>" : "<rule>";
    String separator =
        switch (this) {
          case BIOME, DENO -> " ";
          case SHELLCHECK, GOLANGCI, STATICCHECK -> ",";
          default -> ", ";
        };
    return form.replace("RULES", rules.isEmpty() ? blank : String.join(separator, rules));
  }

  /** Where that spelling goes. */
  String position() {
    return switch (this) {
      case RUFF, RUFF_FORMAT, ISORT, MYPY, PYRIGHT, GOLANGCI -> "at the end of the one line";
      case RUSTC, RUSTFMT -> "above the one item or statement";
      case SHELLCHECK -> "above the one command (before a script's first, put a `true` line above)";
      default -> "above the one line";
    };
  }
}
