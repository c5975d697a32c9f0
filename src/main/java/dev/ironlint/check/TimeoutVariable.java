package dev.ironlint.check;

import dev.ironlint.os.Environment;
import java.time.Duration;
import java.util.Optional;

/** IRONLINT_TIMEOUT, which replaces a policy's default time limit. */
public final class TimeoutVariable {
  /** A tiny limit would turn every check into one that could not run, and so let edits through. */
  private static final int MIN_SECONDS = 10;

  private TimeoutVariable() {}

  static Optional<Duration> read(Environment environment) {
    return seconds(environment).map(given -> Duration.ofSeconds(Math.max(given, MIN_SECONDS)));
  }

  /** What to tell a person whose value is not used as it stands. */
  public static Optional<String> notice(Environment environment) {
    return seconds(environment)
        .filter(given -> given < MIN_SECONDS)
        .map(
            given ->
                "IRONLINT_TIMEOUT="
                    + given
                    + " is below the minimum; using "
                    + MIN_SECONDS
                    + " seconds");
  }

  private static Optional<Long> seconds(Environment environment) {
    return environment
        .get("IRONLINT_TIMEOUT")
        .map(String::strip)
        .filter(text -> text.matches("[0-9]{1,9}"))
        .map(Long::valueOf);
  }
}
