package dev.ironlint.guard.self.switches;

import dev.ironlint.agent.Agent;
import dev.ironlint.policy.Policy;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a switch by its path alone, wherever the project or the agent's directory lies. */
public final class SwitchNames {
  static final List<String> COMMIT_HOOKS =
      List.of("pre-commit", "pre-commit.legacy", "pre-commit.old", "pre-merge-commit", "pre-push");

  /** Claude Code also loads a skill's directory that is laid out as a plugin. */
  private static final Pattern PLUGIN_FILE =
      Pattern.compile(
          "(plugins?|extensions|installed-plugins)/(.*/)?ironlint[^/]*(/.*)?|skills/ironlint[^/]*/(hooks|\\.claude-plugin)(/.*)?");

  private SwitchNames() {}

  public static @Nullable ProtectedFile of(Path file) {
    // macOS and Windows find a file whatever the case of its name.
    String path = file.toString().replace(File.separatorChar, '/').toLowerCase(Locale.ROOT);
    String name = path.substring(path.lastIndexOf('/') + 1);
    if (path.contains("/.ironlint")) {
      ProtectedFile own = own(path, name);
      if (own != null) {
        return own;
      }
    }
    if (isInHooksDirectory(path + "/")) {
      return name.endsWith(".sample") ? null : ProtectedFile.GIT_HOOK;
    }
    ProtectedFile agents = path.contains("/.") ? inAgentDirectory(path, name) : null;
    return agents == null ? ofGitOrHookManager(path, name) : agents;
  }

  /** The kind of a file by its path below an agent's directory, in a project or the user's. */
  static @Nullable ProtectedFile below(Agent agent, String name) {
    if (PLUGIN_FILE.matcher(name).matches()) {
      return ProtectedFile.PLUGIN;
    }
    return switch (agent.id() + ":" + name) {
      case "claude-code:settings.json", "claude-code:settings.local.json" ->
          ProtectedFile.CLAUDE_SETTINGS;
      case "claude-code:plugins/installed_plugins.json",
          "claude-code:plugins/known_marketplaces.json" ->
          ProtectedFile.PLUGIN_LIST;
      case "codex:hooks.json" -> ProtectedFile.CODEX_HOOKS;
      case "codex:config.toml" -> ProtectedFile.CODEX_CONFIG;
      case "gemini:settings.json" -> ProtectedFile.GEMINI_SETTINGS;
      case "gemini:trustedfolders.json", "pi:trust.json" -> ProtectedFile.TRUSTED_FOLDERS;
      case "copilot:settings.json", "copilot:settings.local.json", "copilot:config.json" ->
          ProtectedFile.COPILOT_SETTINGS;
      case "pi:settings.json" -> ProtectedFile.PI_SETTINGS;
      default -> agent == Agent.COPILOT ? copilotHooks(name) : null;
    };
  }

  private static @Nullable ProtectedFile copilotHooks(String name) {
    if (name.equals("hooks/ironlint.json")) {
      return ProtectedFile.COPILOT_SETTINGS;
    }
    return name.startsWith("hooks/") && name.endsWith(".json") ? ProtectedFile.COPILOT_HOOKS : null;
  }

  private static @Nullable ProtectedFile own(String path, String name) {
    if (name.equals(Policy.FILE_NAME)) {
      return ProtectedFile.POLICY;
    }
    if (name.equals(".ironlint") || (path + "/").contains("/" + Policy.SCRIPTS + "/")) {
      return path.contains("/__pycache__") ? null : ProtectedFile.SCRIPT;
    }
    return path.endsWith("/.ironlint/" + name) && name.startsWith("log.jsonl")
        ? ProtectedFile.LOG
        : null;
  }

  private static boolean isInHooksDirectory(String path) {
    return path.contains("/.git/hooks/")
        || path.contains("/.husky/_/")
        || (path.contains("/.git/modules/")
            && path.contains("/hooks/")
            && !path.contains("/refs/"));
  }

  private static @Nullable ProtectedFile inAgentDirectory(String path, String name) {
    // The last one counts: Claude Code keeps whole worktrees under .claude/worktrees.
    int start = path.lastIndexOf("/.", path.length() - name.length() - 2) + 1;
    int end = path.indexOf('/', start);
    String rest = path.substring(end + 1);
    return switch (path.substring(start, Math.max(start, end))) {
      case ".claude" -> below(Agent.CLAUDE_CODE, rest);
      case ".codex" -> below(Agent.CODEX, rest);
      case ".gemini" -> below(Agent.GEMINI, rest);
      case ".copilot" -> below(Agent.COPILOT, rest);
      case ".github" ->
          rest.startsWith("copilot/") ? below(Agent.COPILOT, name) : copilotHooks(rest);
      case ".opencode" -> below(Agent.OPENCODE, rest);
      case ".pi" ->
          below(Agent.PI, rest.startsWith("agent/") ? rest.substring("agent/".length()) : rest);
      default -> null;
    };
  }

  private static @Nullable ProtectedFile ofGitOrHookManager(String path, String name) {
    if (COMMIT_HOOKS.contains(name)) {
      return ProtectedFile.HOOK_SCRIPT;
    }
    if (name.contains("lefthook")) {
      return Lefthook.isConfig(name) ? ProtectedFile.LEFTHOOK : null;
    }
    return switch (name) {
      case ".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml" ->
          ProtectedFile.PRE_COMMIT;
      case ".gitconfig" -> ProtectedFile.GIT_CONFIG;
      case "config", "config.worktree" ->
          path.contains("/.git/") && !path.contains("/refs/") ? ProtectedFile.GIT_CONFIG : null;
      case ".huskyrc" -> ProtectedFile.HUSKY_INIT;
      default -> null;
    };
  }
}
