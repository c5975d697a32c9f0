package dev.ironlint.setup.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class JsonTextTest {
  private static JsonText of(String text) {
    return JsonText.of(Path.of("settings.json"), Bytes.of(text));
  }

  /** Objects with white space and comments in each gap, and look-alikes of both in strings. */
  @Provide
  Arbitrary<String> documents() {
    Arbitrary<String> gap =
        Arbitraries.of("", " ", "\n", "\r\n\t", "\n\n    ", " /* }, */ ", " // é\", ]\n");
    Arbitrary<String> value =
        Arbitraries.of("1", "null", "\"a\\\"//}\\\\\"", "[]", "[1, {\"b\": [true,]}]", "{\n}");
    Arbitrary<List<String>> members =
        Combinators.combine(gap, value, gap)
            .as((a, v, b) -> a + "\"KEY\"" + b + ":" + a + v + b)
            .list()
            .ofMinSize(1)
            .ofMaxSize(4);
    return Combinators.combine(Arbitraries.of("", "\uFEFF"), gap, members, Arbitraries.of("", ","))
        .as(
            (bom, space, list, comma) ->
                IntStream.range(0, list.size())
                    .mapToObj(i -> list.get(i).replace("KEY", "k" + i))
                    .collect(
                        Collectors.joining(",", bom + space + "{", comma + space + "}" + space)));
  }

  @Property(seed = "3", tries = 400)
  void removingWhatWasAppendedGivesTheSameBytes(@ForAll("documents") String document) {
    Json added = Json.object("ü", List.of(1, "//"));
    JsonText longer = of(document).append("new", added);

    assertThat(longer.at("new")).isEqualTo(added);
    assertThat(longer.remove("new").bytes()).isEqualTo(Bytes.of(document));
  }

  @Property(seed = "4", tries = 400)
  void removingAnyMemberKeepsTheOthers(@ForAll("documents") String document) {
    JsonText text = of(document);
    for (String name : text.at().members().keySet()) {
      Map<String, Json> others = new HashMap<>(text.at().members());
      others.remove(name);
      assertThat(text.remove(name).at().members()).isEqualTo(others);
    }
  }

  @Test
  void anAdditionFollowsTheFilesLayoutAndItsLastComment() {
    JsonText text = of("{\r\n\t\"a\": 1 // one\r\n}\r\n").append("b", Json.of(List.of(2)));

    assertThat(text.bytes().text())
        .isEqualTo("{\r\n\t\"a\": 1, // one\r\n\t\"b\": [\r\n\t\t2\r\n\t]\r\n}\r\n");
  }
}
