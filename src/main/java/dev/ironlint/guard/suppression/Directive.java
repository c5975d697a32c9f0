package dev.ironlint.guard.suppression;

import java.util.regex.Pattern;

/**
 * One spelling of an inline directive.
 *
 * @param pattern searched in a comment. The group `rules` is what {@code reader} gets. The group
 *     `reason` is the syntax's own slot; without one, the rest of the comment is the reason.
 */
record Directive(SuppressedTool tool, Effect effect, Pattern pattern, RuleList reader) {
  enum Effect {
    /** Covers a line or a statement. */
    PLACE,
    /** As {@link #PLACE}, but covers the file when no code precedes it. */
    PLACE_OR_HEADER,
    /** A Rust attribute: covers the item that it is on or in. */
    ITEM,
    FILE,
    /** Covers the file when no code precedes it, and does nothing elsewhere. */
    HEADER,
    OPENS_RANGE,
    CLOSES_RANGE,
    /** Switches checks on, so that removing it is what suppresses. */
    OPTS_IN
  }

  Directive(SuppressedTool tool, Effect effect, String regex, RuleList reader) {
    this(tool, effect, Pattern.compile(regex, Pattern.DOTALL), reader);
  }

  Directive(SuppressedTool tool, Effect effect, String regex) {
    this(tool, effect, regex, RuleList.NAMES);
  }
}
