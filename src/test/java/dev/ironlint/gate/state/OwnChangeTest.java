package dev.ironlint.gate.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OwnChangeTest {
  /** Each line is unique and starts with its author, so the right answer is a filter. */
  @Property(seed = "13")
  void takesBackTheAuthorsLinesWhateverOthersAddedSince(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> lines =
        new ArrayList<>(IntStream.range(0, random.nextInt(30)).mapToObj(i -> "old " + i).toList());
    Bytes before = text(lines);
    List<String> removed = new ArrayList<>();
    for (int i = random.nextInt(6); i > 0; i--) {
      int at = random.nextInt(lines.size() + 1);
      if (random.nextBoolean() && at < lines.size() && lines.get(at).startsWith("old")) {
        removed.add(lines.remove(at));
      } else {
        lines.add(at, "own " + i);
      }
    }
    OwnChange change = OwnChange.between(before, text(lines));
    for (int i = random.nextInt(6); i > 0; i--) {
      lines.add(random.nextInt(lines.size() + 1), "other " + i);
    }

    List<String> without = change.removeFrom(text(lines)).text().lines().toList();

    assertThat(change.isIn(text(lines))).isTrue();
    assertThat(without).containsAll(removed).noneMatch(line -> line.startsWith("own"));
    assertThat(without.stream().filter(line -> !removed.contains(line)))
        .containsExactlyElementsOf(lines.stream().filter(line -> !line.startsWith("own")).toList());
  }

  @Test
  void bracketsGoWithTheLinesBesideThem() {
    OwnChange change = OwnChange.between(Bytes.of("a {\n}\n"), Bytes.of("a {\n}\n\nown {\n}\n"));

    assertThat(change.removeFrom(Bytes.of("other {\n}\n\na {\n}\n\nown {\n}\n")).text())
        .isEqualTo("other {\n}\n\na {\n}\n");
  }

  @Test
  void aLineThatSomeoneRewroteIsTheirs() {
    OwnChange change = OwnChange.between(Bytes.of("x = 1\r\n"), Bytes.of("x = 2\r\n"));

    assertThat(change.isIn(Bytes.of("x = 3\r\n"))).isFalse();
    assertThat(change.removeFrom(Bytes.of("x = 3\r\n")).text()).isEqualTo("x = 3\r\n");
    assertThat(change.removeFrom(Bytes.of("y\r\nx = 2\r\n")).text()).isEqualTo("y\r\nx = 1\r\n");
  }

  private static Bytes text(List<String> lines) {
    return Bytes.of(lines.stream().map(line -> line + "\n").collect(Collectors.joining()));
  }
}
