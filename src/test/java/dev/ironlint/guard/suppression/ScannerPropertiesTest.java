package dev.ironlint.guard.suppression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.FileChange;
import dev.ironlint.policy.Guards.Suppressions;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ScannerPropertiesTest {
  /** Whole statements, parted by `|`. A comment holds REAL; whatever only looks like one, FAKE. */
  private static final Map<Language, String> STATEMENTS =
      Map.of(
          Language.TSX,
          """
          a = "// FAKE\\"";|a = '/* FAKE */';|a = `\n// FAKE\n${`${b /* REAL */}`}`;|// REAL ' `\
          |a = /[/*]FAKE'/.test(b);|a = b / c; /* REAL */|if (a) /"/.test(b); // REAL|a = b++ / 2; // REAL\
          |a = <p b="/* FAKE">it's // FAKE {/* REAL */}<br/></p>;|a = <T,>(b: T) => b; // REAL\
          |let f: <T>(b: T) => T; // REAL|a = b < c; // REAL|a = <><L<T> /* REAL */ b={`>`} /></>;""",
          Language.PYTHON,
          """
          a = "# FAKE\\""|a = '''\n# FAKE '\n'''|a = r'\\'# FAKE'|a = f"{b["# FAKE"]:#x}{{"  # REAL\
          |# REAL '''|a = ''  # REAL|a = f'{b!r:>{c}} # FAKE'""",
          Language.SHELL,
          """
          a='\n# FAKE'|a="$(b "\n# FAKE")"|cat <<-'E F' # REAL\n# FAKE '\n\tE F|echo a#FAKE $# ${#a} # REAL\
          |a=$((1 << 2)) # REAL|a=$'\\'\n# FAKE'|b <<< c # REAL|# REAL it's|a=$(\n# REAL\nb)\
          |case a in b) c ;; esac # REAL|echo \\# FAKE|echo "${a:-it's}" # REAL""",
          Language.RUST,
          """
          let a = r#"" // FAKE"#;|let a = '"'; // REAL|fn f<'a>(b: &'a str) {} // REAL\
          |/* /* */ REAL " */|let a = "\n#[FAKE]\\"";|#[REAL(a = "]")]|let a = b'\\''; // REAL""",
          Language.GO,
          "a := `\n// FAKE\\`|a := '\"' // REAL|a := \"/* FAKE\"|/* REAL ` */");

  private static final String[] FRAGMENTS =
      """
      "|'|`|\\|\n|\r\n| |/|*|//|/*|*/|#|#!|#[|]|[|{|}|(|)|${|$(|<|>|</|/>|<a|<<|E|f"|r#"|'''|<!--|-->|---\
      |<script>|</script>|<style>|url(|é|😀|,|:|=| noqa| type: ignore| eslint-disable| eslint-enable\
      | eslint |allow(| shellcheck disable=1|nolint| fmt: off| fmt: on| mypy: |@no_type_check"""
          .split("\\|");

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(FRAGMENTS).list().ofMaxSize(40).map(parts -> String.join("", parts));
  }

  @Property(seed = "6", tries = 200)
  void statementsInAnyOrderGiveTheirCommentsAndNothingElse(@ForAll List<Byte> picks) {
    STATEMENTS.forEach(
        (language, table) -> {
          String[] statements = table.split("\\|", -1);
          List<String> chosen =
              picks.stream()
                  .map(pick -> statements[Math.floorMod(pick, statements.length)])
                  .toList();

          assertThat(language.comments(String.join("\n", chosen)))
              .as("%s", chosen)
              .hasSize((int) chosen.stream().filter(each -> each.contains("REAL")).count())
              .allMatch(comment -> comment.text().contains("REAL"));
        });
  }

  @Property(seed = "6", tries = 2000)
  void commentsLieInOrderWithinAnyText(@ForAll("noise") String text) {
    for (Language language : Language.values()) {
      int end = 0;
      for (Comment comment : language.comments(text)) {
        assertThat(comment.start()).isBetween(end, comment.end() - 1);
        end = comment.end();
      }
      assertThat(end).isLessThanOrEqualTo(text.length());
    }
  }

  @Property(seed = "6", tries = 1000)
  void anUnchangedTextHoldsNothingNew(@ForAll("noise") String text) {
    for (String ending : "js ts vue svelte astro css py sh rs go".split(" ", -1)) {
      var change = new FileChange(Path.of("/a." + ending), Bytes.of(text), Bytes.of(text));

      assertThat(SuppressionGuard.review(List.of(change), Suppressions.EXPLAINED))
          .isEqualTo(new SuppressionGuard.Review(List.of(), List.of()));
    }
  }

  @Test
  void deepNestingAndLongCommentsDoNotOverflowTheStack() {
    for (String piece : List.of("`${", "<a>{", "f'{", "\"$(", "/*", "F1,", "a=b ", ",allow(")) {
      for (String start : List.of("", "a # noqa: ", "# shellcheck ", "#[cfg_attr(", "/* eslint ")) {
        var content = Bytes.of("// allow noqa eslint shellcheck\n" + start + piece.repeat(10_000));
        for (String name : List.of("a.tsx", "a.py", "a.sh", "a.rs")) {
          assertThat(Inventory.of(Path.of(name), Path.of(name), content).optIns()).isEmpty();
        }
      }
    }
  }
}
