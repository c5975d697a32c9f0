package dev.ironlint.guard.self.switches;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** IronLint's job in lefthook's configs, of which a personal one is merged over the team's. */
public final class Lefthook {
  /** Keys that keep the jobs below them from running, or from seeing some commits. */
  private static final List<String> FILTERS =
      List.of("skip", "only", "exclude_tags", "exclude", "glob", "files");

  private Lefthook() {}

  static boolean isConfig(String name) {
    return name.matches("\\.?lefthook(-local)?\\.(ya?ml|jsonc?|toml)");
  }

  static void read(Path file, Json config, Registration registration) {
    config.members().forEach((hook, jobs) -> jobs(hook, jobs, registration));
    Set<String> elsewhere = new HashSet<>();
    if (RealPaths.name(file).contains("-local")) {
      elsewhere.add("ironlint");
    }
    for (String name : Disk.names(RealPaths.parent(file))) {
      if (name.contains("lefthook") && isConfig(name) && !name.equals(RealPaths.name(file))) {
        namesOfOurs("", hookIn(file.resolveSibling(name)), elsewhere);
      }
    }
    if (!elsewhere.isEmpty()) {
      filters("pre-commit", config.get("pre-commit"), registration);
      overrides(config.get("pre-commit"), elsewhere, registration);
    }
  }

  /** Returns whether IronLint's job is at or below this place. */
  private static boolean jobs(String place, Json value, Registration registration) {
    if (HookManagers.isOurs(value)) {
      registration.support(place + Documents.canonical(value), "IronLint's job");
      return true;
    }
    boolean found = false;
    for (var member : value.members().entrySet()) {
      found |= jobs(place + "." + member.getKey(), member.getValue(), registration);
    }
    for (Json item : value.items()) {
      found |= jobs(place, item, registration);
    }
    if (found) {
      filters(place, value, registration);
    }
    return found;
  }

  /** Gathers the names of IronLint's jobs and of the groups that hold them. */
  private static boolean namesOfOurs(String name, Json job, Set<String> names) {
    boolean found = HookManagers.isOurs(job);
    for (Map.Entry<String, Json> child : children(job)) {
      found |= namesOfOurs(child.getKey(), child.getValue(), names);
    }
    if (found) {
      names.add(name);
    }
    return found;
  }

  /** Jobs of one name are one job, whichever config has them. */
  private static void overrides(Json job, Set<String> names, Registration registration) {
    for (Map.Entry<String, Json> child : children(job)) {
      String name = child.getKey();
      Json value = child.getValue();
      if (!name.isEmpty() && names.contains(name)) {
        filters(name, value, registration);
        if (value.has("run") && !HookManagers.isOurs(value)) {
          registration.hazard(name + value.string("run"), name + ".run replaces IronLint's job");
        }
        overrides(value, names, registration);
      }
    }
  }

  /** The commands and jobs directly below a hook or a group, each with its name or "". */
  public static List<Map.Entry<String, Json>> children(Json job) {
    List<Map.Entry<String, Json>> children =
        new ArrayList<>(job.get("commands").members().entrySet());
    for (Json parent : List.of(job, job.get("group"))) {
      parent
          .get("jobs")
          .items()
          .forEach(child -> children.add(Map.entry(child.string("name"), child)));
    }
    return children;
  }

  private static void filters(String place, Json value, Registration registration) {
    for (String key : FILTERS) {
      Json setting = value.get(key);
      boolean idle = key.equals("only") ? setting.isTrue() : setting.isFalse();
      if (value.has(key) && !idle) {
        String name = place + "." + key;
        registration.hazard(
            name + Documents.canonical(setting), name + " can keep IronLint's job from running");
      }
    }
  }

  private static Json hookIn(Path config) {
    try {
      return Documents.byExtension(config, Disk.read(config).orElse(Bytes.EMPTY)).get("pre-commit");
    } catch (JsonSyntaxException judgedWhenItChanged) {
      return new Json.Null();
    }
  }
}
