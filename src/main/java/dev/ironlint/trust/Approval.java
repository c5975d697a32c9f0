package dev.ironlint.trust;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.ironlint.git.Repository;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a person has just approved.
 *
 * @param fingerprint a SHA-256 over the names and content of all covered files
 * @param scripts the covered scripts, named from the policy's directory
 * @param changes a unified diff from the last approval; empty if this is the first
 * @param backup where a corrupt approval file was put
 */
public record Approval(
    Policy policy,
    String fingerprint,
    List<String> scripts,
    boolean coversWorktrees,
    Optional<List<String>> changes,
    Optional<Path> backup) {

  private static final int CONTEXT_LINES = 2;

  /** Comparing can take time in proportion to the square of this. */
  private static final int MAX_LINES = 20_000;

  static Approval record(Project project, PolicyContents snapshot, Invocation invocation) {
    Version version = snapshot.approved(project, invocation);
    ApprovalFile.Replaced old = ApprovalFile.update(project, approvals -> approvals.with(version));
    return new Approval(
        snapshot.policy(),
        Bytes.of(JsonWriter.compact(Json.of(version.hashes()))).sha256(),
        snapshot.scripts().keySet().stream()
            .map(script -> RealPaths.relative(project.root(), script))
            .toList(),
        project.repository().filter(Repository::isAcknowledged).isPresent(),
        old.approvals().lastFor(project).map(last -> diff(last, version, project)),
        old.backup());
  }

  private static List<String> diff(Version before, Version after, Project project) {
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
