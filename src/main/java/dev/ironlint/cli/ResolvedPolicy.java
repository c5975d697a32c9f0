package dev.ironlint.cli;

import dev.ironlint.glob.Glob;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Deferral;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Guards;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A loaded policy as plain maps and lists, under the keys that a policy file uses. */
final class ResolvedPolicy {
  private ResolvedPolicy() {}

  /** The first four keys are those of ironlint 0.12. A key that says nothing is left out. */
  static Map<String, Object> describe(Check check, Policy policy) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("check", check.id());
    row.put("origin", check.origin().toString());
    row.put("files", patterns(check.scope().files()));
    row.put("run", "");
    switch (check.method()) {
      case Method.Shell shell ->
          shell
              .onlyCommand()
              .ifPresentOrElse(
                  command -> row.put("run", command),
                  () ->
                      row.put("steps", shell.steps().stream().map(ResolvedPolicy::step).toList()));
      case Method.Forbid forbid -> row.put("forbid", forbid.pattern().pattern());
      case Method.Uses(String linter) -> row.put("uses", linter);
    }
    row.put("on", check.events().stream().sorted().map(Event::id).toList());
    row.put(
        "timeout_secs", Objects.requireNonNullElse(check.timeout(), policy.timeout()).toSeconds());
    row.put("on_error", check.blocksOnError() ? "block" : "allow");
    putIfSet(row, "exclude", patterns(check.scope().exclude()));
    putIfSet(row, "name", check.name());
    putIfSet(row, "message", check.message());
    putIfSet(row, "baseline", check.baseline());
    if (check.method() instanceof Method.Shell(_, Method.Printed output, List<Integer> codes)) {
      if (output != null) {
        row.put(
            "output", output.regex().isEmpty() ? output.format() : Map.of("regex", output.regex()));
      }
      putIfSet(row, "error_codes", codes);
    }
    Deferral deferral = check.deferral();
    putIfSet(
        row, "defer", deferral.everything() ? true : deferral.rules().stream().sorted().toList());
    putIfSet(row, "fix", check.fix());
    putIfSet(row, "env", check.passedVariables());
    return row;
  }

  /** What applies to the whole policy, by dotted key. */
  static Map<String, Object> settings(Policy policy) {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("execution.timeout_secs", policy.timeout().toSeconds());
    settings.put("execution.jobs", policy.jobs() == 0 ? "auto" : policy.jobs());
    settings.put("guards.lint-config", Guards.word(policy.guards().lintConfig()));
    settings.put("guards.suppressions", Guards.word(policy.guards().suppressions()));
    settings.put("guards.tests", Guards.word(policy.guards().tests()));
    putIfSet(settings, "guards.protect", patterns(policy.guards().protect()));
    putIfSet(settings, "guards.exclude", patterns(policy.guards().exclude()));
    return settings;
  }

  static String joined(List<?> items) {
    return items.stream().map(Object::toString).collect(Collectors.joining(","));
  }

  private static Map<String, Object> step(Method.Step step) {
    Map<String, Object> row = new LinkedHashMap<>();
    putIfSet(row, "name", step.name());
    row.put("run", step.command());
    return row;
  }

  private static List<String> patterns(List<Glob> globs) {
    return globs.stream().map(Glob::pattern).toList();
  }

  private static void putIfSet(Map<String, Object> row, String key, @Nullable Object value) {
    if (value != null && !value.equals(false) && !value.equals(List.of())) {
      row.put(key, value);
    }
  }
}
