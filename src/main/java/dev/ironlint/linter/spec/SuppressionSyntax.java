package dev.ironlint.linter.spec;

import dev.ironlint.json.Json;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The comments that hide a tool's findings.
 *
 * @param form the narrow, explained spelling, with RULES for the rules if it can name any
 * @param separator goes between the rules of that spelling
 * @param above whether that spelling goes above its line, and not at the end of it
 */
public record SuppressionSyntax(
    String form, String separator, boolean above, List<Spelling> spellings) {

  /** What a directive covers. */
  public enum Reach {
    /** A line or a statement. */
    PLACE,
    FILE,
    OPENS_RANGE,
    CLOSES_RANGE
  }

  /**
   * @param pattern searched in a comment, which includes its opening and closing signs. The group
   *     `rules` holds the rules, separated by commas or spaces. The group `reason` is the syntax's
   *     own place for one; without it, the rest of the comment is the reason.
   */
  public record Spelling(Reach reach, Pattern pattern) {}

  static SuppressionSyntax of(Json mapping) {
    // The markers are read from the index, by Specs.suppressionMarkers.
    SpecFields fields = SpecFields.of(mapping, "markers form separator above directives");
    return new SuppressionSyntax(
        fields.text("form", ""),
        fields.text("separator", ","),
        fields.flag("above"),
        fields.each("directives", SuppressionSyntax::spelling));
  }

  private static Spelling spelling(Json mapping) {
    SpecFields fields = SpecFields.of(mapping, "covers pattern");
    return new Spelling(
        fields.oneOf("covers", Reach.PLACE),
        Pattern.compile(mapping.string("pattern"), Pattern.DOTALL));
  }
}
