package dev.ironlint.guard.config.model;

import dev.ironlint.json.Json;
import java.util.regex.Pattern;

/**
 * Knows the options that choose between ways to write the same code. The same rules have options
 * that accept several ways at once, so only what is listed here counts as a choice.
 */
final class Conventions {
  private static final Pattern RULES =
      Pattern.compile(
          "(?!no-).*(-(spacing|style|newline|linebreak|location|order|casing|quotes|indent))"
              + "|indent|quotes|quote-props|semi|comma-dangle|arrow-parens|eol-last|padded-blocks|space-.*"
              + "|order|extensions|sort-.*|filename-case|array-type|yoda|one-var|function-component-definition"
              + "|consistent-(type-.*|generic-constructors|test-it)|useConsistent.*|useImportType");

  private static final Pattern WORDS =
      Pattern.compile(
          "always(-multiline)?|never|as-needed|asNeeded|(prefer-)?(single|double|inline|top-level)"
              + "|backtick|tab|unix|windows|before|after|first|last|above|beside|below|object|property"
              + "|1tbs|stroustrup|allman|(function-)?(expression|declaration)|arrow-function"
              + "|interface|type|(no-)?type-imports|(inline|separated)Type|as|angle-bracket"
              + "|array(-simple)?|generic|shorthand|explicit|constructor|type-annotation|it|test"
              + "|asc|desc|natural|alphabetical|line-length|\\w+(Case|-case)");

  /** Options whose every flag or number is a choice. */
  private static final Pattern FREE =
      Pattern.compile("mode|SwitchCase|(before|after)(Colon)?|natural|caseInsensitive");

  private static final Pattern ORDERS = Pattern.compile("groups|order|memberSyntaxSortOrder");

  private Conventions() {}

  static boolean areOptionsOf(String rule) {
    return RULES.matcher(rule).matches();
  }

  /** Whether an option goes on demanding one way, if another. */
  static boolean isSwap(String key, Json before, Json after) {
    return before.equals(after)
        || switch (after) {
          case Json.Null _ -> key.equals("mode");
          case Json.Str(String word) -> WORDS.matcher(word).matches();
          case Json.Arr _ -> ORDERS.matcher(key).matches() && keepsApart(before, after);
          case Json.Obj _ ->
              (before instanceof Json.Obj || before instanceof Json.Null)
                  && RuleOptions.keys(before, after)
                      .allMatch(inner -> isSwap(inner, before.get(inner), after.get(inner)));
          default -> FREE.matcher(key).matches();
        };
  }

  /** Whether an order has no fewer places. What shares a place may come in any order. */
  private static boolean keepsApart(Json before, Json after) {
    return after.items().size() >= Math.max(2, before.items().size());
  }
}
