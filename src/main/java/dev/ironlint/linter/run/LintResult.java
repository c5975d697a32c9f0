package dev.ironlint.linter.run;

import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What a linter made of a job.
 *
 * @param findings the new ones, warnings included; a type checker's may lie outside the subjects
 * @param failures the subjects that could not be checked, and why
 * @param remarks for the person: what was checked less fully than usual
 */
public record LintResult(
    List<Finding> findings, Map<Path, Outcome.Broken> failures, List<String> remarks) {

  public static final LintResult CLEAN = of(List.of());

  public static LintResult of(List<Finding> findings) {
    return new LintResult(findings, Map.of(), List.of());
  }

  public static LintResult failed(List<Path> files, LinterFailure failure) {
    Map<Path, Outcome.Broken> failures = new LinkedHashMap<>();
    Outcome.Broken outcome = failure.outcome();
    files.forEach(file -> failures.put(file, outcome));
    return new LintResult(List.of(), failures, List.of());
  }

  public static LintResult merged(List<LintResult> parts) {
    List<Finding> findings = new ArrayList<>();
    Map<Path, Outcome.Broken> failures = new LinkedHashMap<>();
    Set<String> remarks = new LinkedHashSet<>();
    for (LintResult part : parts) {
      findings.addAll(part.findings);
      failures.putAll(part.failures);
      remarks.addAll(part.remarks);
    }
    return new LintResult(findings, failures, List.copyOf(remarks));
  }

  public LintResult with(List<Finding> others) {
    return new LintResult(others, failures, remarks);
  }

  public LintResult keeping(Predicate<Finding> wanted) {
    return with(findings.stream().filter(wanted).toList());
  }

  /** Takes some findings for what they are: the linter's word that it could not check the file. */
  public LintResult failingOn(LinterRun run, Predicate<Finding> isTrouble) {
    List<LintResult> parts = new ArrayList<>(List.of(keeping(isTrouble.negate())));
    findings.stream()
        .filter(isTrouble)
        .forEach(it -> parts.add(failed(List.of(it.file()), run.failure(it.message()))));
    return merged(parts);
  }

  public LintResult remarking(String remark) {
    return merged(List.of(this, new LintResult(List.of(), Map.of(), List.of(remark))));
  }

  public Map<Path, List<Finding>> byFile() {
    return findings.stream().collect(Collectors.groupingBy(Finding::file));
  }
}
