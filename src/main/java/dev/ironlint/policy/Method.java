package dev.ironlint.policy;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a check reaches its verdict. */
public sealed interface Method {
  /** `run` or `steps`: shell commands, of which the first that does not pass decides. */
  record Shell(List<Step> steps) implements Method {
    /** The command, if `run` says it all. */
    public Optional<String> onlyCommand() {
      boolean plain = steps.size() == 1 && steps.getFirst().name() == null;
      return plain ? Optional.of(steps.getFirst().command()) : Optional.empty();
    }
  }

  record Step(@Nullable String name, String command) {}

  /** `forbid`: a pattern that must not occur. ^ and $ match at line ends. */
  record Forbid(Pattern pattern) implements Method {}

  /** `uses`: a known linter, by name. */
  record Uses(String linter) implements Method {}
}
