package dev.ironlint.linter.run;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One request to a known linter.
 *
 * @param root the project's top: nothing above it is searched, unless it is in the same repository
 * @param covers whether the check takes a file, by its path from the root
 * @param earlierChanges the files that the agent has changed so far, from which code may come. For
 *     a tool that takes a whole project, these are files of every type.
 * @param base the revision that "new" is measured against
 * @param passedVariables the caller's variables that the linter may see
 * @param judgedAtWrite whether this very content was already linted for the `write` event
 */
public record LintJob(
    String linter,
    Path root,
    Event event,
    List<ChangedFile> subjects,
    Predicate<String> covers,
    Supplier<List<ChangedFile>> earlierChanges,
    String base,
    Duration timeout,
    List<String> passedVariables,
    boolean judgedAtWrite,
    Invocation invocation) {
  /** A request to a `uses` check's tool that looks at these files alone. */
  public static LintJob of(
      Check check, Policy policy, List<ChangedFile> files, Invocation invocation) {
    return new LintJob(
        ((Method.Uses) check.method()).linter(),
        policy.root(),
        Event.WRITE,
        files,
        check.scope()::covers,
        List::of,
        "HEAD",
        Objects.requireNonNullElse(check.timeout(), policy.timeout()),
        check.passedVariables(),
        false,
        invocation);
  }

  LintJob setting(String name, String value) {
    Map<String, String> variables = new HashMap<>(invocation.environment().variables());
    variables.put(name, value);
    Invocation changed =
        new Invocation(
            invocation.arguments(),
            invocation.directory(),
            new Environment(variables),
            invocation.streams(),
            invocation.program(),
            invocation.processes());
    List<String> passed = Stream.concat(passedVariables.stream(), Stream.of(name)).toList();
    return new LintJob(
        linter,
        root,
        event,
        subjects,
        covers,
        earlierChanges,
        base,
        timeout,
        passed,
        judgedAtWrite,
        changed);
  }
}
