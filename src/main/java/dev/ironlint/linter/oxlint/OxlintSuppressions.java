package dev.ironlint.linter.oxlint;

import dev.ironlint.json.Json;
import dev.ironlint.linter.run.Jsonc;
import dev.ironlint.os.RealPaths;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** oxlint-suppressions.json, which the command line obeys and the language server does not. */
record OxlintSuppressions(Path directory, Json files) {
  static OxlintSuppressions in(Path directory) {
    return new OxlintSuppressions(
        directory, Jsonc.read(directory.resolve(OxlintInputs.SUPPRESSIONS)));
  }

  /**
   * Drops a rule's errors unless they outnumber the file's allowance. Empty if that cannot be told,
   * since the file may spell a plugin's name in another way than the server.
   */
  Optional<List<Finding>> apply(Path file, List<Finding> findings) {
    List<Finding> left = new ArrayList<>(findings);
    for (Map.Entry<String, Json> entry :
        files.get(RealPaths.relative(directory, file)).members().entrySet()) {
      String rule = entry.getKey().contains("/") ? entry.getKey() : "eslint/" + entry.getKey();
      Predicate<Finding> covered = it -> it.fails() && it.rule().equals(rule);
      String withoutPlugin = rule.substring(rule.lastIndexOf('/'));
      if (findings.stream()
          .anyMatch(it -> it.rule().endsWith(withoutPlugin) && !it.rule().equals(rule))) {
        return Optional.empty();
      }
      if (findings.stream().filter(covered).count() <= entry.getValue().get("count").whole(0)) {
        left.removeIf(covered);
      }
    }
    return Optional.of(left);
  }
}
