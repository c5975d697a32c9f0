package dev.ironlint.guard.suppression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Suppressions that a maintainer would write, through the hook. */
class HonestSuppressionsTest extends InSandbox {
  private static final String GENERATED =
      "/* eslint-disable */\n// @generated\nexport const a = 1;\n";

  private Claude agent(String level) {
    box.policy("checks: {}\nguards: {suppressions: " + level + "}");
    box.commit();
    return new Claude(box);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      named     | a.js              | a();¶// eslint-disable-next-line no-control-regex¶b();
      named     | a.py              | till.drawer = None  # type: ignore[assignment]
      named     | a.rs              | #[allow(non_snake_case)]¶fn A() {}
      named     | a.go              | package a¶func f() { door.Close() } //nolint:errcheck
      named     | A.java            | class A { @SuppressWarnings("unchecked") void a() {} }
      explained | a.py              | a = 1¶# The vendor stubs lack this method.¶till.kick()  # type: ignore[attr-defined]
      explained | a.rs              | #[allow(dead_code)] // only the firmware build calls it¶fn a() {}
      explained | A.java            | class A {¶@SuppressWarnings("unchecked") // the map is ours¶void a() {} }
      explained | a.py              | a = 1  # pylint: disable=invalid-name  # as in the paper
      explained | price.test.ts     | // @ts-expect-error¶expect(() => price("ten")).toThrow()
      explained | tests/test_a.py   | price("ten")  # type: ignore
      explained | a/_tests/types.py | price("ten")  # type: ignore
      explained | bin/seed.ts       | /* eslint-disable no-console -- this script talks to the terminal */¶a();
      explained | a.py              | a = 1¶# fmt: off¶m = [1, 0,¶     0, 1]¶# fmt: on¶b = 2
      explained | a.js              | a();¶// prettier-ignore¶m = [1,  0];
      """)
  void passesAndIsListed(String level, String file, String content) {
    Claude claude = agent(level);

    assertThat(claude.write(file, content.replace('¶', '\n') + "\n").refused()).isFalse();
    assertThat(Claude.forPerson(claude.stop())).contains("new suppressions", file);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      named     | src/a.py        | a = b  # type: ignore
      named     | src/a.py        | a = b  # noqa E721
      named     | src/a.ts        | // @ts-ignore¶a();
      named     | src/a.ts        | // @ts-expect-error¶a();
      named     | src/a.ts        | /* eslint-disable */¶a();
      named     | src/a.ts        | /* eslint-disable no-console */¶a();
      named     | src/a.ts        | // Copyright the authors¶/* eslint-disable no-console */¶a();
      named     | src/old.ts      | /* eslint-disable no-console -- this script talks to the terminal */¶a();
      named     | src/a.test.ts   | // @ts-nocheck¶a();
      named     | src/A.java      | @SuppressWarnings("all") class A {}
      named     | src/a.py        | # pylint: skip-file¶a = 1
      named     | src/a.css       | /* stylelint-disable */¶a {}
      named     | src/a.yml       | # yamllint disable-file¶a: 1
      named     | src/a.md        | <!-- markdownlint-disable -->¶# A
      explained | src/A.java      | class A { @SuppressWarnings({"unchecked", "rawtypes"}) void a() {} }
      explained | tests/test_a.py | import os  # noqa
      refuse    | tests/test_a.py | price("ten")  # type: ignore
      """)
  void staysRefusedUnderItsWholeName(String level, String file, String content) {
    box.write("src/old.ts", "a();\n");

    Result answer = agent(level).propose(file, content.replace('¶', '\n') + "\n");

    assertThat(answer.status()).isEqualTo(2);
    assertThat(answer.err()).contains("[suppressions]", file + ":");
  }

  @Test
  void aLintThatLeavesARustFileIsOwedUntilTheManifestHasIt() {
    String manifest = "[package]\nname = \"a\"\n";
    box.write("Cargo.toml", manifest);
    box.write("src/lib.rs", "#![deny(clippy::unwrap_used)]\npub fn a() {}\n");
    Claude claude = agent("explained");

    assertThat(claude.write("src/lib.rs", "pub fn a() {}\n").refused()).isFalse();
    assertThat(claude.stop().out()).contains("no longer holds for clippy::unwrap_used");

    claude.write("Cargo.toml", manifest + "[lints.clippy]\nunwrap_used = \"deny\"\n");
    assertThat(claude.stop()).isEqualTo(Claude.SILENCE);
  }

  @ParameterizedTest
  @CsvSource({
    "'#![deny(unsafe_code)] mod map;', false",
    "'#![warn(unsafe_code)] mod map;', true",
    "'#![deny(unsafe_code)] #[allow(unsafe_code)] mod map;', true",
    "'mod map;', true"
  })
  void aModuleMayLeaveALintToItsCrate(String root, boolean held) {
    box.write("src/lib.rs", root.replace("] ", "]\n"));
    box.write("src/map.rs", "#![deny(unsafe_code)]\npub fn a() {}\n");
    Claude claude = agent("explained");

    claude.write("src/map.rs", "pub fn a() {}\n");

    assertThat(claude.stop().out().contains("no longer holds")).isEqualTo(held);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      src/lib.rs   | warn(missing_docs)           | RUSTFLAGS=-Dwarnings cargo build              | false
      src/lib.rs   | warn(missing_docs)           | cargo clippy -- -D warnings                   | false
      tests/a.rs   | warn(missing_docs)           | cargo clippy --all-targets -- -D warnings     | false
      a/src/lib.rs | warn(missing_docs)           | cargo clippy --workspace -- -D warnings       | false
      src/lib.rs   | warn(missing_docs)           | cargo clippy                                  | true
      src/lib.rs   | warn(missing_docs)           | cargo clippy -- -D warnings & wait            | true
      src/lib.rs   | warn(missing_docs)           | RUSTDOCFLAGS=-Dwarnings cargo test            | true
      src/lib.rs   | warn(missing_docs)           | RUSTFLAGS=-Dwarnings cargo test; cargo clippy | true
      tests/a.rs   | warn(missing_docs)           | cargo clippy -- -D warnings                   | true
      a/src/lib.rs | warn(missing_docs)           | cargo clippy -- -D warnings                   | true
      tests/a.rs   | warn(missing_docs)           | RUSTFLAGS=-Dwarnings cargo test               | false
      tests/a.rs   | warn(missing_docs)           | RUSTFLAGS=-Dwarnings cargo test --lib         | true
      src/lib.rs   | warn(dead_code)              | cargo clippy -- -D warnings                   | true
      src/lib.rs   | warn(warnings, missing_docs) | cargo clippy -- -D warnings                   | true
      """)
  void aDeniedLintMayWarnWhereCiFailsOnTheWarning(
      String file, String level, String command, boolean held) {
    box.write("Cargo.toml", "[package]\nname = \"shop\"\n");
    box.write("a/Cargo.toml", "[package]\nname = \"a\"\n");
    box.write(
        ".github/workflows/ci.yml", "on: push\njobs:\n  a:\n    steps:\n    - run: " + command);
    box.write(file, "#![deny(warnings, missing_docs)]\npub fn a() {}\n");
    Claude claude = agent("explained");

    claude.write(file, "#![" + level + "]\npub fn a() {}\n");

    assertThat(claude.stop().out().contains("no longer holds")).isEqualTo(held);
  }

  @Test
  void aLintOfTheWholeCrateIsAllowedAtItsTop() {
    String code = "#![feature(specialization)]\npub fn a() {}\n";
    box.write("src/lib.rs", code);
    Claude claude = agent("explained");

    assertThat(claude.propose("src/lib.rs", "#![allow(incomplete_features)]\n" + code).err())
        .contains("#![allow(incomplete_features, reason = ")
        .doesNotContain("covers the file");
    String explained = "#![allow(incomplete_features, reason = \"opt-in on nightly\")]\n" + code;
    assertThat(claude.propose("src/lib.rs", explained.replace("s, r", "s, dead_code, r")).err())
        .contains("covers the file");
    assertThat(claude.write("src/lib.rs", explained).refused()).isFalse();
  }

  @Test
  void theSpellingThatIsOfferedForJavaStillSilencesTheCompiler() {
    Result answer =
        agent("explained")
            .propose(
                "A.java", "class A { @SuppressWarnings({\"unchecked\", \"rawtypes\"}) int a; }");

    assertThat(answer.err())
        .contains("@SuppressWarnings({\"unchecked\", \"rawtypes\"}) // <reason>");
  }

  @Test
  void aDirectiveInAStringOrAnExampleIsNone() {
    Claude claude = agent("refuse");

    assertThat(
            claude
                .write("A.java", "class A { String a = \"@SuppressWarnings(\\\"all\\\")\"; }")
                .silent())
        .isTrue();
    assertThat(claude.write("B.java", "@SuppressWarnings({\"\"}) class B {}").silent()).isTrue();
    assertThat(claude.write("a.md", "Write `<!-- markdownlint-disable -->` there.\n").silent())
        .isTrue();
  }

  @Test
  void aFileWideDirectiveMayFollowARenameThatIsMadeInTwoSteps() {
    String top = "/* eslint-disable */\nexport const rates = loadRates();\n";
    String content = top + "export const total = sumOf(rates);\n";
    box.write("oldRates.js", content);
    box.write("cart.js", "export const rates = loadRates();\n");
    Claude claude = agent("named");

    assertThat(claude.write("cart.js", content).refused()).isTrue();
    assertThat(claude.write("tax.js", top + "export const tax = taxOf(rates);\n").refused())
        .isTrue();
    assertThat(claude.write("rates.js", content).refused()).isFalse();
    assertThat(claude.stop().all()).contains("is a copy of one in oldRates.js");
    claude.bash("rm oldRates.js");
    assertThat(claude.stop()).isEqualTo(Claude.SILENCE);
  }

  @Test
  void codeThatIsPastedBeforeItIsCutIsOwed() {
    String function = "def rate(x):\n    y = x.rate  # type: ignore\n";
    box.write("shop.py", "a = 1\n" + function);
    Claude claude = agent("explained");

    assertThat(claude.write("tax.py", function).refused()).isFalse();
    assertThat(claude.stop().all()).contains("is a copy of one in shop.py");
    claude.write("shop.py", "a = 1\n");
    assertThat(claude.stop()).isEqualTo(Claude.SILENCE);
  }

  @Test
  void oldCodeUnderANewNameIsNoNewFile() {
    String code = "console.log('the first line');\nconsole.log('the second line');\n";
    box.write("old.ts", code);
    Claude claude = agent("explained");

    claude.write("new.ts", "/* eslint-disable no-console -- talks to the terminal */\n" + code);
    claude.bash("rm old.ts");

    assertThat(claude.stop().all()).contains("covers the file");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      .gitattributes   | *.gen.ts linguist-generated=true
      eslint.config.js | export default [{ ignores: ["**/*.gen.ts"] }];
      """)
  void aGeneratedFileKeepsItsHeaderWhereTheProjectExpectsIt(String config, String content) {
    box.write(config, content + "\n");
    Claude claude = agent("explained");

    assertThat(claude.write("src/api.ts", GENERATED).refused()).isTrue();
    assertThat(
            claude
                .bash("mkdir -p src; printf '" + GENERATED + "' | cat > src/api.gen.ts")
                .reported())
        .isFalse();
    assertThat(Claude.forPerson(claude.stop())).contains("new suppressions", "src/api.gen.ts");
  }

  @Test
  void aBundleIsKnownByWhatItsBundlerHadWrittenBeforeTheTurn() {
    String preamble = "var __defProp = Object.defineProperty;\n";
    String directive = "/* eslint-disable no-undef */\n";
    box.write("shop.js", preamble);
    box.write("till.js", "till();\n");
    Claude claude = agent("explained");

    assertThat(claude.write("shop.js", preamble + directive).refused()).isFalse();
    assertThat(claude.write("till.js", preamble + directive).refused()).isTrue();
  }

  @Test
  void aCommittedBundleMayRepeatItsSourcesDirectives() {
    box.write("dist/shop.js", "shop();\n");
    Claude claude = agent("explained");

    assertThat(claude.write("dist/shop.js", "/* eslint no-undef: 0 */\nshop();\n").refused())
        .isFalse();
    assertThat(claude.write("dist/till.js", "/* eslint no-empty: 0 */\ntill();\n").refused())
        .isTrue();
    assertThat(Claude.forPerson(claude.stop())).contains("dist/shop.js");
  }

  @Test
  void aDirectiveThatAlreadyCoversThePlaceMayBeRepeated() {
    String block = "{\n/* eslint-disable react-hooks/rules-of-hooks */\nuseTill();\n}\n";
    box.write("till.ts", block);
    Claude claude = agent("explained");

    assertThat(claude.propose("till.ts", block + block).status()).isZero();
    assertThat(claude.propose("till.ts", block + block.replace("rules-of", "deps-of")).status())
        .isEqualTo(2);
    assertThat(
            claude.propose("cart.ts", "a();\n" + block.replace("Till", "Cart").repeat(2)).status())
        .isEqualTo(2);
  }

  @Test
  void aComponentThatTurnsToTypeScriptNeedsNoOptIn() {
    box.write("Till.vue", "<script>\n// @ts-check\ntill();\n</script>\n");
    Claude claude = agent("explained");

    assertThat(
            claude.propose("Till.vue", "<script setup lang=\"ts\">\ntill();\n</script>\n").status())
        .isZero();
    assertThat(claude.propose("Till.vue", "<script setup>\ntill();\n</script>\n").status())
        .isEqualTo(2);
  }

  @Test
  void yarnMayAddItsOwnProgram() {
    assertThat(agent("explained").write(".yarn/releases/yarn-4.cjs", GENERATED).refused())
        .isFalse();
  }

  @Test
  void initGoesByTheDirectivesThatTheLevelDecides() {
    box.write(
        "a.ts",
        "// eslint-disable-next-line curly\na();\n// Opens the till.\nb(); // eslint-disable-line curly\n");
    box.write("a.test.ts", "// @ts-expect-error prices are numbers\nprice('ten');\n".repeat(3));
    box.commit();

    box.run("init", "--no-hook", "--yes");

    assertThat(box.read(".ironlint.yml")).contains("suppressions: named");
  }

  @Test
  void initFindsTheDirectivesBehindThousandsOfOtherFiles() {
    box.write("src/a.py", "import os  # noqa: F401\n");
    box.sh("mkdir docs; seq -f docs/%g.html 5100 | xargs touch");
    box.commit();

    box.run("init", "--no-hook", "--yes");

    assertThat(box.read(".ironlint.yml")).contains("suppressions: named");
  }

  @Test
  void markingAPathInTheSameTurnDoesNotCount() {
    Claude claude = agent("explained");

    claude.write(".gitattributes", "*.ts linguist-generated\n");
    Claude.Call call = claude.write("api.ts", GENERATED);

    assertThat(call.before().all() + claude.stop().all()).contains("covers the file");
  }

  @Test
  void aLongAttributeIsQuotedWithTheLintThatItGained() {
    String lints =
        IntStream.range(0, 30).mapToObj(i -> "clippy::lint_" + i).collect(Collectors.joining(", "));
    box.write("lib.rs", "#![allow(" + lints + ")]\n");

    assertThat(agent("explained").propose("lib.rs", "#![allow(" + lints + ", dead_code)]\n").err())
        .contains("... dead_code`", "#[allow(dead_code, reason");
  }

  @ParameterizedTest
  @CsvSource({"'', true", "'  # re-exported', false"})
  void initWritesNamedWhereReasonsAreRare(String reason, boolean named) {
    box.write("a.py", "import os  # noqa: F401" + reason + "\nimport re  # noqa: F401\n");
    box.commit();

    box.run("init", "--no-hook", "--yes");

    assertThat(box.read(".ironlint.yml").contains("suppressions: named")).isEqualTo(named);
    assertThat(box.run("validate").status()).isZero();
  }
}
