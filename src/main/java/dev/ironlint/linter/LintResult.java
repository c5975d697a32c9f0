package dev.ironlint.linter;

import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a linter made of a job.
 *
 * @param findings the new ones, warnings included; a type checker's may lie outside the subjects
 * @param failures the subjects that could not be checked, and why
 * @param remarks for the person: what was checked less fully than usual
 */
public record LintResult(
    List<Finding> findings, Map<Path, Outcome.Broken> failures, List<String> remarks) {}
