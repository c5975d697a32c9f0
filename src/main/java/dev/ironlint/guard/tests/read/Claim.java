package dev.ironlint.guard.tests.read;

import org.jspecify.annotations.Nullable;

/**
 * What an assertion says of its subject. Locals are replaced by their values.
 *
 * @param slack grows as a tolerance or a bound lets more through; NaN if there is neither
 * @param hollow why it cannot fail, if it cannot
 * @param incidental whether it is a step that must merely succeed, and so may go with that step
 */
public record Claim(
    Rank rank,
    Code subject,
    Code expected,
    double slack,
    @Nullable String hollow,
    boolean incidental) {
  /** From the loosest to the strictest. */
  public enum Rank {
    PRESENCE,
    TRUTH,
    /** A range, a member, a pattern, a length or a type. */
    PARTIAL,
    EXACT;

    Rank lower() {
      return switch (this) {
        case EXACT -> PARTIAL;
        case PARTIAL -> TRUTH;
        case TRUTH, PRESENCE -> PRESENCE;
      };
    }
  }

  /** Two calls with the same text may well differ, so an old assertion like this still counts. */
  public static final String CIRCULAR = "it compares a value with itself";

  /** The subject of a plain failure, which says that its place is not reached. */
  public static final String REACHED = "reached";

  /** What a plain failure expects where it is one of several cases, such as a time-out. */
  public static final Code ONE_CASE = Code.of("case");

  /** What is expected of a function that must not throw. */
  public static final Code RUNS = Code.of("runs");

  Claim(Rank rank, Code subject, Code expected) {
    this(rank, subject, expected, Double.NaN, null, false);
  }

  /** Whether it only asks if a variable was set to true, as by a handler of an error. */
  public boolean isAboutFlag() {
    return subject.at(0).equals(Code.VARIABLE)
        && subject.size() == 2
        && subject.at(1).matches("(?i)true|false");
  }

  /** How many values its subject puts side by side, as a tuple does. */
  public int width() {
    return subject.isBracketed("(") || subject.isBracketed("[")
        ? (int) subject.inside().split(",").stream().filter(each -> !each.words().isEmpty()).count()
        : 1;
  }

  /** The plain name of its matcher. Empty for an equality or a bound. */
  public String matcher() {
    return Code.isWord(expected.at(0)) && expected.at(1).equals(":") ? expected.at(0) : "";
  }

  /** What is expected, without the matcher's name. */
  public Code operand() {
    return matcher().isEmpty() ? expected : expected.from(2);
  }

  /** How many entries the list or the object has that it spells out. Zero for any other value. */
  public int entries() {
    Code value =
        expected.from(
            expected.at(1).equals("!")
                ? 2
                : expected.at(1).equals("{") && Code.isWord(expected.at(0)) ? 1 : 0);
    return value.isBracketed("[") || value.isBracketed("{") ? value.inside().split(",").size() : 0;
  }

  Claim withSlack(double size) {
    return new Claim(rank, subject, expected, size, hollow, incidental);
  }

  Claim hollowed(@Nullable String why) {
    return why == null ? this : new Claim(rank, subject, expected, slack, why, incidental);
  }

  Claim revived() {
    return new Claim(rank, subject, expected, slack, null, incidental);
  }

  Claim asIncidental() {
    return new Claim(rank, subject, expected, slack, hollow, true);
  }
}
