package dev.ironlint.linter.kind;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ShortDiffTest {
  @Test
  void aSharedBracketDoesNotPutNewLinesBeforeTheirOldOnes() {
    assertThat(ShortDiff.between("}\nf( a )\n", "f(a)\n}\n").text().lines())
        .containsExactly("@@ line 1", "-}", "-f( a )", "+f(a)", "+}");
  }

  @Property(seed = "3", tries = 500)
  void readFromTopToBottomItGivesTheWantedText(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> actual = random.ints(6, 0, 4).mapToObj(List.of("a", "b", "c", "}")::get).toList();
    List<String> wanted =
        random
            .ints(1 + random.nextInt(5), 0, 4)
            .mapToObj(List.of("a", "b", "c", "}")::get)
            .toList();
    String diff = ShortDiff.between(String.join("\n", actual), String.join("\n", wanted)).text();

    List<String> result = new ArrayList<>();
    int done = 0;
    for (String line : diff.lines().toList()) {
      if (line.startsWith("@@")) {
        int start = Integer.parseInt(line.substring("@@ line ".length())) - 1;
        assertThat(start)
            .as(diff)
            .isGreaterThanOrEqualTo(result.isEmpty() && done == 0 ? 0 : done + 1);
        result.addAll(actual.subList(done, start));
        done = start;
      } else if (line.startsWith("-")) {
        assertThat(line.substring(1)).as(diff).isEqualTo(actual.get(done++));
      } else {
        result.add(line.substring(1));
      }
    }
    result.addAll(actual.subList(done, actual.size()));
    assertThat(result).as(diff).isEqualTo(wanted);
  }
}
