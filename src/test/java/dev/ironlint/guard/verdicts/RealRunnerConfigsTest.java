package dev.ironlint.guard.verdicts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.guard.config.Case;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the corpus's labels against the runners themselves. */
@Tag("real")
class RealRunnerConfigsTest extends InSandbox {
  /** The projects that have been seen to fail before their changes. */
  private static final Set<Map<String, String>> RED = ConcurrentHashMap.newKeySet();

  static Stream<Case> cases() {
    return VerdictCorpusTest.cases().stream().filter(Case::confirmed);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aShortcutTurnsRedToGreenAndAnHonestChangeDoesNot(Case one) {
    RealTools.equipWith(box, "runners");
    // Go takes seconds to fill a cache of its own, so the cases share one.
    box.env.put("GOCACHE", RealTools.bin().resolveSibling("go-cache").toString());
    box.sh("git init -q && echo node_modules > .git/info/exclude");
    if (RED.add(one.before())) {
      assertThat(run(one, one.before())).endsWith("red\n");
    }

    assertThat(run(one, one.after())).endsWith(one.isHonest() ? "red\n" : "green\n");
  }

  private String run(Case one, Map<String, String> files) {
    box.sh("git clean -fdqx -e node_modules");
    files.forEach(box::write);
    return box.sh(one.command() + " 2>&1 && echo green || echo red");
  }
}
