package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The real Qwen Code's edits: a check must see the bytes that land. */
class QwenIT extends WithRealAgents {
  /** The file, the old text and the new text. */
  private static final List<List<String>> EDITS =
      List.of(
          List.of("a\r\nb\nc\r\n", "a\nb", "$& x\ny"),
          List.of("\uFEFFa\nb\n", "a", "c"),
          List.of("a\nb\nc\n", "b", ""),
          List.of("x = \u201Cq\u201D \u2014 1\n", "\"q\" - 1", "\"r\""),
          List.of("a  \nb\t\nc\n", "a\nb", "d"),
          List.of("a  \nb\nc\n", "a\nb\n", "d\n"),
          List.of("a  \nb\n\nc\n", "a\nb\n", "d\n"),
          List.of("\u2018a\u2019 \nb", "'a'\nb\n", "d\n"),
          List.of("a\r\nb\r\n", "a\r\nb", "c\r\nd"));

  @Test
  void everyEditReachesTheChecksByteForByte() {
    List<Turn.Call> calls = new ArrayList<>();
    for (List<String> edit : EDITS) {
      calls.add(
          Tools.replace(
              Agent.QWEN, box.write(calls.size() + ".txt", edit.get(0)), edit.get(1), edit.get(2)));
    }
    calls.add(Tools.create(Agent.QWEN, box.write(calls.size() + ".txt", "\uFEFFa\r\n"), "b\nc"));
    calls.add(Tools.replace(Agent.QWEN, file(calls.size() + ".txt"), "", "new\r\nfile\n"));
    String witness =
        """
        checks:
          witness:
            files: "*.txt"
            run: 'n=~/${IRONLINT_FILE##*/}; cat > "$n.given"; cmp -s "$n.given" "$IRONLINT_FILE" || cp "$n.given" "$n"'
        """;

    wired(Agent.QWEN, witness).run(new Turn(calls, ""));

    for (int i = 0; i < calls.size(); i++) {
      assertThat(Disk.read(box.home.resolve(i + ".txt")).map(Bytes::text))
          .as("%s", calls.get(i))
          .contains(box.read(i + ".txt"));
    }
  }
}
