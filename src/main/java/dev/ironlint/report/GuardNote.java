package dev.ironlint.report;

import dev.ironlint.report.layout.Figures;
import dev.ironlint.text.Printable;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One thing that a change does to its own checks, for a reviewer. A guard words its objection for
 * an agent, with all of a file's points in one message and advice after them.
 *
 * @param line from 1, or 0 if it has no one place
 * @param count how many things of its kind the text names
 */
record GuardNote(Kind kind, String file, int line, String text, int count, boolean fails) {
  enum Kind {
    RULE_OFF("turns off", "rule"),
    SETTING("loosens", "lint setting"),
    SKIP("skips", "test"),
    TEST("makes", "test change"),
    SUPPRESSION("adds", "suppression"),
    PROTECTED("changes", "protected file"),
    POLICY("changes", "policy file"),
    OWN_SWITCH("weakens IronLint itself in", "place"),
    OTHER("makes", "other change");

    private final String verb;
    private final String noun;

    Kind(String verb, String noun) {
      this.verb = verb;
      this.noun = noun;
    }

    String phrase(int count) {
      return verb + " " + Figures.count(count, noun);
    }
  }

  private static final Pattern PLACED = Pattern.compile("\\S.*?:(\\d{1,9}): (.*)");
  private static final Pattern MORE = Pattern.compile("(?i)\\band (\\d{1,9}) more\\b");
  private static final Pattern SENTENCE = Pattern.compile("(?:`[^`]*+`|\\.(?=\\S)|[^.])++");
  private static final Pattern TURNED_OFF =
      Pattern.compile(".* -> (?:off|0|disabled|allow|ignored)\\b.*");
  private static final Pattern SKIPPED =
      Pattern.compile("(?i)\\b(?:skip\\w*|disabled|does not run|no longer runs?)\\b");

  static List<GuardNote> of(Result result, String file) {
    boolean fails = result.outcome() instanceof Outcome.Blocked;
    String message = result.outcome().text();
    List<GuardNote> notes = new ArrayList<>();
    for (String row : message.lines().toList()) {
      Matcher placed = PLACED.matcher(row);
      Matcher more = MORE.matcher(row.strip());
      if (more.lookingAt() && !notes.isEmpty()) {
        notes.add(
            new GuardNote(
                notes.getLast().kind(),
                file,
                0,
                more.group(),
                Integer.parseInt(more.group(1)),
                fails));
      } else if (placed.matches()) {
        notes.add(
            of(result, file, Integer.parseInt(placed.group(1)), firstSentence(placed.group(2))));
      } else if (row.matches("  \\S.*")) {
        notes.add(of(result, file, 0, row.strip()));
      }
    }
    int line =
        result.outcome() instanceof Outcome.Listed listed
            ? listed.line()
            : result.outcome().findings().stream().mapToInt(Finding::line).findFirst().orElse(0);
    return notes.isEmpty()
        ? List.of(
            of(
                result,
                file,
                line,
                result.check().equals("suppressions") ? quoted(message) : firstSentence(message)))
        : notes;
  }

  private static GuardNote of(Result result, String file, int line, String text) {
    Kind kind =
        result.source() instanceof Source.Policy
            ? Kind.POLICY
            : switch (result.check()) {
              case "lint-config" ->
                  TURNED_OFF.matcher(text).matches() ? Kind.RULE_OFF : Kind.SETTING;
              case "tests" -> SKIPPED.matcher(text).find() ? Kind.SKIP : Kind.TEST;
              case "suppressions" -> Kind.SUPPRESSION;
              case "protect" -> Kind.PROTECTED;
              case "self-protection" -> Kind.OWN_SWITCH;
              default -> Kind.OTHER;
            };
    int count = 1;
    // Settings that changed alike share a line: "a, b and 3 more: error -> off".
    if (result.check().equals("lint-config") && text.contains(" -> ") && text.contains(": ")) {
      String names = text.substring(0, text.indexOf(": "));
      Matcher more = MORE.matcher(names);
      count = names.split(", ", -1).length + (more.find() ? Integer.parseInt(more.group(1)) : 0);
    }
    return new GuardNote(
        kind, file, line, text, count, result.outcome() instanceof Outcome.Blocked);
  }

  private static String quoted(String comment) {
    return comment.startsWith("`") ? comment : "`" + comment.strip() + "`";
  }

  private static String firstSentence(String text) {
    Matcher sentence =
        SENTENCE.matcher(Printable.shortened(text.lines().findFirst().orElse(""), 1000));
    return sentence.lookingAt() ? sentence.group() : text;
  }
}
