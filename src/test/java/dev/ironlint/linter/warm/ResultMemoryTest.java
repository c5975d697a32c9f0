package dev.ironlint.linter.warm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ResultMemoryTest {
  @Test
  void anAnswerIsRecalledExactlyWhenEveryInputIsAsItWas() {
    Random random = new Random(1);
    List<Input> inputs =
        Stream.of("a", "b", "c", "d")
            .map(name -> new Input(Input.Aspect.CONTENT, Path.of(name), false, false))
            .toList();
    Map<Input, String> disk = new LinkedHashMap<>();
    inputs.forEach(input -> disk.put(input, "0"));
    ResultMemory memory = new ResultMemory();
    memory.see(disk);
    Set<String> answered = new HashSet<>();
    for (int step = 0; step < 2000; step++) {
      disk.put(inputs.get(random.nextInt(inputs.size())), Integer.toString(random.nextInt(3)));
      String question = "q" + random.nextInt(2);
      String truth = question + disk.values();
      Map<Input, String> changes = memory.changes(disk::get, _ -> true);

      Optional<Answer> recalled = memory.recall(question, changes);

      assertThat(recalled.map(Answer::stdout))
          .isEqualTo(Optional.of(truth).filter(answered::contains));
      if (answered.add(truth)) {
        memory.see(changes);
        memory.remember(question, new Answer(0, truth, ""));
      }
    }
  }
}
