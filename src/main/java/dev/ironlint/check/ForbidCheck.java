package dev.ironlint.check;

import com.google.re2j.Pattern;
import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.kind.PastedCode;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.DisableDirective;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.NewFindings;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A `forbid` check. Its findings never hold the match, which may be a secret. */
final class ForbidCheck {
  private final Check check;
  private final ForbidPattern pattern;
  private final RunContext context;

  /** The new matches in the files that have a baseline. */
  private final Map<Path, List<Finding>> added = new ConcurrentHashMap<>();

  ForbidCheck(Check check, Pattern pattern, RunContext context) {
    this.check = check;
    this.pattern = new ForbidPattern(pattern);
    this.context = context;
  }

  Check check() {
    return check;
  }

  Outcome judge(ChangedFile subject, Bytes content) {
    if (context.disables(check, subject, content)) {
      return Outcome.Skipped.DISABLED;
    }
    try {
      return newMatches(subject, content);
    } catch (ForbidPattern.TimedOut slow) {
      return new Outcome.Broken(
          null,
          "timeout",
          "timeout after "
              + context.timeout(check).toSeconds()
              + "s searching for the pattern. Use smaller counts in it, or raise timeout_secs.");
    }
  }

  private Outcome newMatches(ChangedFile subject, Bytes content) {
    List<Finding> matches = matches(subject.path(), content);
    if (matches.isEmpty()) {
      return Outcome.Passed.CLEAN;
    }
    if (subject.hasBaseline()) {
      Bytes old = subject.baseline().bytes();
      matches = NewFindings.betweenMatches(old, matches(subject.path(), old), content, matches);
      if (!matches.isEmpty()) {
        added.put(subject.path(), matches);
      }
    }
    return outcome(matches);
  }

  /** Once all subjects are judged, takes back the matches that came from another changed file. */
  void excusePasted(List<ChangedFile> subjects, List<Result> results) {
    if (added.isEmpty()) {
      return;
    }
    List<ChangedFile> changed =
        Stream.concat(context.earlierChanges(check).stream(), subjects.stream()).toList();
    Map<Path, List<Finding>> left =
        new PastedCode(changed, this::enforcedMatches, (_, _) -> true)
            .excuse(added.values().stream().flatMap(List::stream).toList()).stream()
                .collect(Collectors.groupingBy(Finding::file));
    results.replaceAll(
        result ->
            result.check().equals(check.id())
                    && result.file() != null
                    && added.containsKey(result.file())
                ? new Result(
                    check.id(),
                    result.file(),
                    outcome(left.getOrDefault(result.file(), List.of())),
                    result.elapsed())
                : result);
  }

  private List<Finding> enforcedMatches(Map<Path, Bytes> contents) {
    try {
      return contents.entrySet().stream()
          .filter(file -> !DisableDirective.idsIn(file.getValue()).contains(check.id()))
          .flatMap(file -> matches(file.getKey(), file.getValue()).stream())
          .toList();
    } catch (ForbidPattern.TimedOut slow) {
      return List.of();
    }
  }

  private Outcome outcome(List<Finding> matches) {
    String message =
        Objects.requireNonNullElse(
                check.message(), "this matches a pattern that the project forbids")
            .strip();
    return Outcomes.of(
        check,
        matches.stream()
            .map(
                match -> new Finding(match.file(), match.line(), match.column(), "", message, true))
            .toList(),
        context);
  }

  /** The match stands as the rule, so that one secret swapped for another is new. */
  private List<Finding> matches(Path file, Bytes content) {
    return pattern.matches(content, context.timeout(check)).stream()
        .map(match -> new Finding(file, match.firstLine(), match.column(), match.text(), "", true))
        .toList();
  }
}
