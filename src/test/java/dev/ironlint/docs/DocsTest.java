package dev.ironlint.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest extends InSandbox {
  @ParameterizedTest
  @MethodSource("dev.ironlint.docs.Page#all")
  void everyPolicyLoadsAndHoldsToItsExamples(Page page) {
    for (String policy : page.blocks("yaml")) {
      if (policy.matches("(?ms).*^(jobs|repos|pre-commit):.*")) {
        continue; // A workflow, or a hook manager's config.
      }
      box.policy(policy.contains("repo: ") ? pinnedLocally(policy) : policy);

      Result tested = box.run("test");

      assertThat(tested.status()).as(policy + tested.all()).isZero();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.ironlint.docs.Page#all")
  void everyRelativeLinkResolves(Page page) {
    assertThat(page.relativeLinks())
        .allSatisfy(
            link -> {
              String[] parts = link.split("#", 2);
              Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
              assertThat(target).exists();
              if (parts.length == 2) {
                assertThat(Page.at(target).anchors()).contains(parts[1]);
              }
            });
  }

  @Test
  void theReferenceHasEachCommandWithExactlyItsFlags() {
    String reference = Page.at(Path.of("docs/reference.md")).text();
    List<String> commands = matches("(?m)(?<=^  )[a-z][a-z-]+", box.run("--help").out());
    assertThat(commands).contains("init", "gate-bash");

    for (String command : commands) {
      List<String> rows = matches("(?m)^\\| `" + command + "[ `].*", reference);
      assertThat(rows).as(command).hasSize(1);
      String usage = box.run(command, "--help").out();
      List<String> flags = matches("(?m)(?<=^      |^  -\\w, )--(?!help|version)[\\w-]+", usage);
      assertThat(matches("(?<=`)--[\\w-]+", rows.getFirst()))
          .as(command)
          .containsExactlyInAnyOrderElementsOf(flags);
    }
  }

  /** Points an example's `extends` at a repository in the sandbox, so that nothing goes out. */
  private String pinnedLocally(String policy) {
    box.env.put("GIT_ALLOW_PROTOCOL", "file");
    box.write("../policy/base.yml", "checks: {}\n");
    String rev =
        box.sh(
            "cd ../policy; git init -q; git add -A; git commit -q --allow-empty -m one; git rev-parse HEAD");
    return policy
        .replaceAll("https://[\\w./-]+\\.git", "../policy")
        .replaceAll("\\p{XDigit}{40}", rev.strip());
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(MatchResult::group).toList();
  }
}
