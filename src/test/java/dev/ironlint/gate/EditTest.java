package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.state.Debt;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Disk;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.Result;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditTest extends EditScenarios {
  @Test
  void aCheckThatWritesACacheDoesNotRevokeItsOwnTrust() {
    box.script(
        ".ironlint/scripts/c.sh",
        "#!/bin/sh\nmkdir -p .ironlint/scripts/__pycache__; date +%N > .ironlint/scripts/__pycache__/m.pyc\n");
    check(".ironlint/scripts/c.sh");

    assertSilent(claude.propose("a.txt", "1"));
    assertSilent(claude.propose("a.txt", "2"));
  }

  @Test
  void aCrlfFileIsCheckedAsTheAgentWouldWriteIt() {
    box.write("a.txt", "one\r\ntwo\r\n");
    check("cat > ../seen");

    claude.event(
        "PreToolUse",
        "Edit",
        Json.object("file_path", "a.txt", "old_string", "one\ntwo", "new_string", "one\n2"));

    assertThat(box.read("../seen")).isEqualTo("one\r\n2\r\n");
  }

  @Test
  void aFileIsJudgedByItsOwnPolicyFromAnyDirectory() {
    box.write("pkg/.ironlint.yml", "checks: {inner: {files: '*', forbid: inner}}");
    box.run("trust", "--config", "pkg/.ironlint.yml");
    box.sh("git worktree add -q ../wt");
    box.env.put("CLAUDE_PROJECT_DIR", box.project.toString());
    box.directory = box.project.resolve("src");

    assertObjects(claude.propose("src/a.js", "debugger"), "no-debugger");
    assertObjects(claude.propose("pkg/a.js", "inner"), "[inner] pkg/a.js");
    assertSilent(claude.propose("pkg/a.js", "debugger"));
    assertObjects(claude.propose("../wt/src/a.js", "debugger"), "[no-debugger] src/a.js");
    assertSilent(claude.propose("../elsewhere/a.js", "debugger"));
    assertObjects(claude.bash("ironlint trust").before(), "self-protection");
  }

  @Test
  void theTempFileWorksInANewDirectoryAndFromAScriptAndIsNeverNamed() {
    box.script(
        ".ironlint/scripts/c.sh",
        "#!/bin/sh\ncase $IRONLINT_TMPFILE in *.test.js) exit 0;; esac\n! grep -Hn debugger \"$IRONLINT_TMPFILE\"\n");
    check(".ironlint/scripts/c.sh");
    String before =
        box.sh("find . -path ./.git -prune -o -not -path './.ironlint/*' -print | sort");

    Result refusal = claude.propose("src/new/deep/x.js", "debugger;");

    assertObjects(refusal, "src/new/deep/x.js:1:debugger;");
    assertThat(refusal.all()).doesNotContain("ironlint-tmp");
    assertSilent(claude.propose("src/x.test.js", "debugger;"));
    assertThat(box.sh("find . -path ./.git -prune -o -not -path './.ironlint/*' -print | sort"))
        .isEqualTo(before);
    assertThat(box.top.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void aProgramOnThePathGetsATempFileToo() {
    box.script("../bin/lint", "#!/bin/sh\n! grep -q debugger \"$IRONLINT_TMPFILE\"\n");
    box.env.put("PATH", box.home.resolve("bin") + ":" + box.env.get("PATH"));
    check("lint");

    assertObjects(claude.propose("a.js", "debugger"), "c blocked");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nosuchtool",
        "! nosuchtool",
        "nosuchtool | cat",
        "! nosuchtool 2>/dev/null",
        "! grep -E '('",
        "if then",
        "kill -9 $$",
        "exit 200"
      })
  void aCheckThatCannotRunIsToldOwedAndNeverLoggedAsAPass(String command) {
    check(command);

    Claude.Call call = claude.write("a.txt", "x");

    assertThat(call.refused()).isFalse();
    assertThat(Claude.forPerson(call.before())).contains("could not check a.txt");
    assertThat(log()).contains("internal_error").doesNotContain("\"pass\"");
    Result stop = claude.stop();
    assertThat(stop.status()).isZero();
    assertThat(Claude.forPerson(stop)).contains("could not check");
    assertThat(owed()).extracting(Debt::kind).containsExactly(Debt.Kind.UNCHECKED);
  }

  @Test
  void failingClosedRefusesWhatCouldNotBeChecked() {
    check("nosuchtool", "on_error", "block");
    assertObjects(claude.propose("a.txt", "x"), "could not check", "nosuchtool");
    assertThat(box.run("check", "--file", "a.txt", "--content", "x").status()).isEqualTo(2);

    check("nosuchtool");
    box.env.put("IRONLINT_FAIL_CLOSED_ON_INTERNAL", "1");
    assertObjects(claude.propose("a.txt", "x"), "could not check");
  }

  @Test
  void aDirectiveCountsOnlyIfItWasThereOrAPersonAllowedIt() {
    String exempt = "// ironlint-disable: no-debugger voilà 你好\ndebugger;\n";
    Result refusal = claude.propose("src/a.js", exempt);
    assertObjects(refusal, "self-protection", "[no-debugger]");

    assertThat(box.run("allow", allowId(refusal)).status()).isZero();
    assertObjects(claude.propose("src/a.js", exempt + "\n"), "self-protection");
    assertSilent(claude.write("src/a.js", exempt));
    assertSilent(claude.edit("src/a.js", "debugger;", "debugger; debugger;"));
    assertSilent(claude.stop());
    assertThat(log()).contains("\"skipped\"", "disabled");
  }

  @Test
  void anEditThatCreatesAFileIsChecked() {
    assertObjects(
        claude.event(
            "PreToolUse",
            "Edit",
            Json.object("file_path", "new.js", "old_string", "", "new_string", "debugger")),
        "new.js");
  }

  @Test
  void theAgentGetsAShortPlainMessageHoweverMuchACheckPrints() {
    check("yes | head -c 20000000; printf '\\033]0;title\\007' >&2; exit 1");

    Result refusal = claude.propose("a.txt", "x");

    assertThat(refusal.err()).hasSizeLessThan(30_000).contains("output cut");
    assertThat(
            box.run("check", "--file", "a.txt", "--content", "x", "--format", "json")
                .json()
                .get("blocks")
                .items()
                .getFirst()
                .string("message"))
        .hasSizeLessThanOrEqualTo(64 << 10)
        .endsWith("[output cut at 64 KiB]");
  }

  @Test
  void checksRunSideBySideUnlessThePolicySaysOtherwise() {
    String meet =
        "{files: '*', run: 'touch ../%s; until [ -e ../%s ]; do sleep 0.01; done', timeout_secs: %d}";
    box.policy(
        "checks: {a: "
            + meet.formatted("a", "b", 30)
            + ", b: "
            + meet.formatted("b", "a", 30)
            + "}");
    assertSilent(claude.propose("x", "x"));

    box.policy(
        "execution: {jobs: 1}\nchecks: {a: "
            + meet.formatted("c", "d", 1)
            + ", b: "
            + meet.formatted("d", "c", 1)
            + "}");
    assertThat(Claude.forPerson(claude.propose("x", "x")))
        .contains("with a: timeout")
        .doesNotContain("with b");
  }

  @Test
  void aTimeOutCoversAllStepsEndsTheChildrenAndKeepsTheOutput() {
    box.policy(
        "checks: {c: {files: '*', timeout_secs: 1, steps: [{run: sleep 0.7}, {run: 'echo REASON; sleep 0.7'}]}}");
    assertThat(Claude.forPerson(claude.propose("x", "x"))).contains("timeout after 1s");

    check("echo REASON; sleep 40 & echo $! > ../pid; wait", "timeout_secs", 1);
    assertThat(Claude.forPerson(claude.propose("x", "x"))).contains("timeout", "REASON");
    Eventually.holds(
        "the child ends", () -> !Eventually.isRunning(Long.parseLong(box.read("../pid").strip())));

    check("echo REASON; setsid sleep 1 & sleep 0.1; exit 1");
    assertObjects(claude.propose("x", "x"), "REASON");
  }

  @Test
  void aCorruptApprovalIsCalledCorrupt() {
    box.sh("for f in ../.config/ironlint/approvals/*.json; do echo '{' > $f; done");

    assertObjects(claude.propose("a.txt", "x"), "corrupt");
  }

  @Test
  void aForbiddenMatchIsReportedByPlaceAndNeverLogged() {
    box.policy(
        """
        checks:
          keys: {files: '**', forbid: 'AKIA[0-9A-Z]{16}', message: Read the key from the environment.}
          echo: {files: '**', run: '! grep -n key'}
        """);

    Result refusal = claude.propose("a.txt", "one\r\nkey = AKIA0123456789ABCDEF\r\n");

    assertObjects(refusal, "a.txt:2:7: Read the key from the environment.");
    assertThat(log()).contains("[masked]").doesNotContain("AKIA0123");
  }

  @Test
  void anEditThatCannotBeWorkedOutIsCheckedAfterItLands() {
    Json input = Json.object("target_file", box.project.resolve("src/a.js"), "code_edit", "// ...");

    Claude.Call call = claude.call("morph_edit", input, () -> box.write("src/a.js", "debugger;"));

    assertThat(Claude.forPerson(call.before())).contains("could not check this edit");
    assertObjects(call.after(), "has landed");
  }

  @Test
  void aPayloadThatIsNotJsonIsNoSilentPass() {
    Result answer = box.feed("{\"tool_name\":", "hook", "claude-code");

    assertThat(answer.status()).isZero();
    assertThat(Claude.forPerson(answer)).contains("not valid JSON");
  }

  @Test
  void aPatchReportsEveryBadFileAndShowsChecksItsSiblings() {
    check(
        "cut -f1 \"$IRONLINT_PROPOSED_MANIFEST\"; cat $(cut -f2 \"$IRONLINT_PROPOSED_MANIFEST\"); exit 1");
    String patch =
        "*** Begin Patch\n*** Add File: one.js\n+first\n*** Add File: two.js\n+second\n*** End Patch";

    Result refusal =
        box.feed(
            claude.payload("PreToolUse", "apply_patch", Json.object("command", patch)),
            "hook",
            "codex");

    assertObjects(refusal, "[c] one.js", "[c] two.js", box.project + "/two.js\n  first\n  second");
  }

  @Test
  void editsOfOneBatchAreJudgedInSumThoughTheDiskIsStale() {
    box.write("src/a.js", "debuXfoo\n");
    BiFunction<String, String, Result> edit =
        (old, replacement) ->
            box.feed(
                JsonWriter.compact(
                    Json.object(
                        "session",
                        "s",
                        "cwd",
                        box.project,
                        "tool",
                        "edit",
                        "args",
                        Json.object(
                            "filePath", "src/a.js", "oldString", old, "newString", replacement))),
                "hook",
                "opencode");

    assertSilent(edit.apply("X", "g"));
    assertObjects(edit.apply("foo", "ger"), "debugger");
  }

  @Test
  void aCheckAfterTheWriteGivesFeedbackAndIsOwed() {
    check("! grep -n BAD \"$IRONLINT_FILE\"", "on", List.of("after-write"));

    assertObjects(claude.write("a.txt", "BAD\n").after(), "has landed", "1:BAD");
    assertObjects(claude.stop(), "1:BAD");
  }

  @Test
  void aWriteCheckThatOpensTheRealFileIsAskedAgainAtTheStop() {
    check("! grep -n debugger \"$IRONLINT_FILE\"");

    assertSilent(claude.write("src/a.js", "debugger;\n"));
    assertObjects(claude.stop(), "1:debugger;");
  }

  @Test
  void withoutAPolicyNothingIsSaidOrStored() {
    box.directory = Disk.privateDirectory(box.top.resolve("other"));

    assertSilent(claude.write("../../other/a.js", "debugger"));
    assertSilent(claude.bash("git init -q && git commit -q --allow-empty --no-verify -m x"));
    assertSilent(claude.stop());
    assertThat(box.home.resolve(".local/state/ironlint/sessions")).doesNotExist();
  }
}
