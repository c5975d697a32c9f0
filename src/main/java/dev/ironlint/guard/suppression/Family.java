package dev.ironlint.guard.suppression;

import dev.ironlint.text.Bytes;

/**
 * Languages that share their linters. Every directive of a family holds one of its markers. The
 * longer the shortest is, the quicker the search.
 */
enum Family {
  WEB(
      "/*-\n",
      "eslint oxlint- biome-ignore deno-lint deno-fmt prettier-ignore global exported"
          + " @ts-ignore @ts-expect-error @ts-nocheck @ts-check @vue-"),
  PYTHON(
      "#@.", "noqa ruff flake8 type: mypy: pyright: fmt: yapf: isort: no_type_check ty: pyrefly:"),
  SHELL("#", "shellcheck"),
  RUST("[(,/=\"\n", "allow expect clippy cargo rustfmt warn deny forbid"),
  GO("/", "nolint lint:"),
  /** Languages whose directives all come from specs. */
  OTHER("", "\0");

  @SuppressWarnings("ImmutableEnumChecker") // Its table is filled once.
  private final Markers markers;

  Family(String leads, String words) {
    this.markers = new Markers(leads, words);
  }

  boolean mayHoldDirective(Bytes content) {
    return markers.occurIn(content);
  }
}
