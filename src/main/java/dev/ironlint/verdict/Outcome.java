package dev.ironlint.verdict;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one check made of one file, or of one set of files. */
public sealed interface Outcome {
  /** What the check or guard says against the content, or about its own failure. */
  default String text() {
    return switch (this) {
      case Blocked blocked -> blocked.message();
      case Deferred deferred -> deferred.message();
      case Listed listed -> listed.message();
      case Broken broken -> broken.detail();
      case Passed _, Skipped _ -> "";
    };
  }

  /** The places that it objects to, where it knows them. */
  default List<Finding> findings() {
    return List.of();
  }

  /**
   * Nothing fails.
   *
   * @param warnings findings to pass on all the same
   */
  record Passed(List<Finding> warnings) implements Outcome {
    public static final Outcome CLEAN = new Passed(List.of());
  }

  /**
   * The check objects.
   *
   * @param message all that a reader needs, the findings included
   * @param findings the same in structured form, where the check knows its places
   */
  record Blocked(@Nullable String step, String message, List<Finding> findings)
      implements Outcome {}

  /** The check objects, but only with findings that may stand until the stop. */
  record Deferred(String message, List<Finding> findings) implements Outcome {
    public Deferred(String message) {
      this(message, List.of());
    }
  }

  /**
   * Nothing fails, but a person should see this.
   *
   * @param line from 1, or 0 if it has no one place
   */
  record Listed(int line, String message) implements Outcome {}

  /**
   * The check could not reach a verdict.
   *
   * @param reason a fixed word, such as not_found or timeout
   * @param detail what happened and what to do
   */
  record Broken(@Nullable String step, String reason, String detail) implements Outcome {}

  /** The check did not run, for one of: filtered, out_of_scope, disabled, event. */
  record Skipped(String why) implements Outcome {
    /** The file's own directive switches the check off. */
    public static final Outcome DISABLED = new Skipped("disabled");

    /** A person has allowed the very change that a guard objects to. */
    public static final Outcome ALLOWED = new Skipped("allowed");
  }
}
