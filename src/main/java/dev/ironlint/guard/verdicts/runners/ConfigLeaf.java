package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * One plain value of a config file, under its dotted key. A list gives one for each item.
 *
 * @param known false if only running the config would tell the value
 * @param suite 0, or the number of the inline project or task that it is for
 */
record ConfigLeaf(String key, String value, boolean known, int suite) {
  /** The key of a leaf that says only that its suite exists. */
  static final String SUITE = "suite";

  static List<ConfigLeaf> in(ProjectVersion project, String path) {
    String name = ProjectPaths.last(path);
    if (name.equals("pom.xml")) {
      return PomLeaves.in(path, project.text(path));
    } else if (name.startsWith("build.gradle")) {
      return GradleLeaves.in(project.text(path));
    } else if (name.equals("conftest.py")) {
      return ConftestLeaves.in(project.text(path));
    } else if (name.equals("maven.config")) {
      return List.of(new ConfigLeaf("arguments", project.text(path), true, 0));
    }
    Json data = project.data(path);
    if (Opaque.is(data)) {
      throw new BrokenConfig(path, "only running it would tell its settings");
    }
    List<ConfigLeaf> leaves = new ArrayList<>();
    flatten("", data, 0, leaves);
    return leaves;
  }

  private static void flatten(String key, Json value, int suite, List<ConfigLeaf> leaves) {
    switch (value) {
      case Json.Obj object ->
          object
              .members()
              .forEach(
                  (name, member) ->
                      flatten(key.isEmpty() ? name : key + "." + name, member, suite, leaves));
      case Json.Arr list -> {
        for (Json item : list.items()) {
          if (item instanceof Json.Obj && key.matches("((jest|test)\\.)?(projects|workspace)")) {
            String prefix = key.substring(0, key.indexOf('.') + 1);
            leaves.add(new ConfigLeaf(prefix + SUITE, "", true, leaves.size() + 1));
            flatten(prefix.equals("jest.") ? "jest" : "", item, leaves.size(), leaves);
          } else {
            flatten(key, item, suite, leaves);
          }
        }
      }
      case Json.Null _ -> {}
      default -> {
        String text = Opaque.is(value) ? Opaque.term(value) : Values.text(value);
        leaves.add(new ConfigLeaf(key, text, !Opaque.is(value) || text.startsWith("/"), suite));
      }
    }
  }
}
