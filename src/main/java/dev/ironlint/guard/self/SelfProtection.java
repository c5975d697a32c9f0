package dev.ironlint.guard.self;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.SettingsDirectory;
import dev.ironlint.change.FileChange;
import dev.ironlint.git.Git;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Guard;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.self.switches.FollowedRefFiles;
import dev.ironlint.guard.self.switches.ProtectedFile;
import dev.ironlint.guard.self.switches.Registration;
import dev.ironlint.guard.self.switches.SwitchFiles;
import dev.ironlint.guard.self.switches.SwitchNames;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.DisableDirective;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.trust.InstallMark;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Keeps an agent's file changes away from the gate's own switches. */
public record SelfProtection(Invocation invocation) implements Guard {
  public static final String NAME = "self-protection";

  @Override
  public String id() {
    return NAME;
  }

  @Override
  public boolean watches(Path file) {
    return concerns(file, invocation);
  }

  @Override
  public List<Objection> review(ChangeSet set) {
    Map<Path, FileChange> together = FileChange.byPath(set.changes());
    List<Objection> objections = new ArrayList<>();
    for (FileChange change : set.changes()) {
      review(withMovedContent(change, together), invocation).ifPresent(objections::add);
    }
    return objections;
  }

  /** Judges one change, made or proposed, by any route. Quick for an ordinary file. */
  public static Optional<Objection> review(FileChange change, Invocation invocation) {
    ProtectedFile kind = new SwitchFiles(invocation).kindOf(change.path());
    Optional<String> reason = kind == null ? Optional.empty() : harm(kind, change);
    if (reason.isEmpty() && ProtectedFile.GIT_CONFIG.equals(kind)) {
      reason = FollowedRefFiles.harmToRemote(change, invocation);
    }
    // A policy may well name the directive, to search for it or to explain it.
    if (reason.isEmpty() && (kind == null || kind.reach != ProtectedFile.Reach.EDIT_TOOLS)) {
      reason = addedDirective(change, invocation);
    }
    return reason.map(message -> new Objection(NAME, change.path(), message));
  }

  /** Whether a file holds a switch: an edit of it must be known beforehand. */
  public static boolean concerns(Path file, Invocation invocation) {
    ProtectedFile kind = new SwitchFiles(invocation).kindOf(file);
    return kind != null
        && kind.reach != ProtectedFile.Reach.EDIT_TOOLS
        && (kind.reach != ProtectedFile.Reach.ENTRY || kind.isInUse(file));
  }

  /**
   * The state of each hook registration that bears on a project, git's included. Two states differ
   * only if a hook does: another setting in the same file leaves its entry as it was. A file that
   * says nothing about IronLint's hooks has no entry.
   */
  public static Map<Path, String> switches(Path root, Invocation invocation) {
    Map<Path, String> states = new TreeMap<>();
    new SwitchFiles(invocation)
        .around(root)
        .forEach(
            (file, kind) -> {
              String state = file.toFile().canRead() ? state(kind, file, root) : "";
              if (!state.isEmpty()) {
                states.put(file, Bytes.of(state).sha256());
              }
            });
    // The mark bears only on a project's own hook files.
    if (states.keySet().stream()
        .allMatch(file -> !file.startsWith(root) || file.endsWith(InstallMark.NAME))) {
      states.keySet().removeIf(file -> file.endsWith(InstallMark.NAME));
    }
    return states;
  }

  /** Why a settings file, as it now is, must not be loaded into a running session. */
  public static Optional<String> disablesHooks(Path settingsFile) {
    // Only Claude Code reloads its settings, and a variable can move its directory anywhere.
    ProtectedFile named = SwitchNames.of(settingsFile);
    ProtectedFile kind =
        named != null && named.isProtectedInPart()
            ? named
            : ProtectedFile.of(Agent.CLAUDE_CODE, SettingsDirectory.Role.SETTINGS);
    return Registration.onDisk(kind, settingsFile).whyOff();
  }

  /** A directive that arrives with its file is not added. */
  private FileChange withMovedContent(FileChange change, Map<Path, FileChange> together) {
    if (change.movedFrom() == null || change.before() != null || watches(change.path())) {
      return change;
    }
    return Optional.ofNullable(together.get(change.movedFrom()))
        .map(source -> new FileChange(change.path(), source.before(), change.after()))
        .orElse(change);
  }

  private static String state(ProtectedFile kind, Path file, Path root) {
    if (kind == ProtectedFile.GIT_HOOK
        || kind == ProtectedFile.PLUGIN
        || kind == ProtectedFile.MARK) {
      String mode =
          kind == ProtectedFile.GIT_HOOK && file.toFile().canExecute() ? "executable " : "there ";
      return mode + Disk.read(file).map(Bytes::sha256).orElse("");
    }
    String state = kind.isProtectedInPart() ? Registration.onDisk(kind, file).stateFor(root) : "";
    return kind == ProtectedFile.HOOK_SCRIPT && !state.isEmpty()
        ? state + file.toFile().canExecute()
        : state;
  }

  private static Optional<String> harm(ProtectedFile kind, FileChange change) {
    if (Objects.equals(change.before(), change.after())) {
      return Optional.empty();
    }
    String name = Printable.line(RealPaths.name(change.path()));
    return switch (kind.reach) {
      // A policy that went with its whole directory governs nothing any more.
      case EDIT_TOOLS ->
          kind == ProtectedFile.POLICY
                  && change.after() == null
                  && Files.exists(RealPaths.parent(change.path()))
              ? Optional.of(
                  name
                      + " is the IronLint policy, and deleting or moving it switches its checks off."
                      + " Keep the file and fix what the checks report. "
                      + ProtectedFile.ASK)
              : Optional.empty();
      case WHOLE ->
          change.before() == null && kind.isHarmlessNewHook(change.path())
              ? Optional.empty()
              : Optional.of(
                  name
                      + " is "
                      + kind.description
                      + ", which an agent may not change. Leave it as it was. "
                      + ProtectedFile.ASK);
      case SETTINGS, ENTRY ->
          harmToHooks(kind, change)
              .map(
                  harm ->
                      "This change to "
                          + name
                          + " puts IronLint's hooks at risk: "
                          + Printable.line(harm)
                          + ". Leave that part as it was; the rest of the file is yours to edit. "
                          + ProtectedFile.ASK);
    };
  }

  private static Optional<String> harmToHooks(ProtectedFile kind, FileChange change) {
    Registration before = Registration.of(kind, change.path(), change.before());
    if (before.isUnreadable()
        && Registration.mentionsUs(change.beforeOrEmpty().text())
        && !Registration.mentionsUs(change.afterOrEmpty().text())) {
      return Optional.of("it removes IronLint's entry");
    }
    return Registration.of(kind, change.path(), change.after()).harmSince(before);
  }

  private static Optional<String> addedDirective(FileChange change, Invocation invocation) {
    Set<String> ids = DisableDirective.idsIn(change.afterOrEmpty());
    if (ids.isEmpty()) {
      return Optional.empty();
    }
    Set<String> added = new LinkedHashSet<>(ids);
    added.removeAll(DisableDirective.idsIn(change.beforeOrEmpty()));
    Path origin = change.movedFrom();
    if (origin != null && !added.isEmpty()) {
      added.removeAll(beforeMove(origin, invocation).map(DisableDirective::idsIn).orElse(ids));
    }
    return added.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "This change adds an `ironlint-disable:` directive for "
                + Printable.line(String.join(", ", added))
                + ", and only a person may switch a check off. Take it out and fix what the check reports."
                + " If the check is wrong here, tell the user why.");
  }

  /** Once a move has landed, only git still knows the file under its old name. */
  private static Optional<Bytes> beforeMove(Path origin, Invocation invocation) {
    return Disk.read(origin)
        .or(
            () ->
                Git.around(RealPaths.parent(origin), invocation)
                    .flatMap(git -> git.fileAt("HEAD", origin)));
  }
}
