package dev.ironlint.guard;

import java.nio.file.Path;

/**
 * What a guard holds against the change of one file.
 *
 * @param guard the guard's id
 * @param line from 1, or 0 if the objection has no one place
 * @param message what is wrong and what to do, or for a listed change one line that says what it
 *     is. The gate adds the `allow` line.
 */
public record Objection(String guard, Path file, int line, Answer answer, String message) {
  /** From the mildest to the strictest. */
  public enum Answer {
    /** Only a person can judge it, and is told at the stop. */
    LIST,
    /** It may be half of an honest change, and must be gone by the stop. */
    OWE,
    /** No later edit could make it right. */
    REFUSE
  }

  /** A refusal. */
  public Objection(String guard, Path file, String message) {
    this(guard, file, 0, Answer.REFUSE, message);
  }
}
