package dev.ironlint.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.text.Bytes;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportsTest {
  /** Marked as by bash 3.2, raw, and escaped as by bash 5.2. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "declare -- _il_probe=\"\001\177\"\ndeclare -x ODD=\"\001\001\001\177\t\"\n",
        "declare -- _il_probe=\"\177\"\ndeclare -x ODD=\"\001\177\t\"\n",
        "declare -- _il_probe=$'\\177'\ndeclare -x ODD=$'\\001\\177\\t'\n"
      })
  void controlBytesArriveUnchanged(String listing) {
    assertThat(Exports.parse(Bytes.of(listing))).isEqualTo(Map.of("ODD", "\001\177\t"));
  }
}
