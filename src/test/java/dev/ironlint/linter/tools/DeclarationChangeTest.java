package dev.ironlint.linter.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclarationChangeTest {
  private static final String BEFORE =
      """
      import { A, type B as C } from './a';
      interface Hidden {
          run(a: A, b: 1): void;
      }
      /**
       * Makes one, or two.
       */
      export declare function make(): Hidden;
      export declare const limit: Map<C, Date>;
      export {};
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Makes one           | Gives one                                 |
          export {};          | export declare const fresh = 1;           |
          { A,                | { Z, A,                                   |
          ): void             | ): Promise<void>                          | Hidden make
          Makes one           | @deprecated                               | make
          ./a                 | ./b                                       | A C Hidden make limit
          type B as C         | type D as C                               | C limit
          export {};          | export declare function make(a: 1): void; | make
          export {};          | export declare class Date {}              | Date limit
          const limit         | const bound                               | limit
          export {};          | export * from './c';                      | *
          export {};          | declare global { var g: 1; }              | *
          Date>;              | Date>, other: 1;                          | *
          export declare func | export default func                       | *
          """)
  void namesWhatAnImporterCouldNotice(String old, String now, String names) {
    DeclarationChange change = DeclarationChange.between(BEFORE, BEFORE.replace(old, now));

    assertThat(change.everything() ? Set.of("*") : change.names())
        .containsExactlyInAnyOrder(names == null ? new String[0] : names.split(" "));
  }

  @Test
  void aScriptsNewNameIsAGlobalOne() {
    assertThat(
            DeclarationChange.between(
                    "declare var a: 1;\n", "declare var a: 1;\ninterface Window {}\n")
                .everything())
        .isTrue();
  }

  @Property(tries = 300, seed = "1")
  void anyDamageIsReadAndNoChangeIsNone(@ForAll @IntRange(max = 200) int at, @ForAll String noise) {
    String damaged = BEFORE.substring(0, at) + noise + BEFORE.substring(at);

    assertThat(DeclarationChange.between(damaged, damaged).isEmpty()).isTrue();
    assertThat(DeclarationChange.between(BEFORE, damaged).names()).doesNotContain("");
  }
}
