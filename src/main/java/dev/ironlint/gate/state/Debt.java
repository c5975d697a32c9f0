package dev.ironlint.gate.state;

/**
 * Something that an agent must settle before it stops.
 *
 * @param file relative to the project's root
 * @param check a check's id or a guard's name
 */
public record Debt(String file, String check, Kind kind, String excerpt) {
  public enum Kind {
    /** A finding that may stand mid-work. */
    DEFERRED("DEFERRED"),
    /** A finding in a change that has landed. */
    LANDED("LANDED"),
    /** A check that could not run. */
    UNCHECKED("UNCHECKED");

    final String stored;

    Kind(String stored) {
      this.stored = stored;
    }
  }
}
