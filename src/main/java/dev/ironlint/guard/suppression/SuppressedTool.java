package dev.ironlint.guard.suppression;

import dev.ironlint.linter.spec.SuppressionSyntax;
import java.util.List;

/** Whose findings a directive hides. Spellings of one tool can replace each other. */
final class SuppressedTool {
  private static final String ABOVE = "above the one line";
  private static final String AT_END = "at the end of the one line";
  private static final String ABOVE_ITEM = "above the one item or statement";
  private static final String ABOVE_COMMAND =
      "above the one command (before a script's first, put a `true` line above)";

  static final SuppressedTool ESLINT =
      new SuppressedTool(
          Concern.LINT, "// eslint-disable-next-line RULES -- <reason>", ", ", ABOVE);
  static final SuppressedTool BIOME =
      new SuppressedTool(Concern.LINT, "// biome-ignore RULES: <reason>", " ", ABOVE);
  static final SuppressedTool BIOME_FORMAT =
      new SuppressedTool(Concern.LAYOUT, "// biome-ignore format: <reason>", ", ", ABOVE);
  static final SuppressedTool DENO =
      new SuppressedTool(Concern.LINT, "// deno-lint-ignore RULES -- <reason>", " ", ABOVE);
  static final SuppressedTool DENO_FORMAT =
      new SuppressedTool(Concern.LAYOUT, "// <reason>\n// deno-fmt-ignore", ", ", ABOVE);
  static final SuppressedTool PRETTIER =
      new SuppressedTool(Concern.LAYOUT, "// <reason>\n// prettier-ignore", ", ", ABOVE);
  static final SuppressedTool TYPESCRIPT =
      new SuppressedTool(Concern.TYPES, "// @ts-expect-error <reason>", ", ", ABOVE);
  static final SuppressedTool VUE =
      new SuppressedTool(Concern.TYPES, "// <reason>\n// @vue-expect-error", ", ", ABOVE);
  static final SuppressedTool RUFF =
      new SuppressedTool(Concern.LINT, "# noqa: RULES  # <reason>", ", ", AT_END);
  static final SuppressedTool RUFF_FORMAT =
      new SuppressedTool(Concern.LAYOUT, "# fmt: skip  # <reason>", ", ", AT_END);
  static final SuppressedTool ISORT =
      new SuppressedTool(Concern.LAYOUT, "# isort: skip  # <reason>", ", ", AT_END);
  static final SuppressedTool MYPY =
      new SuppressedTool(Concern.TYPES, "# type: ignore[RULES]  # <reason>", ", ", AT_END);
  static final SuppressedTool PYRIGHT =
      new SuppressedTool(Concern.TYPES, "# pyright: ignore[RULES]  # <reason>", ", ", AT_END);
  static final SuppressedTool TY =
      new SuppressedTool(Concern.TYPES, "# ty: ignore[RULES]  # <reason>", ", ", AT_END);
  static final SuppressedTool PYREFLY =
      new SuppressedTool(Concern.TYPES, "# pyrefly: ignore[RULES]  # <reason>", ", ", AT_END);
  static final SuppressedTool SHELLCHECK =
      new SuppressedTool(Concern.LINT, "# shellcheck disable=RULES # <reason>", ",", ABOVE_COMMAND);
  static final SuppressedTool RUSTC =
      new SuppressedTool(Concern.LINT, "#[allow(RULES, reason = \"<reason>\")]", ", ", ABOVE_ITEM);
  static final SuppressedTool RUSTFMT =
      new SuppressedTool(Concern.LAYOUT, "#[rustfmt::skip] // <reason>", ", ", ABOVE_ITEM);
  static final SuppressedTool GOLANGCI =
      new SuppressedTool(Concern.LINT, "//nolint:RULES // <reason>", ",", AT_END);
  static final SuppressedTool STATICCHECK =
      new SuppressedTool(Concern.LINT, "//lint:ignore RULES <reason>", ",", ABOVE);

  enum Concern {
    LINT,
    TYPES,
    LAYOUT
  }

  private final Concern concern;
  private final String form;
  private final String separator;
  private final String position;

  private SuppressedTool(Concern concern, String form, String separator, String position) {
    this.concern = concern;
    this.form = form;
    this.separator = separator;
    this.position = position;
  }

  /** A spelling without a place for the reason gets it on the line above. */
  static SuppressedTool of(SuppressionSyntax syntax, boolean formatter) {
    String form = syntax.form();
    String reason =
        form.startsWith("<!--")
            ? "<!-- <reason> -->"
            : form.startsWith("#") ? "# <reason>" : "// <reason>";
    return new SuppressedTool(
        formatter ? Concern.LAYOUT : Concern.LINT,
        form.contains("<reason>") ? form : reason + "\n" + form,
        syntax.separator(),
        syntax.above() ? ABOVE : AT_END);
  }

  Concern concern() {
    return concern;
  }

  boolean namesRules() {
    return form.contains("RULES");
  }

  /** The narrow, explained spelling, for these rules or with a blank for one. */
  String form(List<String> rules) {
    String blank = this == BIOME ? "lint/<group>/<rule>" : "<rule>";
    return form.replace("RULES", rules.isEmpty() ? blank : String.join(separator, rules));
  }

  /** Where that spelling goes. */
  String position() {
    return position;
  }
}
