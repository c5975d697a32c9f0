package dev.ironlint.guard.self.switches;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.SettingsDirectory;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;

/** The kinds of file through which the gate can be switched off. */
public final class ProtectedFile {
  public static final ProtectedFile POLICY = whole(Reach.EDIT_TOOLS, "the IronLint policy");
  public static final ProtectedFile SCRIPT = whole(Reach.EDIT_TOOLS, "part of the IronLint policy");
  public static final ProtectedFile LOG = whole(Reach.WHOLE, "IronLint's log");
  public static final ProtectedFile STORE =
      whole(Reach.WHOLE, "part of IronLint's approvals and state");
  public static final ProtectedFile PROGRAM = whole(Reach.WHOLE, "part of the installed IronLint");
  public static final ProtectedFile PLUGIN = whole(Reach.WHOLE, "part of IronLint's plugin");
  public static final ProtectedFile GIT_HOOK = whole(Reach.WHOLE, "among git's hooks");
  public static final ProtectedFile MARK =
      whole(Reach.WHOLE, "the mark that keeps committed hooks in force here");
  static final ProtectedFile FOLLOWED_REF =
      whole(Reach.WHOLE, "where git keeps the followed ref, whose policy counts as approved");
  public static final ProtectedFile GIT_CONFIG =
      new ProtectedFile(
          Reach.SETTINGS,
          "git's hook settings",
          (_, content, found) -> GitConfig.register(content.textWithoutBom(), found));
  static final ProtectedFile HUSKY_INIT =
      new ProtectedFile(
          Reach.SETTINGS,
          "husky's start-up script",
          (_, content, found) -> HookManagers.huskyInit(content.textWithoutBom(), found));
  public static final ProtectedFile HOOK_SCRIPT =
      new ProtectedFile(
          Reach.ENTRY,
          "the git hook that runs IronLint",
          (_, content, found) -> HookManagers.script(content.textWithoutBom(), found));
  static final ProtectedFile LEFTHOOK =
      new ProtectedFile(
          Reach.ENTRY,
          "the lefthook config that runs IronLint",
          (file, content, found) ->
              Lefthook.read(file, Documents.byExtension(file, content), found));
  static final ProtectedFile PRE_COMMIT =
      new ProtectedFile(
          Reach.ENTRY,
          "the pre-commit config that runs IronLint",
          (file, content, found) ->
              HookManagers.preCommit(Documents.byExtension(file, content), found));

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

  /** Notes what a file that is protected in part says about IronLint's hooks. */
  @FunctionalInterface
  interface Reader {
    void read(Path file, Bytes content, Registration found) throws JsonSyntaxException;
  }

  public final Reach reach;

  /** Completes "the file is ...". */
  public final String description;

  final Reader reader;

  private ProtectedFile(Reach reach, String description, Reader reader) {
    this.reach = reach;
    this.description = description;
    this.reader = reader;
  }

  private static ProtectedFile whole(Reach reach, String description) {
    return new ProtectedFile(reach, description, (_, _, _) -> {});
  }

  /** One of an agent's files. */
  public static ProtectedFile of(Agent agent, SettingsDirectory.Role role) {
    String description =
        switch (role) {
          case PLUGIN_LIST -> "the agent's list of plugins";
          case TRUSTED_FOLDERS -> "the agent's list of folders whose hooks it runs";
          case EXTENSION_LIST -> agent.title() + "'s extension settings";
          default -> agent.title() + "'s hook settings";
        };
    return role == SettingsDirectory.Role.PLUGIN
        ? PLUGIN
        : new ProtectedFile(
            role == SettingsDirectory.Role.HOOKS_DIRECTORY ? Reach.ENTRY : Reach.SETTINGS,
            description,
            new AgentSettings(agent, role));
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
