package dev.ironlint.policy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.text.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisableDirectiveTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          'no directive'                              | ''
          IRONLINT-DISABLE: a                         | ''
          ironlint-disable:                           | ''
          ironlint-disable:a                          | a
          // ironlint-disable: a, b  c;               | a b c
          /* ironlint-disable: a/b*/ c                | a/b
          ironlint-disable: a // b                    | a
          ironlint-disable: a /* b                    | a
          ironlint-disable: a reason: b               | a
          <!-- ironlint-disable: a-->                 | a-->
          ironlint-disable: voilà 你好                | voilà 你好
          ironlint-disable: a\\r\\nb\\nironlint-disable: c | a c
          ironlint-disable: a * ironlint-disable: b   | a b
          """)
  void findsTheIds(String content, String ids) {
    assertThat(String.join(" ", DisableDirective.idsIn(Bytes.of(content.translateEscapes()))))
        .isEqualTo(ids);
  }

  @Test
  void findsItAtEveryOffsetAmongBytesThatAreNoText() {
    for (int offset = 0; offset < 60; offset++) {
      String content =
          "ÿironlint-disable\0:".repeat(4).substring(0, offset) + "ironlint-disable: a";

      assertThat(DisableDirective.idsIn(Bytes.wrap(content.getBytes(ISO_8859_1))))
          .containsExactly("a");
    }
  }

  @Test
  void aLongLineOfDirectivesIsReadOnce() {
    assertThat(DisableDirective.idsIn(Bytes.of("ironlint-disable: a ".repeat(200_000))))
        .containsExactly("a");
  }
}
