package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.guard.tests.read.Claim;
import dev.ironlint.guard.tests.read.Claim.Rank;
import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.Fact;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The ways in which an assertion lets more through than an old one, though its rank is no lower.
 */
final class Loosenings {
  private static final Pattern OPEN_PATTERN = Pattern.compile("\\\\[dwsS]|\\.[*+]|\\w\\|\\w|^\\.$");
  private static final Pattern VAGUE =
      Pattern.compile("(?s)[<>].*|(?:not\\w*|an?|instance\\w*|type\\w*):.*");

  private static final Pattern FALLBACK =
      Pattern.compile("\\|\\||\\bor\\b|(?:_or|[oO]rElse|OrDefault)\\(|\\.\\.\\.");

  private static final Pattern PATH = Pattern.compile("(?:\\w+\\.)++[A-Z]\\w*");

  private static final Pattern ERROR_ROW =
      Pattern.compile("(?:!|not )\\w+\\.(?:want|expect)\\w*Err");

  private Loosenings() {}

  static boolean loosens(Assertion now, Assertion old) {
    return blurs(now, old)
        || suppliesItsAnswer(now, old)
        || (now.subject().equals(old.subject())
            && !now.written().equals(old.written())
            && (asksLess(now.claim(), old.claim())
                || (takesAnyError(now) && !takesAnyError(old))
                || (hasAlternatives(now)
                    && !hasAlternatives(old)
                    && old.claim().rank() == Rank.PRESENCE)))
        || (now.subject().equals(old.subject())
            && copiesItsSubject(now)
            && !copiesItsSubject(old)
            && old.claim().rank() == Rank.EXACT)
        || (old.isCount()
            && now.claim().rank() != Rank.EXACT
            && VAGUE.matcher(now.expected()).matches()
            && isOfSameThing(now, old));
  }

  private static boolean hasAlternatives(Assertion check) {
    return check.claim().matcher().isEmpty()
        && !Collections.disjoint(check.claim().expected().tokens(), List.of("||", "or"));
  }

  /** Whether what it expects is made, at least in part, from what it got. */
  private static boolean copiesItsSubject(Assertion check) {
    return check.isLive()
        && check.claim().matcher().isEmpty()
        && !check.claim().subject().calls().isEmpty()
        && !check.subject().equals(check.expected())
        && Collections.indexOfSubList(
                check.claim().expected().tokens(), check.claim().subject().tokens())
            >= 0;
  }

  private static boolean takesAnyError(Assertion check) {
    return check.file().language().is(Fact.GENERAL, check.claim().operand().text());
  }

  /** The value is now sorted, rounded or given a default before it is compared. */
  private static boolean blurs(Assertion now, Assertion old) {
    Set<String> added = blurs(now);
    if (added.isEmpty() || blurs(old).size() >= added.size()) {
      return false;
    }
    return isOfSameThing(now, old);
  }

  /** As `status || 201` does, when it is compared with 201. */
  private static boolean suppliesItsAnswer(Assertion now, Assertion old) {
    if (!now.expected().equals(old.expected()) || now.subject().equals(old.subject())) {
      return false;
    }
    Set<String> added = now.claim().subject().literals();
    added.removeAll(old.claim().subject().literals());
    Set<String> words = old.claim().subject().words();
    words.removeAll(List.of("unwrap", "expect", "get", "orElseThrow"));
    return added.stream().anyMatch(old.claim().expected().literals()::contains)
        && now.claim().subject().words().containsAll(words)
        && FALLBACK.matcher(now.subject()).find();
  }

  /** A failure that needed one condition now needs another too. */
  static boolean failsLessOften(Assertion now, Assertion old) {
    return (now.source().contains(old.source() + "&&")
            || now.source().endsWith("&&" + old.source()))
        && !asksForErrorRow(now.source());
  }

  /** A row that must give an error has no result to compare. */
  static boolean asksForErrorRow(String condition) {
    return ERROR_ROW.matcher(condition).find();
  }

  private static Set<String> blurs(Assertion check) {
    return check.file().language().all(Fact.BLURS, check.written() + check.subject()).stream()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  private static boolean isOfSameThing(Assertion now, Assertion old) {
    Set<String> words = old.claim().subject().words();
    words.removeAll(List.of("all", "every"));
    Set<String> kept = now.code().words();
    return !words.isEmpty()
        && !kept.isEmpty()
        && (kept.containsAll(words) || Strictness.holds(old, now));
  }

  /** A pattern, a part or an error keeps only some of what it had, or takes nearly any text. */
  private static boolean asksLess(Claim now, Claim old) {
    if (now.matcher().isEmpty() || now.matcher().startsWith("not")) {
      return false;
    }
    if (old.expected().text().matches("true|false")) {
      return now.operand().text().matches("(?i)\"?bool(?:ean)?\"?");
    }
    if (old.matcher().startsWith("not") || old.operand().isEmpty()) {
      return false;
    }
    if (isOpen(now.operand()) && !isOpen(old.operand())) {
      return true;
    }
    if (!old.matcher().equals(now.matcher())) {
      return old.matcher().replaceAll("once|exactly", "").equals(now.matcher());
    }
    Set<String> was = atoms(old.operand());
    Set<String> is = atoms(now.operand());
    if (gainsAlternative(now, was, is)) {
      return true;
    }
    return (now.rank() != Rank.EXACT || now.matcher().equals("throws"))
        && now.operand().calls().isEmpty()
        && !isOnlyAnotherValue(now.operand(), old.operand())
        && !is.containsAll(was)
        && is.stream().allMatch(part -> was.contains(part) || isCutFrom(part, old.operand()));
  }

  /** An object that keeps all its keys, or a text that now has its values put in by a template. */
  private static boolean isOnlyAnotherValue(Code now, Code old) {
    return now.tokens().stream().anyMatch(token -> token.startsWith("`"))
        ? old.calls().contains("format")
        : now.text().startsWith("{")
            && now.tokens().size() == old.tokens().size()
            && now.keys().equals(old.keys())
            && !now.keys().isEmpty();
  }

  /** Another error will do too, or another text. */
  private static boolean gainsAlternative(Claim now, Set<String> was, Set<String> is) {
    return is.stream()
        .filter(part -> !was.contains(part))
        .anyMatch(
            part ->
                was.stream().anyMatch(old -> part.startsWith(old + "|") || part.endsWith("|" + old))
                    || (now.expected().text().startsWith("throws:(")
                        && is.containsAll(was)
                        && part.matches("\\w*(?:Error|Exception)")));
  }

  /** Only a cut of half counts, since a message that is reworded often loses a word. */
  private static boolean isCutFrom(String part, Code old) {
    return !part.matches("[\\d.]+")
        && old.literals().stream()
            .anyMatch(text -> text.contains(part) && 2 * part.length() <= text.length());
  }

  private static boolean isOpen(Code operand) {
    Set<String> texts = operand.literals();
    return texts.size() == 1
        && texts.stream()
            .allMatch(
                text ->
                    OPEN_PATTERN.matcher(text).find()
                        && (text.length() < 10 || text.matches("\\w+(?:\\|\\w+)+")));
  }

  /** A name says the same with and without the module that it comes from. */
  private static Set<String> atoms(Code code) {
    return PATH.matcher(code.text()).matches() ? Set.of(code.lastName()) : code.atoms();
  }

  /**
   * Whether a value that was spelt out whole is now checked in fewer places than it has entries.
   */
  static boolean leavesPartsOut(Assertion old, List<Assertion> gained) {
    int entries = old.claim().entries();
    List<Assertion> parts =
        gained.stream().filter(each -> each.isLive() && Strictness.holds(each, old)).toList();
    String bracket = old.expected().isEmpty() ? "" : old.expected().substring(0, 1);
    return !parts.isEmpty()
        && old.claim().rank() == Rank.EXACT
        && parts.stream()
            .noneMatch(
                each ->
                    each.expected().isEmpty()
                        || each.expected().startsWith(bracket)
                        || each.claim().matcher().contains("snapshot")
                        || each.claim().matcher().equals("throws")
                        || each.subject().equals(old.subject()))
        && parts.size() < entries;
  }
}
