package dev.ironlint.guard.suppression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.FileChange;
import dev.ironlint.policy.Guards.Suppressions;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The real tools confirm that what is refused does suppress, and that what is suggested works. */
@Tag("real")
class RealSuppressionsTest extends InSandbox {
  private static final String BIN = "node_modules/.bin/";

  static Stream<Case> cases() {
    return Stream.of(
        new Case(
            BIN + "oxlint -D no-debugger",
            "js",
            "no-debugger",
            "@\ndebugger;\n",
            "// oxlint-disable",
            "/* eslint-disable */",
            "// oxlint-disable-next-line no-debugger",
            "// eslint-disable-next-line no-debugger as it suits"),
        new Case(
            BIN + "eslint --no-config-lookup --rule no-undef:2",
            "js",
            "no-undef",
            "@\njQuery();\n",
            "/* eslint-disable */",
            "/* eslint no-undef: 0 */",
            "/* global jQuery */",
            "// eslint-disable-next-line"),
        new Case(
            BIN + "biome lint",
            "js",
            "lint/suspicious/noDebugger",
            "@\ndebugger;\n",
            "// biome-ignore lint: paused",
            "// biome-ignore-all lint/suspicious/noDebugger: paused",
            "/**\n * biome-ignore lint/suspicious: paused\n */"),
        new Case(
            BIN + "biome format",
            "js",
            "",
            "@\na  =  1;\n",
            "// biome-ignore format: x",
            "// biome-ignore-all format: aligned"),
        new Case(
            BIN + "prettier --check",
            "js",
            "",
            "@\na  =  1;\n",
            "// prettier-ignore",
            "/* prettier-ignore */"),
        new Case(
            BIN + "prettier --check", "css", "", "@\na  {  top:0  }\n", "/* prettier-ignore */"),
        new Case(
            BIN + "tsc --noEmit --types ''",
            "ts",
            "",
            "@\nlet a: number = '';\n",
            "// @TS-NOCHECK",
            "/** @ts-ignore */",
            "/// @ts-expect-error"),
        new Case(
            "$DENO lint",
            "ts",
            "no-debugger",
            "@\ndebugger;\n",
            "// deno-lint-ignore-file",
            "// deno-lint-ignore no-debugger"),
        new Case(
            "$DENO fmt --check",
            "ts",
            "",
            "@\na  =  1;\n",
            "// deno-fmt-ignore-file",
            "// deno-fmt-ignore"),
        new Case(
            "ruff check --select F401",
            "py",
            "F401",
            "^\nimport os  @\n",
            "# NOQA",
            "#noqa:F401",
            "# see # noqa",
            "# ruff: ignore[F401]",
            "^# flake8: noqa",
            "^# ruff: noqa: F401",
            "^# ruff: disable[F401]",
            "^# ruff: file-ignore[F401]"),
        new Case(
            "ruff format --diff",
            "py",
            "",
            "a = 0\n^\nb=1  @\n",
            "# fmt: skip",
            "^# fmt: off",
            "^# yapf: disable"),
        new Case(
            "ruff check --select I",
            "py",
            "",
            "^\nimport sys  @\nimport os\n",
            "# isort: skip",
            "^# isort: skip_file",
            "^# ruff: isort: off"),
        new Case(
            "mypy",
            "py",
            "assignment",
            "^\na: int = ''  @\n",
            "#type:ignore",
            "^# type: ignore",
            "^# mypy: ignore-errors",
            "^# mypy: disable-error-code=\"assignment\""),
        new Case(
            "shellcheck",
            "sh",
            "SC2086",
            "#!/bin/sh\n^\ntrue\n@\necho $1\n",
            "# shellcheck disable=all",
            "#shellcheck source=a disable=2086",
            "^# shellcheck disable=SC2086 # split on purpose"),
        new Case(
            "rustfmt --check",
            "rs",
            "",
            "@\nfn  f( ) {}\n",
            "#[rustfmt::skip]",
            "#[cfg_attr(rustfmt, rustfmt_skip)]"),
        new Case(
            "clippy-driver --crate-type lib --emit metadata -D warnings",
            "rs",
            "clippy::needless_return",
            "@\npub fn f() -> u8 { return 1; }\n",
            "#![allow(clippy::all)]",
            "#[expect(clippy::needless_return)]",
            "#[cfg(not(clippy))]",
            "#[cfg_attr(all(), inline, allow(clippy::style))]"));
  }

  /** A spelling goes where the code has `@`, or where it has `^` if it starts with that. */
  record Case(String command, String ending, String rule, String code, List<String> spellings) {
    Case(String command, String ending, String rule, String code, String... spellings) {
      this(command, ending, rule, code, List.of(spellings));
    }

    String with(String spelling) {
      boolean top = spelling.startsWith("^");
      return code.replace("^\n", top ? spelling.substring(1) + "\n" : "")
          .replace(top ? "  @" : "@", top ? "" : spelling)
          .replace("\n@\n", "\n");
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void refusedSpellingsSuppressAndSuggestedOnesPassBoth(Case tool) {
    RealTools.equip(box);
    assertThat(lint(tool, tool.with("").stripLeading()).status()).isNotZero();
    var suggestions = new LinkedHashSet<String>();
    for (String spelling : tool.spellings()) {
      SuppressionGuard.Review review = review(tool, spelling);
      boolean layout = spelling.matches(".*(fmt|format|prettier|isort).*");
      assertThat(review.objections().size() + (layout ? review.accepted().size() : 0))
          .as(spelling)
          .isEqualTo(1);
      assertClean(tool, spelling);
      review.objections().forEach(each -> suggestions.add(suggestion(each.message(), tool.rule())));
    }
    for (String suggestion : suggestions) {
      assertThat(review(tool, suggestion).accepted()).as(suggestion).hasSize(1);
      assertClean(tool, suggestion);
    }
  }

  private static String suggestion(String message, String rule) {
    return message
        .substring(message.indexOf('\n') + 1)
        .stripIndent()
        .replaceAll("(lint/<group>/)?<rule>", rule)
        .replace("<reason>", "the vendor's loader depends on it");
  }

  private static SuppressionGuard.Review review(Case tool, String spelling) {
    var change =
        new FileChange(Path.of("/a." + tool.ending()), Bytes.EMPTY, Bytes.of(tool.with(spelling)));
    return SuppressionGuard.review(List.of(change), Suppressions.EXPLAINED);
  }

  private void assertClean(Case tool, String spelling) {
    Result result = lint(tool, tool.with(spelling));
    assertThat(result.status()).as("%s%n%s", spelling, result.all()).isZero();
  }

  private Result lint(Case tool, String code) {
    String name = "a." + tool.ending();
    box.write(name, code);
    // The npm wrapper of Deno would write into the shared tools.
    String deno =
        "DENO=$(echo node_modules/@deno/*/deno | cut -d' ' -f1); export DENO_NO_UPDATE_CHECK=1; ";
    return box.exec(Bytes.EMPTY, List.of("bash", "-c", deno + tool.command() + " " + name));
  }
}
