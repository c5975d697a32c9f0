package dev.ironlint.guard;

import java.nio.file.Path;

/**
 * What a guard holds against the change of one file.
 *
 * @param guard self-protection, lint-config or suppressions
 * @param message what is wrong and what to do; the gate adds the `allow` line
 */
public record Objection(String guard, Path file, String message) {}
