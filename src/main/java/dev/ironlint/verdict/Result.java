package dev.ironlint.verdict;

import dev.ironlint.change.FileChange;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one check or guard made of one file.
 *
 * @param file absolute, or null for a run on a set
 * @param change for a guard's result, the change that a person would have to allow
 */
public record Result(
    Source source,
    @Nullable Path file,
    Outcome outcome,
    Duration elapsed,
    @Nullable FileChange change) {
  /** A check's result. */
  public Result(String check, @Nullable Path file, Outcome outcome, Duration elapsed) {
    this(new Source.Check(check), file, outcome, elapsed, null);
  }

  /** The id of the check or the guard. */
  public String check() {
    return source.id();
  }

  public boolean isGuards() {
    return source instanceof Source.Guard;
  }

  public Result with(Outcome other) {
    return new Result(source, file, other, elapsed, change);
  }

  /** The same result with each of its paths translated. */
  public Result relocated(UnaryOperator<Path> place) {
    UnaryOperator<List<Finding>> moved =
        findings ->
            findings.stream()
                .map(
                    each ->
                        new Finding(
                            place.apply(each.file()),
                            each.line(),
                            each.column(),
                            each.rule(),
                            each.message(),
                            each.fails(),
                            each.grown()))
                .toList();
    Outcome there =
        switch (outcome) {
          case Outcome.Passed(List<Finding> warnings) -> new Outcome.Passed(moved.apply(warnings));
          case Outcome.Deferred(String message, List<Finding> found) ->
              new Outcome.Deferred(message, moved.apply(found));
          case Outcome.Blocked blocked ->
              new Outcome.Blocked(
                  blocked.step(), blocked.message(), moved.apply(blocked.findings()));
          default -> outcome;
        };
    return new Result(source, file == null ? null : place.apply(file), there, elapsed, change);
  }

  /** Whether a guard refuses the change, or lets it wait. */
  public boolean isObjection() {
    return change != null
        && (outcome instanceof Outcome.Blocked || outcome instanceof Outcome.Deferred);
  }
}
