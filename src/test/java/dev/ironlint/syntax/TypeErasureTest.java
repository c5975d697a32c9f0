package dev.ironlint.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypeErasureTest {
  @ParameterizedTest
  @ValueSource(strings = {"eslint", "eslint-settings", "files", "prettier", "serve", "tsc"})
  void eachScriptBecomesJavaScriptOnTheSameLines(String name) {
    String source = Resources.read("dev/ironlint/workers/" + name + ".mts");
    SyntaxQuery javascript = new SyntaxQuery(Grammar.JAVASCRIPT, "(comment) @comment");

    Bytes erased = TypeErasure.of(source);

    assertThat(javascript.run(erased).orElseThrow().hasErrors()).isFalse();
    assertThat(erased.text().lines().count()).isEqualTo(source.lines().count());
  }

  @Test
  void onlyTypesGo() {
    Bytes erased = TypeErasure.of("const f = (a?: B) => new Set<C>(a ? [(a as any).é] : []);");

    assertThat(erased.text().replace(" ", "")).isEqualTo("constf=(a)=>newSet(a?[(a).é]:[]);");
  }
}
