package dev.ironlint.guard.self.switches;

import dev.ironlint.json.JsonSyntaxException;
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
  private @Nullable String whyIgnored;
  private boolean unreadable;

  /** Reads a file that is protected in part. Null content is a file that does not exist. */
  public static Registration of(ProtectedFile kind, Path file, @Nullable Bytes content) {
    Registration registration = new Registration();
    String text = content == null ? "" : content.textWithoutBom();
    if (content == null || text.isBlank()) {
      return registration;
    }
    try {
      kind.reader.read(file, content, registration);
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

  /**
   * Something for which the agent does not load the hook at all, whatever its other files say.
   *
   * @param advice whole sentences for the person
   */
  void ignored(String identity, String description, String advice) {
    add(identity, new Obstacle(description, true));
    whyIgnored = whyIgnored == null ? advice : whyIgnored;
  }

  void ignored(Path file, String description) {
    ignored(description, description, "In " + file + ", " + description + ". Mend that.");
  }

  Optional<String> whyIgnored() {
    return Optional.ofNullable(whyIgnored);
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
