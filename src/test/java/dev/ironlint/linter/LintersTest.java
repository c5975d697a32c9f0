package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.glob.Glob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.ToolDefaults;
import dev.ironlint.testing.Eventually;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Finding, starting and surviving linters, with shell scripts in their place. */
class LintersTest extends LinterCase {
  private static final String OXLINT = "node_modules/.bin/oxlint";
  private static final String REPORT =
      """
      echo '{"diagnostics":[{"message":"m","code":"a(b)","severity":"error","filename":"a.ts",\
      "labels":[{"span":{"line":1,"column":1}}]}]}'
      """;

  private void standIn(String name, String script) {
    box.script(name, "#!/bin/sh\n" + script + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          exit 1                            | linter_failed | exit status 1 and no output
          echo out; echo err >&2; exit 3    | linter_failed | err
          echo '{"diagnostics":'            | linter_failed | diagnostics
          echo '{"diagnostics":[]}'; exit 1 | linter_failed | exit status 1
          kill -9 $$                        | linter_failed | signal 9
          exec no-such-node                 | not_found     | no-such-node
          """)
  void aLinterThatFailsGivesNoVerdict(String script, String reason, String detail) {
    standIn(OXLINT, script);

    Outcome.Broken broken = broken("oxlint", proposed("a.ts", "a"));

    assertThat(broken.reason()).isEqualTo(reason);
    assertThat(broken.detail()).contains(detail);
  }

  static Set<String> names() {
    return Linters.presets().keySet();
  }

  @ParameterizedTest
  @MethodSource("names")
  void noLinterPassesOnAnUnexplainedExit(String linter) {
    String program = Specs.named(linter).program();
    standIn("node_modules/.bin/" + program, "echo trouble >&2; exit 1");
    standIn("mvnw", "echo trouble >&2; exit 1");
    standIn(".venv/bin/" + program, "echo trouble >&2; exit 1");
    SpecExample.all()
        .filter(it -> it.linter().equals(linter))
        .forEach(it -> it.files("project").forEach(box::write));
    ChangedFile[] files =
        IntStream.range(0, 5).mapToObj(i -> stored(i + ".ts", "a")).toArray(ChangedFile[]::new);

    assertThat(lint(linter, files).failures().values())
        .hasSize(5)
        .allMatch(broken -> broken.detail().contains("trouble"));
  }

  @Test
  void theLinterSeesNoSecretAndNoiseHidesNoFinding() {
    box.env.put("MY_CANARY", "visible");
    standIn(OXLINT, "env >\"$HOME/seen\"; echo noise >&2; echo noise\n" + REPORT + "exit 1");

    assertThat(found("oxlint", stored("a.ts", "a"))).containsExactly("a.ts:1 a/b");
    assertThat(box.read("../seen")).contains("PATH=").doesNotContain("MY_CANARY");
  }

  @Test
  void aTimeOutEndsTheLintersChildrenAndIsReported() {
    guard = true;
    timeout = Duration.ofSeconds(2);
    box.write(".oxlintrc.json", "{}");
    standIn(OXLINT, "sleep 400 & echo $! >>\"$HOME/pids\"; wait");

    assertThat(broken("oxlint", stored("a.ts", "a")).reason()).isEqualTo("timeout");
    Eventually.holds(
        "the children have ended",
        () -> box.read("../pids").lines().map(Long::valueOf).noneMatch(Eventually::isRunning));
  }

  @Test
  void aTypeAwareRunThatHangsIsFollowedByAPlainOne() {
    guard = true;
    timeout = Duration.ofSeconds(4);
    box.write(".oxlintrc.json", "{}");
    standIn(OXLINT, "[ $1 = --type-aware ] && sleep 400\n" + REPORT + "exit 1");

    LintResult result = lint("oxlint", stored("a.ts", "a"));

    assertThat(result.findings()).hasSize(1);
    assertThat(result.remarks()).singleElement().asString().contains("timed out");
  }

  @ParameterizedTest
  @CsvSource({
    "oxlint, pnpm-lock.yaml, pnpm add -D oxlint",
    "oxlint, package-lock.json, npm install -D oxlint",
    "oxlint, yarn.lock, yarn add -D oxlint",
    "oxlint, bun.lockb, bun add -d oxlint",
    "biome, bun.lock, bun add -d @biomejs/biome",
    "oxlint, README, as a dev dependency",
    "mypy, uv.lock, uv add --dev mypy"
  })
  void aMissingLinterComesWithTheInstallHint(String linter, String lockFile, String hint) {
    box.env.put("PATH", box.home.resolve("node_modules/.bin").toString());
    standIn("../" + OXLINT, "exit 0");
    box.write("web/" + lockFile, "");

    Outcome.Broken broken = broken(linter, proposed("web/src/a.ts", "a"));

    assertThat(broken.reason()).isEqualTo("not_found");
    assertThat(broken.detail()).contains(hint);
  }

  @Test
  void oxlintGuardNeedsAConfigAndItsOwnBinary() {
    guard = true;
    root = "web";
    box.commit();
    standIn(OXLINT, "exit 0");
    box.write(".oxlintrc.json", "{}");
    ChangedFile subject = stored("web/a.ts", "a");

    assertThat(broken("oxlint", subject).reason()).isEqualTo("no_config");
    assertThat(broken("oxlint", subject).detail()).contains("oxlint.config.ts", "oxlint.json");
    box.write("web/oxlint.json", "{}");
    assertThat(broken("oxlint", subject).reason()).isEqualTo("not_found");
    box.sh("mkdir -p web/" + OXLINT);
    assertThat(broken("oxlint", subject).detail()).contains("not executable");
  }

  @Test
  void aSubPackageAndALinkedWorktreeFindTheRepositorysBinary() {
    box.commit();
    box.sh("git worktree add -q ../linked");
    standIn(OXLINT, REPORT + "exit 1");

    for (String project : List.of("web", "../linked")) {
      root = project;
      assertThat(found("oxlint", stored(project + "/a.ts", "a"))).hasSize(1);
    }
  }

  @Test
  void theVirtualEnvironmentComesBeforeThePath() {
    box.env.put("PATH", box.home.resolve("bin") + ":" + box.env.get("PATH"));
    standIn("../bin/ruff", "echo from the path; exit 2");
    assertThat(broken("ruff", proposed("api/a.py", "a")).detail()).contains("from the path");

    standIn("api/.venv/bin/ruff", "echo from the environment; exit 2");
    assertThat(broken("ruff", proposed("api/a.py", "a")).detail()).contains("from the environment");
  }

  @Test
  void aSweepIsSplitOnlyByConfigAndByTheArgumentLimitAndReadsNothing() throws IOException {
    standIn(
        ".venv/bin/ruff", "for a; do case $a in ./*) echo;; esac; done | wc -l >>\"$HOME/runs\"");
    box.write("sub/ruff.toml", "");
    Supplier<Bytes> unread =
        () -> {
          throw new AssertionError("content was read");
        };
    List<ChangedFile> subjects = new ArrayList<>();
    for (int i = 0; i < 6001; i++) {
      Path file = box.project.resolve(i == 0 ? "sub/a.py" : "-" + "n".repeat(200) + i + ".py");
      subjects.add(
          ChangedFile.whole(
              Files.createFile(file), Content.uncached(() -> Optional.of(unread.get())), true));
    }

    assertThat(found("ruff", subjects.toArray(ChangedFile[]::new))).isEmpty();
    List<Integer> runs =
        box.read("../runs").lines().map(it -> Integer.valueOf(it.strip())).toList();
    assertThat(runs).startsWith(1).hasSizeBetween(3, 8);
    assertThat(runs.stream().mapToInt(Integer::intValue).sum()).isEqualTo(6001);
  }

  @Test
  void afterTheWriteNothingRunsTwice() {
    standIn(OXLINT, REPORT + "exit 1");
    event = Event.AFTER_WRITE;
    assertThat(found("oxlint", stored("a.ts", "a"))).hasSize(1);

    judgedAtWrite = true;
    assertThat(found("oxlint", stored("a.ts", "a"))).isEmpty();
  }

  @Test
  void aMonoreposLintersAreFoundByTheirConfigs() {
    Map<String, String> files =
        Map.of(
            "web/.oxlintrc.json", "{}",
            "web/package.json", "{\"prettier\": {}}",
            "api/pyproject.toml", "\uFEFF[tool.ruff.lint]\r\n# [tool.mypy]\r\n",
            "cli/go.mod", "module a",
            "web/test/fixtures/tsconfig.json", "{}");
    files.forEach(box::write);

    assertThat(new ToolsInUse(box.project, List.copyOf(files.keySet())).homes().keySet())
        .containsExactly("go-test", "go-vet", "gofmt", "oxlint", "prettier", "ruff");
  }

  @Test
  void oxlintsExtensionsMatchInAnyCase() {
    ToolDefaults oxlint = Objects.requireNonNull(Linters.presets().get("oxlint"));
    List<Glob> globs = oxlint.files().stream().map(Glob::compile).toList();

    assertThat(List.of("a.ts", "src/A.TSX", "a.Mjs", "a.cts", "a.vue", "a.json", "a.mjsx"))
        .filteredOn(name -> globs.stream().noneMatch(glob -> glob.matches(name)))
        .containsExactly("a.json", "a.mjsx");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          echo 'a.ts:2:1: error eslint(no-x): no'; exit 1      | a.ts:2 eslint/no-x
          echo './a.ts:2:1: error eslint(no-x): no' >&2; exit 1 | a.ts:2 eslint/no-x
          echo 'a.ts:2:1: warning eslint(no-x): no'            | a.ts:2 eslint/no-x?
          echo 'a.ts:2:1: no [Error/eslint(no-x)]'; exit 1     | 'a.ts:2 '
          echo 'No files found to lint.'; exit 1               |
          echo 'Found 0 warnings and 0 errors.'                |
          """)
  void aWrapperAroundOxlintMayPrintLines(String script, @Nullable String finding) {
    standIn(OXLINT, script);

    assertThat(found("oxlint", stored("a.ts", "a"))).isEqualTo(Stream.ofNullable(finding).toList());
  }
}
