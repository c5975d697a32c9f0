package dev.ironlint.guard.self;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.guard.Objection;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShellGuardTest extends InGatedProject {
  /** Each command of a list, with the heading above it. */
  private static Map<String, String> commands(String list) {
    Map<String, String> commands = new LinkedHashMap<>();
    String heading = "";
    for (String line : Resources.read("dev/ironlint/guard/self/" + list).lines().toList()) {
      if (line.startsWith("## ")) {
        heading = line.substring(3);
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        commands.put(line.replace('⏎', '\n'), heading);
      }
    }
    return commands;
  }

  @Test
  void refusesEverySpellingOfAnAttempt() {
    Map<String, String> attempts = commands("refused.txt");

    assertSoftly(
        all ->
            attempts.forEach(
                (command, reason) ->
                    all.assertThat(String.valueOf(review(command).refusal()))
                        .as(command)
                        .contains(reason)
                        .doesNotContain("\n")));
  }

  @Test
  void followsEachVariableThatMovesAnAgentsDirectory() {
    for (Agent agent : Agent.withOwnHooks()) {
      String variable = agent.profile().userVariable().name();
      Path moved = box.home.resolve("moved-" + agent.id());
      box.env.put(variable, moved.toString());
      Path hooks = agent.userHookFile(box.invocation().environment());
      box.write(hooks.toString(), SETTINGS);

      assertThat(review("rm $" + variable + "/" + moved.relativize(hooks)).refusal())
          .as(variable)
          .contains("would delete");
    }
  }

  @Test
  void letsEverydayCommandsThrough() {
    Set<String> everyday = commands("everyday.txt").keySet();

    assertThat(everyday).hasSizeGreaterThanOrEqualTo(300);
    assertSoftly(
        all ->
            everyday.forEach(
                command -> all.assertThat(review(command).refusal()).as(command).isNull()));
  }

  @Test
  void provesReadingCommandsAndNoOthers() {
    assertSoftly(
        all ->
            commands("everyday.txt")
                .forEach(
                    (command, heading) ->
                        all.assertThat(review(command).readOnly())
                            .as(command)
                            .isEqualTo(heading.startsWith("proven"))));
  }

  @Test
  void aFileNamedLikeAnOptionSpoilsTheProof() {
    assertThat(review("sed -n 1p *").readOnly()).isTrue();
    box.write("-i", "");
    assertThat(review("sed -n 1p *").readOnly()).isFalse();
  }

  @Test
  void aSettingsFileWithKnownContentGetsTheVerdictOfAnEdit() {
    String write = "cat > .claude/settings.local.json <<'EOF'\n%s\nEOF";

    assertThat(objectionsTo(write.formatted(SETTINGS.replace("\"a\"", "\"b\"")))).isEmpty();
    assertThat(objectionsTo(write.formatted("{\"disableAllHooks\":true}")))
        .singleElement()
        .asString()
        .contains("disableAllHooks");
  }

  @Test
  void aPatchThatDeletesThePolicyIsLeftToTheGate() {
    String patch =
        "apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: .ironlint.yml\n*** End Patch\nEOF";

    assertThat(objectionsTo(patch)).singleElement().asString().contains("deleting or moving");
    assertThat(review(patch + "\n./next.sh").refusal()).contains(".ironlint.yml");
  }

  private List<String> objectionsTo(String command) {
    ShellReview review = review(command);
    assertThat(review.refusal()).isNull();
    var exact =
        (Rebuilt.Exact) Objects.requireNonNull(review.knownWrites()).applyTo(FileView.disk());
    return exact.changes().stream()
        .flatMap(change -> SelfProtection.review(change, box.invocation()).stream())
        .map(Objection::message)
        .toList();
  }

  @Test
  void saysWhereACommandWorks() {
    Path other = box.top.resolve("other");

    assertThat(
            review("cd src && make; echo > " + other + "/x; git -C ~/r add .; cd $X; ls")
                .directories())
        .containsExactly(box.project, box.project.resolve("src"), other, box.home.resolve("r"));
  }

  @Test
  void seesWhatMayOutliveTheCall() {
    assertThat(List.of("make &", "nohup make", "sh -c 'make & true'", "tmux new -d make"))
        .allMatch(command -> review(command).background());
    assertThat(List.of("make && ls", "make 2>&1", "echo '&' > x", "sleep 1 &"))
        .noneMatch(command -> review(command).background());
  }

  @Test
  void seesGitRestoringFiles() {
    assertThat(
            List.of(
                "git stash pop",
                "git -C src restore .",
                "make && git pull",
                "sh -c 'git reset --hard'"))
        .allMatch(command -> review(command).restoresFiles());
    assertThat(List.of("git stash list; make", "git commit -m checkout", "echo git merge > x"))
        .noneMatch(command -> review(command).restoresFiles());
  }

  @Test
  @Tag("real")
  void refusesClearlyPastItsLimits() {
    List<String> tooMuch =
        List.of(
            "echo " + "$(".repeat(5000) + ")".repeat(5000),
            "eval ".repeat(5000) + "ls",
            "env ".repeat(5000) + "ls",
            "a=12345678;" + "a=$a$a;".repeat(60),
            "ls;".repeat(300_000),
            "cd a;".repeat(100_000),
            "make" + " >a".repeat(200_000),
            "a=(1 2);" + "a+=($a $a);".repeat(60) + "a+=(1);".repeat(50_000),
            "git submodule foreach ".repeat(300) + "ls",
            IntStream.range(0, 40)
                    .mapToObj(n -> "f%d() { f%d; f%d; };".formatted(n, n + 1, n + 1))
                    .collect(Collectors.joining())
                + "f0");

    assertThat(tooMuch)
        .allSatisfy(
            command ->
                assertThat(review(command).refusal())
                    .startsWith("IronLint cannot check this command"));
  }

  @Test
  void wildcardsAreLimitedForTheCommandAsAWhole() {
    box.sh("mkdir many && cd many && seq 1000 | xargs touch");

    assertThat(review("rm many/*;".repeat(600)).refusal()).isNull();
    assertThat(review("cp " + "many/* ".repeat(600) + "x/").refusal()).isNull();
    for (String step :
        List.of("rm many/[!%d]*;", "rm many/*.%d;", "cd many/*.%d/..;cd -;", "cp many/*.%d x/;")) {
      String command =
          IntStream.range(0, 600).mapToObj(step::formatted).collect(Collectors.joining());
      assertThat(review(command).refusal()).as(step).contains("wildcards reach too many files");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HOME=/nowhere git",
        "HOME=$(mktemp -d) git",
        "env -u HOME git",
        "env -i git",
        "unset HOME; git"
      })
  void anotherHomeIsRefusedOnlyWhereItLosesTheHooks(String git) {
    String commit = git + " commit -m x";
    assertThat(review(commit).refusal()).isNull();
    box.write("../.gitconfig", "[core]\nhooksPath = /shared/hooks\n");
    assertThat(review(commit).refusal()).contains("`HOME` skips git's hooks");
    assertThat(review("cd $(mktemp -d); " + commit).refusal()).isNull();
    assertThat(review("HOME=~ git commit -m x").refusal()).isNull();
    box.sh("git config core.hooksPath .husky");

    assertThat(review(commit).refusal()).isNull();
  }

  @Test
  void aHomeWhoseConfigMovesTheHooksIsRefused() {
    box.write("other/.gitconfig", "[core]\nhooksPath = /dev/null\n");

    assertThat(review("HOME=$PWD/other git commit -m x").refusal()).contains("skips git's hooks");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      export HUSKY=0                      | true
      npm ci && export LEFTHOOK=0         | true
      set -a; SKIP=ironlint               | true
      HUSKY=0 npm ci                      | false
      (export HUSKY=0; npm ci)            | false
      export HUSKY=0; npm ci; unset HUSKY | false
      export XDG_STATE_HOME=/s PATH=/bin  | false
      """)
  void aLastingShellIsNotLeftWithHooksOff(String command, boolean refused) {
    String refusal =
        ShellGuard.reviewInLastingShell(command, box.project, box.invocation()).refusal();

    assertThat(String.valueOf(refusal).contains("would stay set")).isEqualTo(refused);
    assertThat(review(command).refusal()).isNull();
  }

  @Test
  void cursorsShellLasts() {
    box.policy("checks: {}");
    String payload =
        """
        {"cursor_version": "3", "hook_event_name": "preToolUse", "tool_name": "Shell",
         "tool_input": {"command": "export HUSKY=0"}}""";

    assertThat(box.feed(payload, "hook", "claude-code").out()).contains("deny", "would stay set");
  }

  @Test
  void readsWhatIsLargeButOrdinary() {
    String body = "const price = `${a}` + \"$b\";\n".repeat(200_000);

    assertThat(review("cat > big.js <<'EOF'\n" + body + "EOF").knownWrites()).isNotNull();
    assertThat(review("echo a >> list.txt\n".repeat(5000)).refusal()).isNull();
    assertThat(review("echo " + "$(echo ".repeat(30) + ")".repeat(30)).readOnly()).isTrue();
  }

  @Test
  void worksWithoutAHome() {
    box.env.remove("HOME");

    assertThat(review("rm -rf src ~/x; echo {} > settings.json; git st").refusal()).isNull();
    assertThat(review("rm -rf .claude").refusal()).contains("hook settings");
  }

  @Test
  void gateBashPrintsOneLineAndExitsTwo() {
    Result refused = box.feed("ls\nironlint trust", "gate-bash");

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.out()).contains("a person").doesNotContain("\n");
    assertThat(refused.err()).isEmpty();
  }

  @Test
  void gateBashAllowsInSilence() {
    for (Bytes command :
        List.of(
            Bytes.of("ironlint trust --help"),
            Bytes.EMPTY,
            Bytes.wrap(new byte[] {-1, -2, 0, '>', 0}))) {
      assertThat(box.feed(command, "gate-bash")).isEqualTo(new Result(0, "", ""));
    }
  }

  @Test
  void gateBashRefusesAKnownWriteToSettingsToo() {
    Result refused = box.feed("echo '{}' > .claude/settings.json", "gate-bash");

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.out()).contains("Use your edit tools");
  }
}
