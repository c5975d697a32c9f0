package dev.ironlint.gate.pipeline;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.FixCommand;
import dev.ironlint.linter.Linters;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Method;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The part of a verdict that is about layout and import order, which a program can repair. */
public record Layout(PolicyVerdict verdict) {
  /** The `uses` check that gave a result. */
  public Optional<Check> checkOf(Result result) {
    return verdict.policy().checks().stream()
        .filter(
            check ->
                check.method() instanceof Method.Uses
                    && result.source().equals(new Source.Check(check.id())))
        .findFirst();
  }

  /** A result's findings that are about layout. */
  public List<Finding> findingsIn(Result result) {
    List<Finding> all = result.outcome().findings();
    return all.isEmpty()
        ? all
        : checkOf(result)
            .map(
                check ->
                    all.stream().filter(each -> Specs.of(check).isLayout(each.rule())).toList())
            .orElse(List.of());
  }

  /** Whether a result holds only what `fix: true` is to repair at the agent's stop. */
  public boolean isLeftToFix(Result result) {
    int count = findingsIn(result).size();
    return count > 0
        && count == result.outcome().findings().size()
        && checkOf(result).filter(Check::fix).isPresent();
  }

  /** Whether some check with `fix: true` takes a result's file, whichever check gave the result. */
  public boolean isFixedAtStop(Result result) {
    return verdict.policy().checks().stream()
        .anyMatch(check -> check.fix() && CheckPlan.covers(check, verdict.nameOf(result.file())));
  }

  /** The files with such findings, by check. */
  public Map<Check, List<ChangedFile>> faultyFiles() {
    Map<Check, List<ChangedFile>> faulty = new LinkedHashMap<>();
    Map<Path, ChangedFile> files = new HashMap<>();
    verdict.files().forEach(file -> files.put(file.path(), file));
    for (Result result : verdict.results()) {
      ChangedFile file = files.get(result.file());
      if (file != null && !findingsIn(result).isEmpty()) {
        faulty.computeIfAbsent(checkOf(result).orElseThrow(), _ -> new ArrayList<>()).add(file);
      }
    }
    return faulty;
  }

  /** The shell commands that repair it all, from the policy's root. */
  public List<String> commands(Linters linters, Invocation invocation) {
    return faultyFiles().entrySet().stream()
        .flatMap(
            each ->
                linters
                    .fixCommands(
                        LintJob.of(each.getKey(), verdict.policy(), each.getValue(), invocation))
                    .stream())
        .map(FixCommand::text)
        .toList();
  }
}
