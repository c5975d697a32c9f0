package dev.ironlint.gate;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.ChangedFile;
import dev.ironlint.check.CheckJob;
import dev.ironlint.gate.state.Records;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Bytes;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** $IRONLINT_PROPOSED_MANIFEST: shows a check the other files of the patch that it is judging. */
record ProposedManifest(@Nullable Scratch directory) implements AutoCloseable {
  static final String VARIABLE = "IRONLINT_PROPOSED_MANIFEST";

  /** Made for a patch, and only if a check runs something that could read it. */
  static ProposedManifest of(
      List<ChangedFile> subjects,
      List<CheckJob> assignments,
      TrustedPolicy trusted,
      HookContext hearing) {
    boolean isPatch = subjects.size() > 1 || hearing.event.agent() == Agent.CODEX;
    if (!isPatch
        || assignments.stream()
            .noneMatch(
                each ->
                    each.check().method() instanceof Method.Shell shell
                        && trusted.inputsOf(shell).opaque())) {
      return new ProposedManifest(null);
    }
    Scratch directory =
        hearing.invocation.processes().scratchDirectory(hearing.invocation.environment());
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < subjects.size(); i++) {
      Path copy =
          directory
              .path()
              .resolve(Integer.toString(i))
              .resolve(RealPaths.name(subjects.get(i).path()));
      Records.writeContent(copy, subjects.get(i).current().bytes());
      lines.append(subjects.get(i).path()).append('\t').append(copy).append('\n');
    }
    Records.writeContent(directory.path().resolve("manifest"), Bytes.of(lines.toString()));
    return new ProposedManifest(directory);
  }

  Map<String, String> variables() {
    return directory == null
        ? Map.of()
        : Map.of(VARIABLE, directory.path().resolve("manifest").toString());
  }

  @Override
  public void close() {
    if (directory != null) {
      directory.close();
    }
  }
}
