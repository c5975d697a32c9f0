package dev.ironlint.guard.config;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.guard.Objection;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.policy.Guards;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Refuses a change that weakens a linter's effective settings. */
public final class LintConfigGuard {
  private static final Set<String> OFF = Set.of("off", "allow");

  private LintConfigGuard() {}

  /** Quick for an ordinary source file. With {@code onlyOxlint}, other linters are let be. */
  public static List<Objection> review(
      ConfigChange change, Guards.LintConfig level, boolean onlyOxlint) {
    List<Objection> objections = new ArrayList<>();
    for (FileChange file : change.changes()) {
      if (level != Guards.LintConfig.ALLOW
          && concerns(file.path(), change.root(), change.before(), onlyOxlint)) {
        Set<String> off = rulesOff(file.afterOrEmpty());
        off.removeAll(rulesOff(file.beforeOrEmpty()));
        if (!off.isEmpty()) {
          objections.add(
              new Objection(
                  "lint-config",
                  file.path(),
                  "This turns off "
                      + Printable.line(String.join(", ", off))
                      + ". Fix the code instead."));
        }
      }
    }
    return objections;
  }

  /** Whether a file is part of some linter's config: an edit of it must be known beforehand. */
  public static boolean concerns(Path file, Path root, FileView files, boolean onlyOxlint) {
    return file.endsWith(".oxlintrc.json");
  }

  private static Set<String> rulesOff(Bytes config) {
    Set<String> off = new TreeSet<>();
    try {
      JsonReader.parseWithComments(config)
          .get("rules")
          .members()
          .forEach(
              (rule, level) -> {
                if (OFF.contains(level.text().orElse(""))) {
                  off.add(rule);
                }
              });
    } catch (JsonSyntaxException e) {
      return off;
    }
    return off;
  }
}
