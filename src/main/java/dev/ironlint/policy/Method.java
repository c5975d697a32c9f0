package dev.ironlint.policy;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a check reaches its verdict. */
public sealed interface Method {
  /**
   * `run` or `steps`: shell commands, of which the first that does not pass decides.
   *
   * @param errorCodes the exit codes that mean "could not check"
   */
  record Shell(List<Step> steps, @Nullable Printed output, List<Integer> errorCodes)
      implements Method {
    public Shell(List<Step> steps) {
      this(steps, null, List.of());
    }

    /** The command, if `run` says it all. */
    public Optional<String> onlyCommand() {
      boolean plain = steps.size() == 1 && steps.getFirst().name() == null;
      return plain ? Optional.of(steps.getFirst().command()) : Optional.empty();
    }
  }

  /**
   * How a command prints its findings.
   *
   * @param format one of {@link #FORMATS}, or "regex"
   * @param regex empty unless that is the format
   */
  record Printed(String format, String regex) {
    public static final List<String> FORMATS =
        List.of("lines", "sarif", "checkstyle", "junit", "github");

    /** ^ and $ match at line ends. A group may also be named as in RE2, with (?P<name>. */
    public java.util.regex.Pattern pattern() {
      return java.util.regex.Pattern.compile(
          regex.replace("(?P<", "(?<"), java.util.regex.Pattern.MULTILINE);
    }
  }

  record Step(@Nullable String name, String command) {}

  /** `forbid`: a pattern that must not occur. ^ and $ match at line ends. */
  record Forbid(Pattern pattern) implements Method {}

  /** `uses`: a known linter, by name. */
  record Uses(String linter) implements Method {}
}
