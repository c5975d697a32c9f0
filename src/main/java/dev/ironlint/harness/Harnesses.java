package dev.ironlint.harness;

import dev.ironlint.agent.Agent;
import dev.ironlint.harness.claude.ClaudeSettingsHook;
import dev.ironlint.harness.codex.Codex;
import dev.ironlint.harness.copilot.CopilotHookFile;
import dev.ironlint.harness.gemini.Gemini;
import dev.ironlint.harness.opencode.OpenCode;
import dev.ironlint.harness.pi.Pi;
import dev.ironlint.harness.qwen.Qwen;
import dev.ironlint.harness.vscode.VsCode;

/** The adapter for each agent. */
public final class Harnesses {
  private Harnesses() {}

  /**
   * @param builtInPolicy whether the hook may have a built-in policy in the place of the project's
   */
  public static Harness of(Agent agent, boolean builtInPolicy) {
    return switch (agent) {
      case CLAUDE_CODE -> new ClaudeSettingsHook(builtInPolicy);
      case CODEX -> new Codex();
      case PI -> new Pi();
      case OPENCODE -> new OpenCode();
      case GEMINI -> new Gemini();
      case COPILOT -> new CopilotHookFile();
      case VSCODE -> new VsCode();
      case QWEN -> new Qwen();
    };
  }
}
