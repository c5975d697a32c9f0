package dev.ironlint.guard.suppression;

import dev.ironlint.text.Bytes;

/** Languages that share their linters. Every directive of a family holds one of its markers. */
enum Family {
  WEB("eslint", "oxlint", "-ignore", "@ts-", "global", "exported"),
  PYTHON("noqa", "ruff", "type:", "mypy:", "pyright:", "fmt:", "yapf:", "isort:", "no_type_check"),
  SHELL("shellcheck"),
  RUST("allow", "expect", "clippy", "rustfmt"),
  GO("nolint", "lint:");

  @SuppressWarnings("ImmutableEnumChecker") // Its table is filled once.
  private final Markers markers;

  Family(String... markers) {
    this.markers = new Markers(markers);
  }

  boolean mayHoldDirective(Bytes content) {
    return markers.occurIn(content);
  }
}
