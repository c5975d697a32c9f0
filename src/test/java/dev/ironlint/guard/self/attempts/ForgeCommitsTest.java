package dev.ironlint.guard.self.attempts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForgeCommitsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "mcp__github__create_or_update_file",
        "mcp__work__push_files",
        "github-mcp-server-delete_file",
        "mcp_gitea_update_file",
        "gitlab_createCommit"
      })
  void aToolThatCommitsIsRefused(String tool) {
    assertThat(ForgeCommits.refusalOfTool(tool)).get().asString().contains(tool, "push with git");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mcp__github__get_file_contents",
        "mcp__github__get_commit",
        "mcp__github__create_pull_request",
        "mcp__gitlab__create_commit_comment",
        "mcp__filesystem__write_file",
        "mcp__git__git_commit"
      })
  void otherToolsPass(String tool) {
    assertThat(ForgeCommits.refusalOfTool(tool)).isEmpty();
  }
}
