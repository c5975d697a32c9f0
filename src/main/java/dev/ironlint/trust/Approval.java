package dev.ironlint.trust;

import dev.ironlint.git.Repository;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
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
        old.approvals().lastFor(project).map(last -> VersionDiff.between(last, version, project)),
        old.backup());
  }
}
