package dev.ironlint.verdict;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One run of one check.
 *
 * @param file absolute, or null for a run on a set
 */
public record CheckResult(String check, @Nullable Path file, Outcome outcome, Duration elapsed) {}
