package dev.ironlint.setup;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.Linters;
import dev.ironlint.linter.ToolsInUse;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Scope;
import dev.ironlint.policy.ToolDefaults;
import dev.ironlint.text.Printable;
import dev.ironlint.verdict.Outcome;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a known linter once, to learn whether it can run in a project at all. */
public record LinterTrial(Path root, Linters linters, Invocation invocation) {
  private static final Duration TIMEOUT = Duration.ofMinutes(10);

  public static ToolDefaults preset(String linter) {
    return Objects.requireNonNull(Linters.presets().get(linter));
  }

  /** The first of the files that a scope covers. */
  public Optional<ChangedFile> sample(Stream<String> files, Scope scope) {
    return files
        .filter(scope::covers)
        .filter(ToolsInUse::isOwnCode)
        .map(root::resolve)
        .filter(Files::isRegularFile)
        .findFirst()
        .map(ChangedFile::whole);
  }

  /** Why the linter could check none of the samples, in one line. Findings are no trouble. */
  public Optional<String> trouble(
      String linter, List<ChangedFile> samples, List<String> variables) {
    LintResult result = linters.lint(job(linter, samples, variables));
    // A tool that takes a whole project checks nothing else while a part of it does not compile.
    return troubleIn(result, samples)
        .or(
            () ->
                result.findings().stream()
                    .filter(it -> it.rule().equals(Linter.SYNTAX))
                    .filter(_ -> Specs.named(linter).kind().isWholeProject())
                    .findFirst()
                    .map(it -> gist(it.describe(root))));
  }

  /** As {@link #trouble}, as far as that can be told without running anything. */
  public Optional<String> missing(String linter, List<ChangedFile> samples) {
    return troubleIn(linters.locate(job(linter, samples, List.of())), samples);
  }

  private LintJob job(String linter, List<ChangedFile> samples, List<String> variables) {
    Event event = Collections.min(preset(linter).events());
    return new LintJob(
        linter,
        root,
        event,
        samples,
        _ -> true,
        List::of,
        "HEAD",
        TIMEOUT,
        variables,
        false,
        invocation);
  }

  private Optional<String> troubleIn(LintResult result, List<ChangedFile> samples) {
    Map<Path, Outcome.Broken> failures = result.failures();
    return samples.stream().allMatch(sample -> failures.containsKey(sample.path()))
        ? failures.values().stream().findFirst().map(failure -> gist(failure.detail()))
        : Optional.empty();
  }

  /** The reason may end up in a committed policy, so it loses this machine's paths. */
  private String gist(String detail) {
    return Printable.block(detail)
        .replace(root.toString(), ".")
        .replace(invocation.environment().home() + File.separator, "~/")
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .limit(3)
        .collect(Collectors.joining(" "));
  }
}
