package dev.ironlint.trust;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.ArrayList;
import java.util.List;

/** Shows how one version of a policy differs from another. */
final class VersionDiff {
  private static final int CONTEXT_LINES = 2;

  /** Comparing can take time in proportion to the square of this. */
  private static final int MAX_LINES = 20_000;

  private VersionDiff() {}

  static List<String> between(Version before, Version after, Project project) {
    List<String> lines = new ArrayList<>();
    for (String name : before.differingFrom(after.hashes())) {
      String shown = project.shownName(name);
      boolean added = !before.hashes().containsKey(name);
      boolean removed = !after.hashes().containsKey(name);
      lines.add((added ? "added: " : removed ? "removed: " : "changed: ") + shown);
      String old = added ? "" : before.texts().get(name);
      String now = removed ? "" : after.texts().get(name);
      lines.addAll(
          old == null || now == null || old.lines().count() + now.lines().count() > MAX_LINES
              ? List.of("(binary or too large to show)")
              : hunks(old, now));
    }
    return lines;
  }

  private static List<String> hunks(String before, String after) {
    List<String> old = before.lines().toList();
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            "", "", old, DiffUtils.diff(old, after.lines().toList()), CONTEXT_LINES);
    return diff.isEmpty()
        ? List.of("(no line differs, but for its ending or encoding)")
        : diff.subList(2, diff.size());
  }
}
