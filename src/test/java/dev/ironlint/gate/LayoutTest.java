package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Layout waits for the stop, where `fix: true` repairs it. The formatter squeezes spaces. */
class LayoutTest extends InProject {
  private static final String UNTIDY = "echo   a\n";
  private static final String TIDY = "echo a\n";

  @BeforeEach
  void installFormatter() {
    box.script(
        ".venv/bin/shfmt",
        """
        #!/bin/sh
        mode=$1; shift
        case $mode in
          --filename) text=$(cat)
            case $text in *'(('*) echo "$1:1:1: unclosed" >&2; exit 1;; esac
            echo "$text" | tr -s ' ';;
          --list) grep -l '  ' "$@"; exit 0;;
          --write) for f; do text=$(tr -s ' ' < "$f"); echo "$text" > "$f"; done;;
        esac
        """);
    box.write("old.sh", "echo   old\n");
    box.write("tidy.sh", "echo tidy\n");
    use("");
  }

  private void use(String keys) {
    box.policy("checks: {format: {uses: shfmt" + keys + "}}");
    box.commit();
  }

  private Result subagentWrites(String file, String content) {
    Json input = Json.object("file_path", box.project.resolve(file), "content", content);
    claude.event("PreToolUse", "Write", input, "agent_id", "helper");
    box.write(file, content);
    return claude.event("PostToolUse", "Write", input, "agent_id", "helper");
  }

  @Test
  void waitsWithOneLineAndTheStopGivesTheCommand() {
    assertThat(Claude.note(claude.write("new one.sh", UNTIDY).before()))
        .contains("new one.sh can wait")
        .hasLineCount(1);
    String command = "./.venv/bin/shfmt --write './new one.sh'";
    assertObjects(claude.stop(), command);
    assertThat(box.read("new one.sh")).isEqualTo(UNTIDY);
    claude.bash(command);
    assertSilent(claude.stop());
  }

  @Test
  void aNewSyntaxErrorIsRefused() {
    assertObjects(claude.propose("a.sh", "echo ((\n"), "unclosed");
  }

  @Test
  void anEmptyListDefersNothing() {
    use(", defer: []");
    assertObjects(claude.propose("a.sh", UNTIDY), "not formatted");
  }

  @Test
  void fixRewritesAtTheStopOnlyWhatWasFormattedOrIsNew() {
    use(", fix: true");
    assertSilent(claude.write("a.sh", UNTIDY));
    assertSilent(script("echo 'echo   a' >> tidy.sh; echo 'echo   a' >> old.sh"));
    assertThat(box.read("a.sh")).isEqualTo(UNTIDY);
    box.write("persons.sh", UNTIDY);

    Result stop = claude.stop();

    assertThat(stop.status()).isZero();
    assertThat(Claude.forPerson(stop)).isEqualTo("IronLint formatted a.sh, tidy.sh.");
    assertThat(List.of("a.sh", "tidy.sh", "old.sh", "persons.sh"))
        .map(box::read)
        .containsExactly(TIDY, "echo tidy\n" + TIDY, "echo   old\n" + UNTIDY, UNTIDY);
    assertThat(owed()).isEmpty();
  }

  @Test
  void anotherChecksLayoutFindingIsSilentWhereAFormatterFixes() {
    box.policy("checks: {format: {uses: shfmt, fix: true}, also: {uses: shfmt}}");
    assertSilent(claude.write("a.sh", UNTIDY));
    assertThat(claude.stop().status()).isZero();
  }

  @Test
  void whatFixWroteIsTheAgentsAndIsJudged() {
    box.policy(
        "checks: {format: {uses: shfmt, fix: true}, echo: {files: '*.sh', forbid: 'echo a'}}");
    assertSilent(claude.write("a.sh", UNTIDY));
    assertObjects(claude.stop(), "[echo] a.sh", "IronLint formatted a.sh. Read a file again");
    assertObjects(claude.stop(), "[echo] a.sh");
  }

  @Test
  void aCheckAndACommitStayStrictAndNeverRewrite() {
    use(", fix: true");
    claude.write("a.sh", UNTIDY);
    box.sh("git add a.sh");
    assertThat(box.run("check").status()).isEqualTo(2);
    Result commit = box.run("check", "--staged");
    assertThat(commit.status()).isEqualTo(2);
    assertThat(commit.all()).contains("shfmt --write ./a.sh");
    assertThat(box.read("a.sh")).isEqualTo(UNTIDY);
  }

  @Test
  void aSubagentsStopLeavesItToTheAgents() {
    use(", fix: true");
    subagentWrites("a.sh", UNTIDY);
    assertSilent(claude.event("SubagentStop", null, null, "agent_id", "helper"));
    assertThat(box.read("a.sh")).isEqualTo(UNTIDY);
    assertThat(claude.stop().status()).isZero();
    assertThat(box.read("a.sh")).isEqualTo(TIDY);
  }

  @Test
  void aFileThatARunningSubagentWorksOnIsNotRewritten() {
    use(", fix: true");
    claude.write("a.sh", UNTIDY);
    claude.write("b.sh", UNTIDY);
    subagentWrites("a.sh", UNTIDY + TIDY);
    claude.event(
        "Stop",
        null,
        null,
        "background_tasks",
        List.of(Json.object("id", "helper", "type", "subagent", "status", "running")));
    assertThat(box.read("a.sh")).isEqualTo(UNTIDY + TIDY);
    assertThat(box.read("b.sh")).isEqualTo(TIDY);
  }

  @Test
  void aSessionThatNeverEndedItsTurnDoesNotKeepAFileFromRepair() {
    use(", fix: true");
    new Claude(box, "killed").write("tidy.sh", UNTIDY);
    box.sh("git checkout tidy.sh");
    claude.prompt();
    claude.write("tidy.sh", UNTIDY);
    assertThat(Claude.forPerson(claude.stop())).isEqualTo("IronLint formatted tidy.sh.");
  }

  @Test
  void aFileThatAnotherSessionIsAboutToEditIsNotRewritten() {
    use(", fix: true");
    claude.write("tidy.sh", UNTIDY);
    new Claude(box, "other").propose("tidy.sh", UNTIDY + TIDY);
    assertObjects(claude.stop(), "shfmt --write ./tidy.sh");
    assertThat(box.read("tidy.sh")).isEqualTo(UNTIDY);
  }

  @Test
  void aDebtThatWasGivenUpIsRepairedInALaterTurn() {
    claude.write("a.sh", UNTIDY);
    assertObjects(claude.stop(), "not formatted");
    assertThat(Stream.generate(claude::stop).limit(5)).anyMatch(stop -> stop.status() == 0);
    box.policy("checks: {format: {uses: shfmt, fix: true}}");
    claude.prompt();
    assertThat(Claude.forPerson(claude.stop())).contains("IronLint formatted a.sh.");
    assertThat(owed()).isEmpty();
  }

  @Test
  void fixFollowsAFileThatWasMovedAndCommitted() {
    use(", fix: true");
    claude.write("tidy.sh", "echo tidy\n" + UNTIDY);
    claude.bash("git mv tidy.sh moved.sh && git mv old.sh older.sh && git commit -qam move");
    assertThat(Claude.forPerson(claude.stop())).isEqualTo("IronLint formatted moved.sh.");
  }

  @Test
  void fixNeedsAToolThatCan() {
    use(", fix: true");
    assertThat(box.run("show-resolved-config", "--format", "json").out()).contains("\"fix\"");
    box.write(".ironlint.yml", "checks: {types: {uses: tsc, fix: true}}");
    assertThat(box.run("validate").all()).contains("can repair layout");
  }
}
