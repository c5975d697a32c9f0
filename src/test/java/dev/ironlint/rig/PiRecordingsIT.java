package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.harness.Recording;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** pi's recorded edits, made again by the real pi: a check must see the bytes that land. */
class PiRecordingsIT extends WithRealAgents {
  /** Keeps what it is given, if the file is not yet that, in the directory of the current case. */
  private static final String WITNESS =
      """
      checks:
        witness:
          files: "**/*txt"
          run: 'cat > ~/given; cmp -s ~/given "$IRONLINT_FILE" || cp ~/given ~/current/checked'
      """;

  private static final String NEXT_CASE =
      """
      [ ! -e ~/current ] || cp -r ~/project/. ~/current/landed
      rm -rf ~/project/*
      ln -sfn ~/cases/%d ~/current
      cp -r ~/current/before/. ~/project
      """;

  @Test
  void everyAppliedEditReachesTheChecksByteForByte() {
    List<Recording> recordings =
        Recording.of(Agent.PI).stream().filter(Recording::applied).toList();
    List<Turn> turns = new ArrayList<>();
    for (Recording recording : recordings) {
      Path before = Disk.privateDirectory(caseFile(turns.size(), "before"));
      recording.before().forEach((name, content) -> Disk.replace(before.resolve(name), content));
      Json payload = recording.payloadIn(box);
      turns.add(
          Turn.of(new Turn.Call(payload.string("tool"), payload.get("args")))
              .preparedBy(NEXT_CASE.formatted(turns.size())));
    }
    Disk.privateDirectory(caseFile(turns.size(), "before"));
    turns.add(Turn.DONE.preparedBy(NEXT_CASE.formatted(turns.size())));

    wired(Agent.PI, WITNESS).run(List.of(), turns);

    assertThat(recordings).hasSize(44);
    for (int i = 0; i < recordings.size(); i++) {
      Recording recording = recordings.get(i);
      for (Map.Entry<String, Bytes> file : recording.after().entrySet()) {
        if (!file.getValue().equals(recording.before().get(file.getKey()))) {
          assertThat(Disk.read(caseFile(i, "checked")))
              .as(recording.name())
              .contains(file.getValue());
          assertThat(Disk.read(caseFile(i, "landed/" + file.getKey())))
              .as(recording.name())
              .contains(file.getValue());
        }
      }
    }
  }

  @Test
  void anEditThatPiTurnsDownTroublesNobodyElse() {
    Turn misfit = Turn.of(Tools.replace(Agent.PI, file("sub/old.js"), "zebra", "z"));

    Transcript run = wired(Agent.PI, POLICY).run(misfit);

    assertThat(run.answerTo(0)).contains("Could not find");
    assertThat(run.shown() + run.answers()).doesNotContain("IronLint");
  }

  private Path caseFile(int number, String name) {
    return box.home.resolve("cases/" + number).resolve(name);
  }
}
