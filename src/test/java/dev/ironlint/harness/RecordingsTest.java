package dev.ironlint.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the adapters to what the real agents wrote. */
class RecordingsTest extends InSandbox {
  static List<Recording> claudeCode() {
    return Recording.of(Agent.CLAUDE_CODE);
  }

  /** The shell's own cases are for the shell guard. */
  static List<Recording> codex() {
    return Recording.of(Agent.CODEX).stream()
        .filter(recording -> !recording.payload().contains("\"tool_name\":\"Bash\""))
        .toList();
  }

  static List<Recording> openCode() {
    return Recording.of(Agent.OPENCODE);
  }

  static List<Recording> gemini() {
    return Recording.of(Agent.GEMINI);
  }

  @ParameterizedTest
  @MethodSource
  void claudeCode(Recording recording) {
    Rebuilt rebuilt = rebuild(Agent.CLAUDE_CODE, recording);

    assertThat(rebuilt).isNotInstanceOf(Rebuilt.Rejected.class);
    if (recording.applied()) {
      Map<String, String> expected = shown(recording.after());
      if (recording.name().equals("notebook-insert")) {
        expected.replaceAll((_, text) -> text.replaceAll("\"[0-9a-f]{8}\"", "\"00000000\""));
      }
      assertThat(files(recording, rebuilt)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource
  void codex(Recording recording) {
    assertSameOutcome(Agent.CODEX, recording);
  }

  @ParameterizedTest
  @MethodSource
  void openCode(Recording recording) {
    assertSameOutcome(Agent.OPENCODE, recording);
  }

  @ParameterizedTest
  @MethodSource
  void gemini(Recording recording) {
    assertSameOutcome(Agent.GEMINI, recording);
  }

  @ParameterizedTest
  @CsvSource({
    "COPILOT, copilot, 30",
    "COPILOT, copilot-random, 150",
    "COPILOT, copilot-near, 167",
    "PI, pi, 30"
  })
  void whatIsNotRebuiltExactlyIsLeftUnknown(Agent agent, String set, int exact) {
    List<String> right = new ArrayList<>();
    List<String> wrong = new ArrayList<>();
    for (Recording recording : Recording.named(set)) {
      Rebuilt rebuilt = rebuild(agent, recording);
      if (recording.applied() && !(rebuilt instanceof Rebuilt.Unknown)) {
        boolean same = files(recording, rebuilt).equals(shown(recording.after()));
        (same ? right : wrong).add(recording.name());
      }
    }

    assertThat(wrong).isEmpty();
    assertThat(right.size()).isEqualTo(exact);
  }

  private void assertSameOutcome(Agent agent, Recording recording) {
    Rebuilt rebuilt = rebuild(agent, recording);

    if (recording.applied()) {
      assertThat(files(recording, rebuilt)).isEqualTo(shown(recording.after()));
    } else {
      assertThat(rebuilt).isInstanceOf(Rebuilt.Rejected.class);
    }
  }

  private Rebuilt rebuild(Agent agent, Recording recording) {
    Disk.deleteTree(box.project);
    Disk.privateDirectory(box.project);
    recording.before().forEach(box::write);
    Edit edit = Hooks.edit(box, agent, recording.payloadIn(box));
    Rebuilt rebuilt = edit.applyTo(FileView.disk());
    if (rebuilt instanceof Rebuilt.Exact(List<FileChange> changes)) {
      assertThat(edit.targets()).containsAll(changes.stream().map(FileChange::path).toList());
    }
    return rebuilt;
  }

  private Map<String, String> files(Recording recording, Rebuilt rebuilt) {
    assertThat(rebuilt).as(recording.name()).isInstanceOf(Rebuilt.Exact.class);
    Map<String, Bytes> files = new TreeMap<>(recording.before());
    for (FileChange change : ((Rebuilt.Exact) rebuilt).changes()) {
      String name = RealPaths.relative(box.project, change.path());
      assertThat(change.before()).isEqualTo(recording.before().get(name));
      files.compute(name, (_, _) -> change.after());
    }
    return shown(files);
  }

  /** Keeps every byte apart, and makes line ends visible in a failure. */
  private static Map<String, String> shown(Map<String, Bytes> files) {
    Map<String, String> shown = new TreeMap<>();
    files.forEach(
        (name, content) ->
            shown.put(name, content.latin1().replace('\r', '\u240D').replace('\n', '\u240A')));
    return shown;
  }
}
