package dev.ironlint.glob;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IgnoreRulesTest extends InSandbox {
  private static final List<String> PARTS =
      List.of(
          "a",
          "b",
          "ab",
          "*",
          "**",
          "a*",
          "*b",
          "?",
          "[a-b]",
          "[!a]*",
          "**b",
          "{a,b}",
          "\\#",
          "#",
          "[",
          "[b-a]",
          "a\\ ",
          "[[:alpha:]]");
  private static final List<String> FILES =
      List.of(
          "a/a",
          "a/b/a",
          "a/b/b",
          "a/b/ab/b",
          "a/ab",
          "b",
          "ab/a/b",
          "ab/b",
          "{a,b}",
          "#",
          "a ",
          "c/#/a",
          "[");
  private static final int DIRECTORIES = 300;

  @Test
  void theLastMatchingLineDecides() {
    IgnoreRules rules = IgnoreRules.of(List.of("*.log\r", "!keep.log", "build/", "!build/x"));

    assertThat(rules.decide("x/a.log", false)).contains(true);
    assertThat(rules.decide("keep.log", false)).contains(false);
    assertThat(rules.decide("build", false)).isEmpty();
    assertThat(rules.ignores("build/x")).isTrue();
  }

  /** Each directory has its own random rules, so that one run of git judges them all. */
  @Test
  void agreesWithGitOnRandomRules() {
    Random random = new Random(7);
    List<String> asked = new ArrayList<>();
    List<String> ours = new ArrayList<>();
    for (int i = 0; i < DIRECTORIES; i++) {
      List<String> lines =
          Stream.generate(() -> line(random)).limit(1 + random.nextInt(4)).toList();
      box.write(i + "/.gitignore", String.join("\n", lines) + "\n");
      IgnoreRules rules = IgnoreRules.of(lines);
      for (String file : FILES) {
        asked.add(i + "/" + file);
        if (rules.ignores(file)) {
          ours.add(i + "/" + file);
        }
      }
    }
    box.sh("git init -q");

    Result git =
        box.exec(Bytes.of(String.join("\n", asked)), List.of("git", "check-ignore", "--stdin"));

    assertThat(ours).hasSizeGreaterThan(DIRECTORIES).isEqualTo(git.out().lines().toList());
  }

  private static String line(Random random) {
    String pattern =
        Stream.generate(() -> PARTS.get(random.nextInt(PARTS.size())))
            .limit(1 + random.nextInt(3))
            .collect(Collectors.joining("/"));
    return sometimes("!", random)
        + sometimes("/", random)
        + pattern
        + sometimes("/", random)
        + sometimes("  ", random);
  }

  private static String sometimes(String text, Random random) {
    return random.nextInt(4) == 0 ? text : "";
  }
}
