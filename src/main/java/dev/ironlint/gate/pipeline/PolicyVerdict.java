package dev.ironlint.gate.pipeline;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the guards and checks of one policy made of its files.
 *
 * @param results the guards' first, then the checks' by file and id
 * @param remarks for the person: what a linter checked less fully than usual
 */
public record PolicyVerdict(
    Policy policy, List<ChangedFile> files, List<Result> results, List<String> remarks) {
  /** The reason for "could not check" where an edit's result cannot be worked out beforehand. */
  public static final String UNKNOWN_RESULT = "unknown_result";

  /** Whether the policy takes this check's failure to run for a refusal. */
  public boolean requires(Result result) {
    return result.source() instanceof Source.Check(String id)
        && result.outcome() instanceof Outcome.Broken broken
        && (policy.profile().refusedErrors().contains(broken.reason())
            || policy.checks().stream()
                .anyMatch(check -> check.id().equals(id) && check.blocksOnError()));
  }

  public PolicyVerdict keeping(Predicate<Result> wanted) {
    return new PolicyVerdict(policy, files, results.stream().filter(wanted).toList(), remarks);
  }

  /** A file's name from the policy's root, or "" for a set. */
  public String nameOf(@Nullable Path file) {
    return file == null ? "" : RealPaths.relative(policy.root(), file);
  }
}
