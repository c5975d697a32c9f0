package dev.ironlint.guard.self.switches;

import dev.ironlint.policy.Policy;
import dev.ironlint.trust.InstallMark;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tells a switch by its path alone, wherever the project or the agent's directory lies. */
public final class SwitchNames {
  static final List<String> COMMIT_HOOKS =
      List.of("pre-commit", "pre-commit.legacy", "pre-commit.old", "pre-merge-commit", "pre-push");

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
      return name.matches(".*(\\.(sample|bak|backup|old|orig|off|disabled)|~)")
          ? null
          : ProtectedFile.GIT_HOOK;
    }
    ProtectedFile agents = path.contains("/.") ? AgentFiles.byPath(path) : null;
    return agents == null ? ofGitOrHookManager(path, name) : agents;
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
      case InstallMark.NAME -> ProtectedFile.MARK;
      case ".gitconfig" -> ProtectedFile.GIT_CONFIG;
      case "config", "config.worktree" ->
          path.contains("/.git/") && !path.contains("/refs/") ? ProtectedFile.GIT_CONFIG : null;
      case ".huskyrc" -> ProtectedFile.HUSKY_INIT;
      default -> null;
    };
  }
}
