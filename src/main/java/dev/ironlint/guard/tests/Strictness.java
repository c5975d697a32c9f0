package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.guard.tests.read.Claim;
import dev.ironlint.guard.tests.read.Claim.Rank;
import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.Fact;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells whether one assertion says as much as another. */
final class Strictness {
  private static final Pattern EMPTY =
      Pattern.compile("\\[]|\"\"|(?:set)?\\(\\)|(?:(?:map)?\\[\\w*][\\w.*]+)?\\{}");

  /** A value no longer than this may be found in a larger one by chance. */
  private static final int SHORT_VALUE = 10;

  private static final Pattern CAUGHT =
      Pattern.compile(
          "(?i)(?:str\\()?(?:e|ex|exc\\w*|err\\w*|cm|ctx|caught|thrown|\\w*\\.?(?:assert)?throws\\w*)\\b");

  private static final Pattern FOR_ALL = Pattern.compile("^all\\(|\\.(?:all|every|allMatch)\\(");

  private static final Pattern FIELD = Pattern.compile("(?:\\[\\d+])?(?:\\.|\\[\")(\\w+)(?:\"])?");

  private Strictness() {}

  static boolean isAsStrict(Assertion now, Assertion old) {
    if (isRespelt(now, old)) {
      return true;
    }
    if (Loosenings.loosens(now, old)) {
      return false;
    }
    if (expectsError(now) && !expectsError(old)) {
      // A named error is as definite an outcome as a value.
      return now.claim().rank() != Rank.PRESENCE;
    }
    // A helper whose code is out of sight may check as little as anything that replaces it.
    return old.expected().isEmpty()
        ? now.claim().rank() != Rank.PRESENCE || old.claim().rank() == Rank.PRESENCE
        : now.claim().rank().compareTo(old.claim().rank()) >= 0;
  }

  /**
   * The same equality, in which the other side was taken for the subject. Or the same error, which
   * was expected of the whole test and now is of one step.
   */
  static boolean isRestated(Assertion now, Assertion old) {
    if (expectsError(old) && old.subject().isEmpty()) {
      return now.expected().equals(old.expected().replaceAll("\"|\\.class", ""));
    }
    return now.claim().rank() == Rank.EXACT
        && old.claim().rank() == Rank.EXACT
        && Double.compare(now.claim().slack(), old.claim().slack()) == 0
        && now.subject().equals(old.expected())
        && now.expected().equals(old.subject());
  }

  /** One fails if `a && b`, and the other if `b` inside an `if a`. */
  static boolean isRenested(Assertion one, Assertion other) {
    return isNested(one, other) || isNested(other, one);
  }

  private static boolean isNested(Assertion inner, Assertion joined) {
    String outer = String.join("&&", inner.conditions()) + "&&";
    return joined.conditions().isEmpty()
        && joined.source().endsWith("&&" + inner.source())
        && joined.source().split("&&", -1).length == (outer + inner.source()).split("&&", -1).length
        && unbracketed(joined.expected()).startsWith(unbracketed(outer));
  }

  private static String unbracketed(String code) {
    return code.replaceAll("[()]", "");
  }

  /** Spellings that differ in rank, and hardly in what they let through. */
  private static boolean isRespelt(Assertion now, Assertion old) {
    String was = old.expected();
    String is = now.expected();
    if (is.equals("err:") && holds(old, now)) {
      // What gave a value must now give an error, which is another expectation.
      return old.subject().startsWith(now.subject() + ".unwrap()");
    }
    if (now.subject().equals(old.subject())) {
      if (is.matches("true|false") && now.file().language().hasOption("typed")) {
        // Only a boolean can be true here, so that says all.
        return true;
      }
      if (was.equals("true") && is.equals("inthedocument:")) {
        // An element is truthy as soon as it is there.
        return true;
      }
      if (old.isCount() && now.isCount()) {
        // A count of zero also tells the content, but another count is only another value.
        return true;
      }
      if (onlyGainsEntries(now.claim().expected(), old.claim().expected())) {
        return true;
      }
      // Where nothing was expected, a pattern that nothing cannot match is another expectation.
      if (was.equals("null") || was.equals("empty:") || was.equals("\"\"")) {
        return is.equals(was)
            || is.matches("(?s)(?:match|contain|instance|has)\\w*:.+")
            || (EMPTY.matcher(was).matches() && is.equals("false"));
      }
      return EMPTY.matcher(was).matches() && is.matches("(?s)false|[\\[{].+[]}]");
    }
    if (is.equals("true")
        && (old.claim().subject().tokens().contains("row")
            || old.claim().subject().tokens().size() == 1)
        && FOR_ALL.matcher(now.subject()).find()) {
      // A loop of checks becomes one question about all the items.
      return now.claim().subject().literals().containsAll(old.code().literals());
    }
    if (now.isCount() && now.claim().operand().text().equals(was)) {
      // What was counted by hand is now counted in another way.
      return true;
    }
    if (was.matches("true|false") && is.matches("\\w+:") && holds(old, now)) {
      // A question to the subject becomes a matcher, as `isHidden()` becomes `toBeHidden()`.
      return now.claim().rank() != Rank.PRESENCE && !old.claim().subject().lastCall().isEmpty();
    }
    if (is.equals("true") || is.equals("false")) {
      // A predicate of the project's own takes over a check of the type.
      return was.startsWith("instanceof:")
          && !now.claim().subject().calls().isEmpty()
          && holds(now, old);
    }
    // The same text is looked for in place of being cut out, or in what it ends up in.
    return !was.isEmpty()
        && (holds(old, now)
            ? is.equals("startswith:" + was) || is.equals("endswith:" + was)
            : is.equals("contains:" + was) && !holds(now, old) && was.length() > SHORT_VALUE);
  }

  /** All the old values stay, so a wildcard stands only for something new. */
  private static boolean onlyGainsEntries(Code now, Code old) {
    return old.tokens().size() > 2
        && now.tokens().size() > old.tokens().size()
        && now.tokens().getFirst().equals(old.tokens().getFirst())
        && now.text()
            .matches("(?s)(?!.*Containing).*[,:={(\\[](?:\\w+\\.)?(?:any\\w*\\(|ANY\\b|Anything).*")
        && TestDelta.without(old.tokens(), now.tokens(), token -> token).isEmpty();
  }

  /** A stricter check that stays, or a new comparison of the whole, says as much. */
  static boolean isImplied(Assertion old, List<Assertion> beside, List<Assertion> fresh) {
    return beside.stream()
        .filter(each -> fresh.contains(each) || !old.isOfAnotherVariable(each))
        .anyMatch(
            each ->
                needsPresence(each, old)
                    || countsTheSame(each, old)
                    || holdsAsField(each, old)
                    || (fresh.contains(each) ? isTakenIn(old, each) : follows(old, each)));
  }

  /** Where a longer text is found, so is each of its parts. */
  private static boolean looksForMore(Assertion longer, Assertion part) {
    Code wanted = longer.claim().operand();
    return longer.subject().equals(part.subject())
        && longer.claim().matcher().matches("contains?|includes?")
        && longer.claim().matcher().equals(part.claim().matcher())
        && wanted.tokens().size() == 1
        && isQuotedBy(part, longer);
  }

  private static boolean countsTheSame(Assertion one, Assertion other) {
    return one.isCount()
        && other.isCount()
        && one.claim().matcher().isEmpty() != other.claim().matcher().isEmpty()
        && one.claim().operand().equals(other.claim().operand())
        && isRelated(one, other);
  }

  /** A check that uses a value fails without it, though not without a file that it names. */
  private static boolean needsPresence(Assertion user, Assertion old) {
    return old.claim().rank() == Rank.PRESENCE
        && (user.claim().rank() != Rank.PRESENCE
            || (old.expected().equals("not:null") && user.expected().equals(">0")))
        && !(user.subject().equals(old.subject()) && user.expected().matches("(?s)null|not.*"))
        && (old.expected().startsWith("exist")
            ? user.subject().equals(old.subject())
            : holds(user, old));
  }

  private static boolean isTakenIn(Assertion old, Assertion whole) {
    return whole.claim().rank() == Rank.EXACT
        && holds(old, whole)
        && !Loosenings.loosens(whole, old)
        && (old.claim().rank() != Rank.EXACT || isPartOf(old, whole));
  }

  /** An exact check that stays covers its own subject, and the parts of a value that it spells. */
  private static boolean follows(Assertion old, Assertion exact) {
    if (exact.claim().rank() != Rank.EXACT
        || exact.expected().isEmpty()
        || exact.expected().startsWith("not")
        || (expectsError(old) && !expectsError(exact))
        || old.expected().equals("not:" + exact.expected())
        || (old.isCount() && exact.isCount())
        || old.expected().matches("(?s)\\w*called(?:times|once).*")) {
      return false;
    }
    if (old.claim().rank() == Rank.EXACT) {
      return !old.claim().expected().literals().isEmpty() && isPartOf(old, exact);
    }
    if (!exact.claim().operand().isEmpty() && !exact.claim().matcher().isEmpty()) {
      // A matcher of its own looks at one side of its subject, such as a page's title.
      return old.subject().equals(exact.subject()) && isQuotedBy(old, exact);
    }
    return old.subject().equals(exact.subject())
        || (holds(old, exact) && old.file().language().is(Fact.MEASURE, old.subject()))
        || (isInside(old, exact) && !exact.claim().expected().literals().isEmpty());
  }

  /** As `cart.total` is inside `cart`, and `carts` is not. */
  private static boolean isInside(Assertion part, Assertion whole) {
    List<String> path = part.claim().subject().tokens();
    List<String> start = whole.claim().subject().tokens();
    return !start.isEmpty()
        && path.size() > start.size()
        && path.subList(0, start.size()).equals(start);
  }

  private static boolean isPartOf(Assertion part, Assertion whole) {
    return isInside(part, whole)
        && whole.claim().expected().literals().containsAll(part.claim().expected().literals());
  }

  /** As `toMatchObject({a: 1})` holds what was said of the field `a`. */
  private static boolean holdsAsField(Assertion whole, Assertion field) {
    if (!isInside(field, whole)
        || whole.expected().startsWith("not")
        || !whole.conditions().isEmpty()) {
      return false;
    }
    Matcher path = FIELD.matcher(field.subject().substring(whole.subject().length()));
    return path.matches()
        && Pattern.compile(
                "[{,]\"?" + path.group(1) + "\"?:" + Pattern.quote(field.expected()) + "[,}]")
            .matcher(whole.expected())
            .find();
  }

  static boolean absorbs(Assertion now, Assertion old, TestDelta delta) {
    if ((isAboutLostError(old, delta) && now.claim().rank() == Rank.EXACT)
        || looksForMore(now, old)
        || (old.claim().isAboutFlag()
            && old.expected().equals("true")
            && now.claim().matcher().matches("(?:havebeen)?called\\w*"))) {
      return true;
    }
    if (expectsError(now)) {
      return old.claim().isAboutFlag()
          || isFacetOf(now, old)
          || (now.subject().equals(old.subject()) && !expectsError(old))
          || (!expectsError(old) && isQuotedBy(old, now));
    }
    if (now.claim().rank() != Rank.EXACT || now.expected().isEmpty()) {
      return false;
    }
    if (old.claim().rank() == Rank.PRESENCE) {
      // The step whose result had to exist is gone too.
      return delta.now() != null
          && !delta.now().code().calls().containsAll(old.claim().subject().calls());
    }
    return isQuotedBy(old, now)
        || isBoundIn(old, now, delta)
        || !Collections.disjoint(now.claim().expected().keys(), old.claim().subject().members())
        || now.claim().width() >= Math.max(2, delta.lost().size())
        || (now.subject().equals(old.subject()) && old.expected().startsWith("empty:"));
  }

  /** The variable came from a pattern, and its value now stands in the whole that is expected. */
  private static boolean isBoundIn(Assertion part, Assertion whole, TestDelta delta) {
    Set<String> values = part.claim().expected().literals();
    return part.claim().subject().tokens().size() == 1
        && !values.isEmpty()
        && whole.claim().expected().literals().containsAll(values)
        && delta.lost().stream()
            .anyMatch(
                each -> each.subject().equals(whole.subject()) && each.expected().equals("false"));
  }

  /** Whether a check of a caught error's type is now part of the error that is expected. */
  private static boolean isFacetOf(Assertion error, Assertion old) {
    List<String> types =
        old.code().words().stream()
            .filter(word -> word.matches("[A-Z]\\w*(?:Error|Exception)"))
            .toList();
    return CAUGHT.matcher(old.subject()).lookingAt()
        && !types.isEmpty()
        && types.stream().allMatch(error.written()::contains);
  }

  /** Whether it looks at an error that the test no longer expects. */
  private static boolean isAboutLostError(Assertion old, TestDelta delta) {
    return CAUGHT.matcher(old.subject()).lookingAt()
        && delta.lost().stream().anyMatch(Strictness::expectsError)
        && delta.present().stream().noneMatch(Strictness::expectsError);
  }

  /** Whether one wants an error of the very step that the other wants to succeed. */
  static boolean reverses(Assertion now, Assertion old) {
    if (old.expected().startsWith("notthrow")) {
      return expectsError(now) && isRelated(now, old);
    }
    if (now.subject().equals(Claim.REACHED)) {
      return expectsError(old) && now.expected().equals(old.subject());
    }
    return now.claim().incidental()
        && now.expected().equals("null")
        && now.subject().equals(old.subject())
        && old.expected().matches("(?s)not:null.*|(?:equal)?error\\w*:.*");
  }

  /** Whether it is the other answer to a question of yes or no: is there any, or is it the same? */
  static boolean denies(Assertion now, Assertion old) {
    if (!now.subject().equals(old.subject()) || old.claim().incidental()) {
      return false;
    }
    return old.isCount()
        ? old.expected().equals("0") && now.expected().equals(">0")
        : now.expected().equals("not:" + old.expected())
            && (old.expected().equals("null") || old.expected().startsWith("new "));
  }

  static boolean expectsError(Assertion check) {
    return check.expected().startsWith("throws:");
  }

  /** Whether all the text that one assertion expects is part of what the other does. */
  static boolean isQuotedBy(Assertion part, Assertion whole) {
    Set<String> wanted = part.claim().expected().literals();
    return !part.expected().startsWith("not")
        && wanted.stream().anyMatch(text -> text.length() > 3)
        && wanted.stream().allMatch(whole.expected()::contains)
        && !whole.expected().equals(part.expected());
  }

  /** The same subject, or the same expectation of one that only has more steps. */
  static boolean asksTheSame(Assertion now, Assertion old) {
    Code was = old.claim().subject();
    Code is = now.claim().subject();
    return now.subject().equals(old.subject())
        || (now.expected().equals(old.expected())
            && is.words().containsAll(was.words())
            && is.literals().containsAll(was.literals()));
  }

  /** The same call and expectation, with a variable such as a loop's in place of a literal. */
  static boolean generalises(Assertion now, Assertion old) {
    List<String> was = old.claim().subject().tokens();
    List<String> is = now.claim().subject().tokens();
    return now.expected().equals(old.expected())
        && was.size() == is.size()
        && !was.equals(is)
        && IntStream.range(0, was.size())
            .allMatch(
                at ->
                    was.get(at).equals(is.get(at))
                        || (Code.isWord(is.get(at))
                            && !new Code(was.subList(at, at + 1)).literals().isEmpty()));
  }

  /** Whether each wants a fixed value of some member, and they share neither member nor value. */
  static boolean isAboutAnotherThing(Assertion now, Assertion old) {
    Set<String> values = now.claim().expected().literals();
    return Stream.of(now, old)
            .allMatch(
                each ->
                    !expectsError(each)
                        && each.claim().subject().tokens().size() > 1
                        && !each.claim().expected().literals().isEmpty())
        && !now.claim().subject().lastName().equals(old.claim().subject().lastName())
        && now.claim().expected().calls().isEmpty()
        && Collections.disjoint(values, old.claim().expected().literals());
  }

  /** Whether it wants another value of the same subject, as strictly. */
  static boolean revises(Assertion now, Assertion old) {
    return now.subject().equals(old.subject())
        && !now.expected().equals(old.expected())
        && (now.claim().rank() == Rank.EXACT || now.isCount())
        && isAsStrict(now, old);
  }

  /** Whether both look at what one and the same call gave. */
  static boolean isSibling(Assertion one, Assertion other) {
    Code call = one.claim().subject().firstCall();
    return !call.isEmpty() && call.equals(other.claim().subject().firstCall());
  }

  static boolean isRelated(Assertion one, Assertion other) {
    return holds(one, other) || holds(other, one);
  }

  /** Whether one's subject is made from the other's, as `cart.total` is from `cart`. */
  static boolean holds(Assertion outer, Assertion inner) {
    List<String> part = inner.claim().subject().tokens();
    return !part.isEmpty()
        && Collections.indexOfSubList(outer.claim().subject().tokens(), part) >= 0;
  }
}
