package dev.ironlint.guard.self.switches;

import dev.ironlint.os.RealPaths;
import java.nio.file.Path;

/** The kinds of file through which the gate can be switched off. */
public enum ProtectedFile {
  POLICY(Reach.EDIT_TOOLS, "the IronLint policy"),
  SCRIPT(Reach.EDIT_TOOLS, "part of the IronLint policy"),
  LOG(Reach.WHOLE, "IronLint's log"),
  STORE(Reach.WHOLE, "part of IronLint's approvals and state"),
  PROGRAM(Reach.WHOLE, "part of the installed IronLint"),
  PLUGIN(Reach.WHOLE, "part of IronLint's plugin"),
  GIT_HOOK(Reach.WHOLE, "among git's hooks"),
  CLAUDE_SETTINGS(Reach.SETTINGS, "Claude Code's hook settings"),
  CODEX_HOOKS(Reach.SETTINGS, "Codex's hook settings"),
  CODEX_CONFIG(Reach.SETTINGS, "Codex's hook settings"),
  GEMINI_SETTINGS(Reach.SETTINGS, "Gemini CLI's hook settings"),
  COPILOT_SETTINGS(Reach.SETTINGS, "Copilot CLI's hook settings"),
  PI_SETTINGS(Reach.SETTINGS, "pi's extension settings"),
  PLUGIN_LIST(Reach.SETTINGS, "the agent's list of plugins"),
  TRUSTED_FOLDERS(Reach.SETTINGS, "the agent's list of folders whose hooks it runs"),
  GIT_CONFIG(Reach.SETTINGS, "git's hook settings"),
  HUSKY_INIT(Reach.SETTINGS, "husky's start-up script"),
  COPILOT_HOOKS(Reach.ENTRY, "Copilot CLI's hook settings"),
  HOOK_SCRIPT(Reach.ENTRY, "the git hook that runs IronLint"),
  LEFTHOOK(Reach.ENTRY, "the lefthook config that runs IronLint"),
  PRE_COMMIT(Reach.ENTRY, "the pre-commit config that runs IronLint");

  /** Ends the refusal of what only a person may do. */
  public static final String ASK = "If the task needs it, ask the user to do it.";

  /** How much of a file is protected. */
  public enum Reach {
    /** Edit tools may change it, since a change waits for a person's trust. The shell may not. */
    EDIT_TOOLS,
    WHOLE,
    /** The part that bears on hooks, which any such file can come to have. */
    SETTINGS,
    /** IronLint's entry. A file without one is an ordinary file. */
    ENTRY
  }

  public final Reach reach;

  /** Completes "the file is ...". */
  public final String description;

  ProtectedFile(Reach reach, String description) {
    this.reach = reach;
    this.description = description;
  }

  public boolean isProtectedInPart() {
    return reach == Reach.SETTINGS || reach == Reach.ENTRY;
  }

  /** Whether it needs the right to be run. */
  public boolean isRun() {
    return this == SCRIPT || this == PROGRAM || this == GIT_HOOK || this == HOOK_SCRIPT;
  }

  /** Whether removing the file, as it is on disk, would take anything from the gate. */
  public boolean isInUse(Path file) {
    return file.toFile().canRead()
        && (!isProtectedInPart() || Registration.onDisk(this, file).hasSupports());
  }

  /** A hook that is new and has no part in a commit takes nothing away. */
  public boolean isHarmlessNewHook(Path file) {
    return this == GIT_HOOK
        && RealPaths.parent(file).endsWith("hooks")
        && RealPaths.name(file)
            .matches("post-[a-z]+|commit-msg|prepare-commit-msg|pre-push|pre-rebase");
  }
}
