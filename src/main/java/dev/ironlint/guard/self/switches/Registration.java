package dev.ironlint.guard.self.switches;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.TomlAndYaml;
import dev.ironlint.os.Disk;
import dev.ironlint.shell.Argument;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one file says about IronLint's hooks. A change must keep each support and add no obstacle.
 */
public final class Registration {
  /**
   * One thing that keeps a hook running, or stops it.
   *
   * @param identity equal for as long as the fact is unchanged
   * @param project the directory that it is about, or "" if it holds everywhere
   */
  private record Fact(String identity, String project) {}

  /**
   * The wording of an obstacle.
   *
   * @param conclusive whether hooks are off for sure, whoever put it there
   */
  private record Obstacle(String description, boolean conclusive) {}

  private final Map<Fact, String> supports = new LinkedHashMap<>();
  private final Map<Fact, Obstacle> obstacles = new LinkedHashMap<>();
  private boolean unreadable;

  /** Reads a file that is protected in part. Null content is a file that does not exist. */
  public static Registration of(ProtectedFile kind, Path file, @Nullable Bytes content) {
    Registration registration = new Registration();
    String text = content == null ? "" : content.textWithoutBom();
    if (content == null || text.isBlank()) {
      return registration;
    }
    try {
      switch (kind) {
        case CODEX_CONFIG -> CodexConfig.read(file, TomlAndYaml.toml(text), registration);
        case GIT_CONFIG -> GitConfig.register(text, registration);
        case HOOK_SCRIPT -> HookManagers.script(text, registration);
        case HUSKY_INIT -> HookManagers.huskyInit(text, registration);
        case LEFTHOOK -> Lefthook.read(file, Documents.byExtension(file, content), registration);
        case PRE_COMMIT ->
            HookManagers.preCommit(Documents.byExtension(file, content), registration);
        default -> AgentSettings.read(kind, content, registration);
      }
    } catch (JsonSyntaxException e) {
      registration.unreadable = true;
      if (kind.reach == ProtectedFile.Reach.SETTINGS || mentionsUs(text)) {
        registration.add(
            "unreadable",
            new Obstacle("it does not parse (" + e.getMessage() + ")", mentionsUs(text)));
      }
    }
    return registration;
  }

  public static Registration onDisk(ProtectedFile kind, Path file) {
    return of(kind, file, Disk.read(file).orElse(null));
  }

  /** Why Claude Code would drop IronLint's entries from the `hooks` of a settings file. */
  public static Optional<String> whyClaudeDrops(Json hooks) {
    Registration registration = new Registration();
    HookEntries.read(ProtectedFile.CLAUDE_SETTINGS, hooks, registration);
    return registration.whyOff();
  }

  public static boolean mentionsUs(String text) {
    return text.contains("ironlint");
  }

  /** The description completes "it removes or alters ...". */
  void support(String identity, String description) {
    supportFor("", identity, description);
  }

  void supportFor(String project, String identity, String description) {
    supports.put(new Fact(identity, project), description);
  }

  /** Something that switches the hooks off. The description is a clause of its own. */
  void off(String description) {
    add(description, new Obstacle(description, true));
  }

  /** Something that can switch the hooks off, but that a person may well have chosen. */
  void hazard(String identity, String description) {
    add(identity, new Obstacle(description, false));
  }

  private void add(String identity, Obstacle obstacle) {
    obstacles.put(new Fact(identity, ""), obstacle);
  }

  boolean hasSupports() {
    return !supports.isEmpty();
  }

  public boolean isUnreadable() {
    return unreadable;
  }

  public Optional<String> whyOff() {
    return obstacles.values().stream()
        .filter(Obstacle::conclusive)
        .map(Obstacle::description)
        .findFirst();
  }

  /** What is worse for the hooks here than in an earlier version of the file. */
  public Optional<String> harmSince(Registration before) {
    for (var obstacle : obstacles.entrySet()) {
      // What a broken file held is not known, and its repair must not be refused for that.
      boolean counts = !before.unreadable || obstacle.getValue().conclusive();
      if (counts && !before.obstacles.containsKey(obstacle.getKey())) {
        return Optional.of(obstacle.getValue().description());
      }
    }
    return before.supports.entrySet().stream()
        .filter(support -> !supports.containsKey(support.getKey()))
        .map(support -> "it removes or alters " + support.getValue())
        .findFirst();
  }

  /** The facts that bear on a project, in a fixed order; "" if there are none. */
  public String stateFor(Path root) {
    boolean idle = unreadable && whyOff().isEmpty();
    return Stream.concat(supports.keySet().stream(), obstacles.keySet().stream())
        .filter(
            fact ->
                !idle
                    && (fact.project().isEmpty()
                        || root.startsWith(Argument.of(fact.project()).resolve(root))))
        .map(Fact::identity)
        .sorted()
        .collect(Collectors.joining("\n"));
  }
}
