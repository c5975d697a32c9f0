package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Sessions and subagents that share a checkout. */
class SeveralAuthorsTest extends InProject {
  private static final String BAD = "sed -i '1i debugger;' src/a.js";

  @BeforeEach
  void forbid() {
    box.policy(NO_NEW_DEBUGGER);
  }

  private Result as(String subagent, String event, String command) {
    return claude.event(
        event,
        "Bash",
        Json.object("command", command),
        "agent_id",
        subagent,
        "tool_use_id",
        subagent);
  }

  private Result stopOf(String subagent) {
    return claude.event("SubagentStop", null, null, "agent_id", subagent);
  }

  @Test
  void anotherSessionsFindingInTheSameFileHoldsOnlyThatSession() {
    Claude other = new Claude(box, "session-2");
    claude.edit("src/a.js", "1", "2");
    assertThat(other.bash(BAD).reported()).isTrue();

    assertSilent(claude.edit("src/a.js", "2", "3"));
    assertSilent(claude.stop());
    assertObjects(other.stop(), "src/a.js:1");
  }

  @Test
  void ofOverlappingSubagentsTheOneThatNamesTheFileOwesIt() {
    as("tester", "PreToolUse", "npm test");
    as("writer", "PreToolUse", BAD);
    box.sh(BAD);

    assertSilent(as("tester", "PostToolUse", "npm test"));
    assertSilent(stopOf("tester"));
    assertObjects(as("writer", "PostToolUse", BAD), "src/a.js:1");
    assertObjects(stopOf("writer"), "src/a.js:1");
  }

  @Test
  void aSubagentThatStillRunsDoesNotHoldItsParentUntilItHasGone() {
    as("writer", "PreToolUse", BAD);
    box.sh(BAD);
    as("writer", "PostToolUse", BAD);
    Json task = Json.object("id", "writer", "type", "subagent", "status", "running");

    assertSilent(claude.event("Stop", null, null, "background_tasks", List.of(task)));
    assertObjects(stopOf("writer"), "src/a.js:1");
    assertObjects(claude.stop(), "src/a.js:1");
  }

  @Test
  void aSessionThatTheAgentStartsIsItsOwnTool() {
    Claude child = new Claude(box, "child");

    Claude.Call call =
        claude.call("Bash", Json.object("command", "claude -p 'do it'"), () -> child.bash(BAD));

    assertObjects(call.after(), "src/a.js:1");
  }

  @Test
  void removingAWorktreeThatASubagentUsedIsNoNews() {
    box.commit();
    box.sh("git worktree add -q ../tree");
    box.directory = box.home.resolve("tree");
    as("helper", "PreToolUse", "make");
    as("helper", "PostToolUse", "make");
    box.directory = box.project;

    assertSilent(claude.bash("git worktree remove ../tree"));
    assertSilent(claude.stop());
  }

  @Test
  void aTreeThatACommandNamesFromOutsideIsCompared() {
    box.directory = box.top.resolve("tmp");

    Claude.Call call =
        claude.call(
            "Bash",
            Json.object("command", "make -C " + box.project),
            () -> box.write("src/a.js", "debugger;\n"));

    assertObjects(call.after(), "src/a.js:1");
    assertObjects(claude.stop(), "src/a.js:1");
  }
}
