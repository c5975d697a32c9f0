package dev.ironlint.policy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a policy, with a known linter's defaults filled in.
 *
 * @param origin the policy file that defines it
 * @param message advice for the agent, shown with a refusal
 * @param fix whether IronLint repairs the layout of the agent's files at its stop
 * @param passedVariables the caller's variables that it may see
 */
public record Check(
    String id,
    @Nullable String name,
    Path origin,
    Scope scope,
    Set<Event> events,
    Method method,
    @Nullable String message,
    boolean baseline,
    Deferral deferral,
    boolean fix,
    @Nullable Duration timeout,
    List<String> passedVariables,
    boolean blocksOnError,
    Examples examples) {

  /** The same check, counting only what is new. */
  public Check withBaseline() {
    return new Check(
        id,
        name,
        origin,
        scope,
        events,
        method,
        message,
        true,
        deferral,
        fix,
        timeout,
        passedVariables,
        blocksOnError,
        examples);
  }

  /** Content that the check must block, and content that it must pass. */
  public record Examples(List<String> block, List<String> pass) {
    public static final Examples NONE = new Examples(List.of(), List.of());
  }
}
