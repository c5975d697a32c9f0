package dev.ironlint.report;

import dev.ironlint.os.Invocation;
import dev.ironlint.verdict.Verdict;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * A verdict, ready to print in the formats of `check`.
 *
 * @param names how to show each file: as the caller spelled it, or else relative to the root
 */
public record VerdictReport(Verdict verdict, Path root, Function<Path, String> names) {
  public enum Format {
    HUMAN,
    JSON,
    SARIF,
    GITHUB
  }

  /** With {@code explain}, first lists on stderr what each check did. */
  public void print(Format format, boolean explain, Invocation invocation) {
    throw new UnsupportedOperationException();
  }
}
