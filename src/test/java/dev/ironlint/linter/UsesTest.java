package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Scratch;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Known linters through the whole program: a policy, a hook and a commit. */
@Tag("real")
class UsesTest extends InSandbox {
  @BeforeEach
  void equip() {
    RealTools.equip(box);
    box.write(".gitignore", "node_modules\n");
    box.write(".oxlintrc.json", "{\"rules\":{\"no-debugger\":2}}");
    box.write("tsconfig.json", "{}");
    box.write("a.ts", "debugger;\nexport const a = 1;\n");
    box.write("b.ts", "import { a } from './a';\nexport const b: number = a;\n");
  }

  @Test
  void aWriteIsRefusedOnlyForWhatItAdds() {
    box.policy("checks: {js: {uses: oxlint}}\n");
    box.commit();

    assertThat(write("PreToolUse", "// note\ndebugger;\n").all()).isEmpty();
    assertThat(write("PreToolUse", "debugger;\nf();\ndebugger;\n").all())
        .contains("a.ts:3:1: eslint/no-debugger")
        .doesNotContain("a.ts:1", Scratch.PREFIX);
  }

  @Test
  void aCommitInALinkedWorktreeIsJudgedByItsIndex() {
    box.policy("checks: {js: {uses: oxlint}, types: {uses: tsc}}\n");
    box.commit();
    box.sh("git worktree add -q ../linked");
    box.directory = box.home.resolve("linked");
    box.write("../linked/a.ts", "debugger;\nexport const a = '';\ndebugger;\n");
    box.sh("git add a.ts && git show HEAD:a.ts >a.ts");

    Result result = box.run("check", "--staged");

    assertThat(result.status()).as(result.all()).isEqualTo(2);
    assertThat(result.all())
        .contains("a.ts:3:1: eslint/no-debugger", "b.ts:2:14: TS2322")
        .doesNotContain("a.ts:1", Scratch.PREFIX);
  }

  private Result write(String hook, String content) {
    Json payload =
        Json.object(
            "hook_event_name",
            hook,
            "session_id",
            "s",
            "tool_use_id",
            "t",
            "cwd",
            box.project.toString(),
            "tool_name",
            "Write",
            "tool_input",
            Json.object("file_path", box.project + "/a.ts", "content", content));
    return box.feed(JsonWriter.compact(payload), "hook", "claude-code");
  }

  @Test
  void codeThatIsCutAndPastedKeepsItsOldFindingsButOnlyOnce() {
    String function = "def total(prices):\n    l = sum(prices)\n    return l\n";
    box.write("ruff.toml", "lint.select = ['E']\n");
    box.write("cart.py", "rate = 5\n" + function);
    box.policy("checks: {python: {uses: ruff}}");
    box.commit();
    Claude claude = new Claude(box);

    assertThat(Claude.note(claude.write("sums.py", function).before())).contains("from cart.py");
    assertThat(claude.stop().err()).contains("sums.py:2:");
    assertThat(claude.edit("cart.py", function, "").silent()).isTrue();
    assertThat(claude.write("sums.py", function + "O = 1\n").before().err())
        .contains("sums.py:4:")
        .doesNotContain("sums.py:2:");
    assertThat(claude.write("sums.py", function).silent()).isTrue();
    assertThat(claude.write("again.py", function).refused()).isTrue();
    assertThat(claude.stop().all()).isEmpty();
    box.sh("git add -A");
    assertThat(box.run("check", "--staged").status()).isZero();
  }
}
