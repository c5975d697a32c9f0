package dev.ironlint.verdict;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One run of one check.
 *
 * @param file absolute, or null for a run on a set
 */
public record CheckResult(String check, @Nullable Path file, Outcome outcome, Duration elapsed) {
  /** The same result with each of its paths translated. */
  public CheckResult relocated(UnaryOperator<Path> place) {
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
                            each.fails()))
                .toList();
    Outcome there =
        switch (outcome) {
          case Outcome.Passed(List<Finding> warnings) -> new Outcome.Passed(moved.apply(warnings));
          case Outcome.Blocked blocked ->
              new Outcome.Blocked(
                  blocked.step(), blocked.message(), moved.apply(blocked.findings()));
          default -> outcome;
        };
    return new CheckResult(check, file == null ? null : place.apply(file), there, elapsed);
  }
}
