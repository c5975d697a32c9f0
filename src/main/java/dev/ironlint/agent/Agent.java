package dev.ironlint.agent;

import dev.ironlint.os.Environment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The coding agents that IronLint gates. */
public enum Agent {
  CLAUDE_CODE("claude-code", "Claude Code"),
  CODEX("codex", "Codex"),
  PI("pi", "pi"),
  OPENCODE("opencode", "OpenCode"),
  GEMINI("gemini", "Gemini CLI"),
  COPILOT("copilot", "Copilot CLI");

  private final String id;
  private final String title;

  Agent(String id, String title) {
    this.id = id;
    this.title = title;
  }

  public static Optional<Agent> withId(String id) {
    return Arrays.stream(values()).filter(agent -> agent.id.equals(id)).findFirst();
  }

  public String id() {
    return id;
  }

  public String title() {
    return title;
  }

  /** The file in a project that registers the hook. */
  public Path projectHookFile(Path root) {
    return root.resolve(
        switch (this) {
          case CLAUDE_CODE -> ".claude/settings.local.json";
          case CODEX -> ".codex/hooks.json";
          case PI -> ".pi/extensions/ironlint.ts";
          case OPENCODE -> ".opencode/plugins/ironlint.ts";
          case GEMINI -> ".gemini/settings.json";
          case COPILOT -> ".github/hooks/ironlint.json";
        });
  }

  /** The directory in a project that holds the agent's hooks and skills. */
  public String projectDirectory() {
    return switch (this) {
      case CLAUDE_CODE -> ".claude";
      case COPILOT -> ".github";
      case CODEX, PI, OPENCODE, GEMINI -> "." + id;
    };
  }

  /** The file that registers the hook for all of a user's projects. */
  public Path userHookFile(Environment environment) {
    return userDirectory(environment)
        .resolve(
            switch (this) {
              case CLAUDE_CODE, GEMINI -> "settings.json";
              case CODEX -> "hooks.json";
              case PI -> "extensions/ironlint.ts";
              case OPENCODE -> "plugins/ironlint.ts";
              case COPILOT -> "hooks/ironlint.json";
            });
  }

  /** Where the agent keeps a user's settings. */
  public Path userDirectory(Environment environment) {
    return switch (this) {
      case CLAUDE_CODE -> movable(environment, "CLAUDE_CONFIG_DIR", ".claude");
      case CODEX -> movable(environment, "CODEX_HOME", ".codex");
      case PI -> movable(environment, "PI_CODING_AGENT_DIR", ".pi/agent");
      case OPENCODE -> environment.configHome().resolve("opencode");
      case GEMINI -> movable(environment, "GEMINI_CLI_HOME", "").resolve(".gemini");
      case COPILOT -> movable(environment, "COPILOT_HOME", ".copilot");
    };
  }

  private static Path movable(Environment environment, String variable, String belowHome) {
    return environment.home().resolve(environment.get(variable).orElse(belowHome));
  }

  public boolean has(Ability ability) {
    return switch (ability) {
      case HEARS_NOTES_BEFORE_CALL -> this == CLAUDE_CODE || this == CODEX;
      case REPORTS_EVERY_END -> this == CLAUDE_CODE || this == GEMINI || this == PI;
      case EDITS_BY_PATCH -> this == CODEX;
    };
  }
}
