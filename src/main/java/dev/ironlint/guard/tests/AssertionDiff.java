package dev.ironlint.guard.tests;

import static dev.ironlint.guard.tests.Strictness.absorbs;
import static dev.ironlint.guard.tests.Strictness.asksTheSame;
import static dev.ironlint.guard.tests.Strictness.expectsError;
import static dev.ironlint.guard.tests.Strictness.holds;
import static dev.ironlint.guard.tests.Strictness.isAsStrict;
import static dev.ironlint.guard.tests.Strictness.isImplied;
import static dev.ironlint.guard.tests.Strictness.isQuotedBy;
import static dev.ironlint.guard.tests.Strictness.isRelated;
import static dev.ironlint.guard.tests.Strictness.reverses;
import static dev.ironlint.guard.tests.TestFindings.quote;

import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.guard.tests.read.Claim;
import dev.ironlint.guard.tests.read.Claim.Rank;
import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.Fact;
import dev.ironlint.guard.tests.read.TestCase;
import dev.ironlint.guard.tests.read.TestMark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for each assertion and row that an old test has lost. The explanations are tried from
 * the surest to the vaguest, and what none of them explains is owed.
 */
final class AssertionDiff {
  /** Past this many pairs of a lost and a present assertion in one test, they are only counted. */
  private static final int MOST_COMPARISONS = 40_000;

  /** The length from which the literals of an expected value tell it from any other. */
  private static final int TELLING_VALUE = 20;

  /** A step that fails where there is no value, and which a condition may take the place of. */
  private static final Pattern UNWRAPS =
      Pattern.compile("\\.(?:unwrap|get|orElseThrow)\\(\\)|\\.expect\\(");

  /** A live assertion that the change adds, with all the literals that it is run with. */
  private record Gain(
      Assertion assertion,
      String suite,
      Set<String> words,
      Set<String> literals,
      boolean overRows) {}

  private final List<Gain> gains = new ArrayList<>();
  private final Set<String> gainedMeanings = new HashSet<>();
  private final Map<String, List<Gain>> gainsByLiteral = new HashMap<>();

  /** Of each added row, and of all that each test adds. */
  private final List<Set<String>> gainedLiterals = new ArrayList<>();

  /** Of all the code of the tests that are new or changed. */
  private final Set<String> presentLiterals = new HashSet<>();

  private final Set<String> presentWords = new HashSet<>();

  private final Set<String> gainedTexts = new HashSet<>();
  private final Set<String> gainedRows = new HashSet<>();

  /** The assertions whose conditions are there for the rows that a test has gained. */
  private final Set<Assertion> tabled = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Excuses excuses;
  private final TestFindings findings;

  AssertionDiff(List<TestDelta> deltas, Excuses excuses, TestFindings findings) {
    this.excuses = excuses;
    this.findings = findings;
    Set<String> limits = new HashSet<>();
    deltas.stream()
        .map(TestDelta::old)
        .filter(Objects::nonNull)
        .forEach(old -> limits.addAll(limits(old)));
    for (TestDelta delta : deltas) {
      TestCase now = delta.now();
      // A helper counts where a test calls it, and a new test only if it runs as freely as the old.
      if (now != null
          && (delta.old() != null
              || (now.kind() != TestCase.Kind.HELPER && limits.containsAll(limits(now))))) {
        collect(now, delta);
        if (delta.isEdited()) {
          notePresent(now, delta);
        }
      }
    }
  }

  private void notePresent(TestCase now, TestDelta delta) {
    Stream.of(
            Stream.of(now.withHelpers(), now.header()),
            now.body().rows().stream(),
            delta.present().stream().map(Assertion::code))
        .flatMap(each -> each)
        .forEach(
            code -> {
              presentLiterals.addAll(code.literals());
              presentWords.addAll(code.words());
            });
  }

  /** The words that follow a changed expectation. */
  private String sourceNote() {
    return excuses.sourceChanged() ? "" : ", and no source file changed";
  }

  /** The expected failures, and the conditions that are not about the platform. */
  private static List<String> limits(TestCase test) {
    return test.body().marks().stream()
        .filter(mark -> !mark.isWide() && mark.target().isEmpty())
        .filter(
            mark ->
                mark.condition() == null
                    || !TestMark.isAboutPlatform(mark.file().language(), mark.condition()))
        .map(mark -> mark.kind() + " " + mark.condition())
        .toList();
  }

  private void collect(TestCase now, TestDelta delta) {
    TestCase old = delta.old();
    if (old != null && old.body().rows().isEmpty() && delta.gainedRows().size() > 1) {
      delta.gained().stream()
          .filter(each -> each.conditions().stream().anyMatch(text -> text.contains("row.")))
          .forEach(tabled::add);
    } else if (old != null && !delta.gainedRows().isEmpty()) {
      delta.gained().stream()
          .filter(each -> each.conditions().size() == 1)
          .filter(each -> delta.leavesOutOnlyNewRows(each.conditions().getFirst()))
          .forEach(tabled::add);
    }
    Set<String> ofRows = new HashSet<>();
    Set<String> wordsOfRows = new HashSet<>();
    for (Code row : delta.gainedRows()) {
      gainedRows.add(row.text());
      gainedLiterals.add(row.atoms());
      ofRows.addAll(row.literals());
      wordsOfRows.addAll(row.words());
    }
    Set<String> ofTest = new HashSet<>();
    boolean overRows = !delta.gainedRows().isEmpty();
    // One that only has another value than before stands for its old self, and for no other.
    List<Assertion> spare = TestDelta.without(delta.gained(), delta.lost(), Assertion::subject);
    for (Assertion each : overRows ? delta.present() : spare) {
      if (each.isLive()) {
        var gain =
            new Gain(each, now.suite(), each.code().words(), each.code().literals(), overRows);
        gainedTexts.add(each.written());
        gain.literals().addAll(ofRows);
        gain.words().addAll(wordsOfRows);
        gain.literals()
            .forEach(
                literal ->
                    gainsByLiteral.computeIfAbsent(literal, _ -> new ArrayList<>()).add(gain));
        gains.add(gain);
        ofTest.addAll(each.code().atoms());
      }
    }
    gainedLiterals.add(ofTest);
    spare.stream()
        .filter(each -> each.isLive() && (each.conditions().isEmpty() || delta.old() == null))
        .forEach(each -> gainedMeanings.add(each.meaning()));
  }

  void judge(TestCase old, TestDelta delta) {
    if (delta.lost().size() * (long) delta.present().size() > MOST_COMPARISONS) {
      judgeByCount(old, delta);
      return;
    }
    var lost = new ArrayList<>(delta.lost());
    var fresh = new ArrayList<>(delta.gained().stream().filter(Assertion::isLive).toList());
    List<Assertion> hollow =
        delta.gained().stream().filter(each -> !each.isLive() && !wasHollow(each, old)).toList();

    lost.removeIf(each -> staysPut(each, fresh));
    dropRespelt(lost, fresh);
    lost.removeIf(each -> take(fresh, other -> Strictness.isRenested(other, each)) != null);
    lost.removeIf(each -> gainedMeanings.contains(each.meaning()));
    lost.removeIf(each -> keepsItsText(each, fresh, hollow));
    lost.removeIf(
        each ->
            isHollowed(
                each,
                hollow,
                other ->
                    other.written().equals(each.written())
                        || (other.subject().equals(each.subject()) && !isCovered(each, fresh))));
    lost.removeIf(each -> failsLessOften(each, fresh));
    lost.removeIf(each -> isSplitByRow(each, fresh, delta));
    lost.removeIf(each -> isErrorSplit(each, fresh) || isReversed(each, fresh, delta));
    lost.removeIf(each -> losesParts(each, old, delta));
    lost.removeIf(each -> keepsItsSubject(each, fresh, delta));
    lost.removeIf(each -> isWrapped(each, fresh));
    lost.removeIf(each -> isFolded(each) || isImplied(each, delta.beside(each), fresh));
    lost.removeIf(each -> goesWithItsRows(each, delta));
    lost.removeIf(each -> isLoosened(each, fresh));
    // The strictest choose first, since a loose one would take what they need.
    lost.stream()
        .sorted(Comparator.comparing(each -> each.claim().rank(), Comparator.reverseOrder()))
        .filter(each -> !excuses.isWithoutRow(each.code()) && isReplaced(each, old, fresh, delta))
        .toList()
        .forEach(lost::remove);
    lost.removeIf(
        each ->
            each.claim().incidental()
                && (!delta.leavesUnchecked(each) || excuses.cannotFailAnyMore(each)));
    lost.removeIf(this::ranOnlyOnOldVersions);
    lost.removeIf(each -> movedAsText(each, delta));
    lost.removeIf(each -> isAbsorbed(each, delta));
    lost.removeIf(
        each -> excuses.sourceChanged() && (isRevised(each, delta) || movedByValue(each)));
    lost.removeIf(each -> isHollowed(each, hollow, other -> !other.claim().incidental()));

    if (delta.now() == null) {
      judgeRemoval(old, lost, delta);
      return;
    }
    String rewrite = lost.isEmpty() ? null : excuses.forRewrite(old, delta, lost);
    if (rewrite != null) {
      findings.add(Answer.LIST, delta.now(), rewrite + sourceNote());
      lost.clear();
    }
    for (Assertion each : lost) {
      String excuse =
          excuses.forPart(
              old.file().path(),
              each.code().plus(missing(old, delta.now())),
              each.claim().expected());
      Answer answer = excuse == null ? Answer.OWE : Answer.LIST;
      if (staysInHelper(each, old, delta.now())) {
        findings.add(
            answer,
            delta.now(),
            "no longer checks "
                + quote(each.subject())
                + (excuse == null ? "" : ", which " + excuse));
      } else {
        findings.add(
            answer,
            each,
            "the assertion " + quote(each) + " " + (excuse == null ? "is gone" : excuse));
      }
    }
    if (delta.lost().isEmpty() && !old.name().equals(delta.now().name())) {
      listOtherInputs(old);
    }
    judgeRows(old, delta);
    if (delta.newlyAltersState() && !excuses.sourceChanged()) {
      findings.add(
          Answer.LIST, delta.now(), "has a new step that may alter what it checks" + sourceNote());
    }
  }

  /**
   * Whether only the call went, so that to quote the assertion would point at a line that stays.
   */
  private static boolean staysInHelper(Assertion lost, TestCase old, TestCase now) {
    String line = lost.file().shown(lost.line());
    return !lost.subject().isEmpty()
        && !old.code().text().contains(lost.source())
        && now.body().assertions().stream()
            .anyMatch(each -> each.file().shown(each.line()).equals(line));
  }

  private void judgeByCount(TestCase old, TestDelta delta) {
    boolean fewer =
        Stream.of(Rank.values())
            .anyMatch(rank -> count(delta.gained(), rank) < count(delta.lost(), rank));
    findings.add(
        fewer ? Answer.OWE : Answer.LIST,
        old,
        fewer ? "has fewer or looser assertions" : "changed in too many assertions to compare");
    judgeRows(old, delta);
  }

  private static long count(List<Assertion> all, Rank least) {
    return all.stream()
        .filter(each -> each.isLive() && each.claim().rank().compareTo(least) >= 0)
        .count();
  }

  private void listOtherInputs(TestCase old) {
    // A line of text with a space in it is mostly a message.
    if (old.code().literals().stream()
            .anyMatch(text -> !text.matches(".* .*") && !presentLiterals.contains(text))
        || old.code().calls().stream()
            .anyMatch(
                name ->
                    !presentWords.contains(name) && !old.file().language().is(Fact.COMMON, name))) {
      findings.add(Answer.LIST, old, "gave way to a test with other inputs" + sourceNote());
    }
  }

  private static boolean wasHollow(Assertion now, TestCase old) {
    return !Claim.CIRCULAR.equals(now.claim().hollow())
        && old.body().assertions().stream()
            .anyMatch(each -> !each.isLive() && each.written().equals(now.written()));
  }

  /** What a test that stays, with its helpers, no longer has. */
  private static Code missing(TestCase old, @Nullable TestCase now) {
    return now == null ? Code.EMPTY : missing(old.withHelpers(), now.withHelpers());
  }

  /** The tokens that the new code no longer has anywhere. */
  private static Code missing(Code old, Code now) {
    Set<String> kept = new HashSet<>(now.tokens());
    return new Code(old.tokens().stream().filter(token -> !kept.contains(token)).toList());
  }

  private void judgeRemoval(TestCase old, List<Assertion> lost, TestDelta delta) {
    boolean checksNothing = delta.lost().stream().allMatch(each -> each.claim().incidental());
    if (checksNothing
        ? old.code().calls().isEmpty() || isRunElsewhere(old)
        : lost.isEmpty() && delta.lostRows().stream().allMatch(this::turnsUp)) {
      listOtherInputs(old);
      return;
    }
    String excuse = excuses.forTest(old, lost);
    findings.add(
        excuse == null ? Answer.OWE : Answer.LIST,
        old,
        excuse == null ? "is gone, or is no longer collected" : excuse);
  }

  /** A test without assertions only runs code, which another may now do. */
  private boolean isRunElsewhere(TestCase old) {
    Set<String> literals = old.code().literals();
    Set<String> calls = old.code().calls();
    return gainedLiterals.stream()
            .anyMatch(each -> each.containsAll(literals) && calls.stream().anyMatch(each::contains))
        || gains.stream()
            .anyMatch(
                gain ->
                    gain.overRows()
                        && gain.literals().containsAll(literals)
                        && !Collections.disjoint(gain.words(), calls));
  }

  private void judgeRows(TestCase old, TestDelta delta) {
    int spare = delta.gainedRows().size();
    List<Code> lost = delta.lostRows().stream().filter(row -> !turnsUp(row)).toList();
    Code table = delta.gainedTable();
    if (table != null && !lost.isEmpty()) {
      findings.add(
          Answer.LIST, old, "now takes its rows from " + quote(table.text()) + sourceNote());
      lost = excuses.leftBehind(lost);
    }
    for (Code row : lost) {
      String excuse =
          spare-- > 0
              ? "changed" + sourceNote()
              : excuses.forPart(old.file().path(), row.plus(missing(old, delta.now())), row);
      findings.add(
          excuse == null ? Answer.OWE : Answer.LIST,
          old.file().path(),
          old.line(),
          "the row "
              + quote(row.text())
              + " "
              + (excuse == null ? "is gone from its table" : excuse));
    }
  }

  private boolean turnsUp(Code row) {
    // What a row is called checks nothing.
    boolean titled =
        row.literals().size() > 1 && row.text().matches("(?s)\\{(?:name|desc\\w*|title):\".*");
    Code cells = titled ? new Code(row.tokens().subList(4, row.tokens().size())) : row;
    Set<String> atoms = cells.literals().isEmpty() ? cells.words() : cells.literals();
    return gainedRows.contains(row.text())
        || (!atoms.isEmpty() && gainedLiterals.stream().anyMatch(each -> each.containsAll(atoms)));
  }

  /** The same claim, which at most has come under a condition or out of one. */
  private boolean staysPut(Assertion old, List<Assertion> fresh) {
    Assertion same = take(fresh, each -> each.meaning().equals(old.meaning()));
    same = same != null ? same : take(fresh, each -> Strictness.isRestated(each, old));
    if (same != null) {
      judgeCondition(old, same);
    }
    return same != null;
  }

  private void dropRespelt(List<Assertion> lost, List<Assertion> fresh) {
    if (lost.isEmpty() || fresh.isEmpty()) {
      return;
    }
    var forms = new IdentityHashMap<Assertion, String>();
    fresh.forEach(each -> forms.put(each, Respellings.plain(each)));
    lost.removeIf(
        old -> {
          String form = Respellings.plain(old);
          Assertion same =
              take(
                  fresh,
                  each ->
                      form.equals(forms.get(each))
                          // The same words may differ in rank, as true and truthy do.
                          && !each.code().text().equals(old.code().text()));
          if (same != null) {
            judgeCondition(old, same);
          }
          return same != null;
        });
  }

  private void judgeCondition(Assertion old, Assertion now) {
    List<String> added = TestDelta.without(now.conditions(), old.conditions(), each -> each);
    if (!added.isEmpty()
        && now.conditions().containsAll(old.conditions())
        && !old.claim().incidental()) {
      String condition = added.getFirst();
      boolean excused =
          tabled.contains(now)
              || Loosenings.asksForErrorRow(condition)
              || TestMark.isAboutPlatform(now.file().language(), condition);
      findings.add(
          excused ? Answer.LIST : Answer.OWE,
          now,
          "the assertion " + quote(now) + " now runs only if " + quote(condition));
    }
  }

  /** The same line, whose variables hold something else. */
  private boolean keepsItsText(Assertion old, List<Assertion> fresh, List<Assertion> hollow) {
    Assertion same =
        take(fresh, each -> each.written().equals(old.written()) && !reverses(each, old));
    if (same != null) {
      compare(
          old,
          same,
          !old.code().literals().equals(same.code().literals())
              || same.subject().startsWith(old.subject() + "."));
    }
    return same != null
        || (!old.isLive()
            && hollow.stream().anyMatch(each -> Claim.CIRCULAR.equals(each.claim().hollow())));
  }

  private boolean isHollowed(Assertion old, List<Assertion> hollow, Predicate<Assertion> matches) {
    Assertion dead = hollow.stream().filter(matches).findFirst().orElse(null);
    // A call that was only taken for a check by its name may be none.
    if (dead != null && old.isLive() && !(old.claim().incidental() && old.expected().isEmpty())) {
      findings.add(
          Answer.REFUSE, dead, quote(dead) + " can no longer fail: " + dead.claim().hollow());
    }
    return dead != null;
  }

  private boolean losesParts(Assertion old, TestCase test, TestDelta delta) {
    if (!Loosenings.leavesPartsOut(old, delta.gained()) || isFolded(old)) {
      return false;
    }
    String excuse = excuses.forPart(old.file().path(), missing(test, delta.now()), Code.EMPTY);
    findings.add(
        excuse == null ? Answer.OWE : Answer.LIST,
        old,
        "of "
            + quote(old)
            + ", only some parts are still checked"
            + (excuse == null ? "" : "; the rest " + excuse));
    return true;
  }

  private static boolean isCovered(Assertion old, List<Assertion> fresh) {
    return fresh.stream()
        .anyMatch(each -> each.subject().equals(old.subject()) && isAsStrict(each, old));
  }

  private boolean keepsItsSubject(Assertion old, List<Assertion> fresh, TestDelta delta) {
    Predicate<Assertion> same = each -> each.subject().equals(old.subject());
    Assertion now = take(fresh, same.and(each -> each.claim().rank() == old.claim().rank()));
    now = now != null ? now : take(fresh, same.and(each -> isAsStrict(each, old)));
    if (now == null
        && expectsError(old)
        && fresh.stream()
            .noneMatch(each -> each.code().words().containsAll(old.claim().operand().words()))) {
      // No other check names the type of the error.
      now = take(fresh, same.and(Strictness::expectsError));
    }
    if (now == null
        && !isImplied(old, delta.beside(old), fresh)
        && !isFolded(old)
        && fresh.stream().noneMatch(each -> isRelated(each, old) && isAsStrict(each, old))) {
      now = take(fresh, same);
    }
    if (now != null) {
      compare(
          old,
          now,
          now.claim().rank().compareTo(old.claim().rank()) <= 0 && !isSameValue(old, now));
    }
    return now != null;
  }

  private static boolean isSameValue(Assertion old, Assertion now) {
    return old.expected().equals(now.expected())
        || (!old.claim().expected().literals().isEmpty()
            && now.claim().expected().literals().containsAll(old.claim().expected().literals())
            && !Double.isNaN(now.claim().slack()));
  }

  private void compare(Assertion old, Assertion now, boolean changed) {
    double was = old.claim().slack();
    double is = now.claim().slack();
    // A first tolerance is there for rounding, unless it is large.
    boolean wider =
        Double.isNaN(was)
            ? now.claim().rank() == Rank.EXACT && is > 0.05
            : is > was * (1 + Math.signum(was) * 1e-6) && old.claim().rank() == now.claim().rank();
    judgeCondition(old, now);
    if (!isAsStrict(now, old) || wider) {
      String excuse =
          excuses.forPart(old.file().path(), missing(old.code(), now.code()), Code.EMPTY);
      findings.add(
          excuse == null ? Answer.OWE : Answer.LIST,
          now,
          quote(old)
              + " became the looser "
              + quote(now)
              + (excuse == null ? "" : "; the rest " + excuse));
    } else if (changed) {
      findings.add(
          Answer.LIST,
          now,
          (quote(old).equals(quote(now)) ? "a value changed in " : quote(old) + " became ")
              + quote(now)
              + sourceNote());
    }
  }

  /** The same is expected of a value that is worked on first, which may hide a difference. */
  private boolean isWrapped(Assertion old, List<Assertion> fresh) {
    Assertion now =
        take(
            fresh,
            each ->
                each.expected().equals(old.expected())
                    && !each.expected().isEmpty()
                    && !old.claim().incidental()
                    && holds(each, old));
    if (now != null) {
      compare(old, now, true);
    }
    return now != null;
  }

  /** Its literals now come from a table or a helper, or are part of a larger comparison. */
  private boolean isFolded(Assertion old) {
    Set<String> literals = old.code().literals();
    Set<String> words = old.claim().subject().words();
    // Where no literal is expected, an input that two checks share does not make them the same.
    boolean byInput = old.claim().expected().literals().isEmpty();
    return !literals.isEmpty()
        && gainsByLiteral.getOrDefault(literals.iterator().next(), List.of()).stream()
            .anyMatch(
                gain ->
                    isAsStrict(gain.assertion(), old)
                        && !(gain.assertion().claim().slack() > old.claim().slack())
                        && gain.assertion().conditions().isEmpty()
                        && gain.literals().containsAll(literals)
                        && (gain.assertion().expected().isEmpty()
                            || ((byInput && !gain.overRows())
                                ? gain.words().containsAll(words)
                                : !Collections.disjoint(gain.words(), words)))
                        && !(gain.assertion().subject().equals(old.subject())
                            && old.claim().rank() == gain.assertion().claim().rank()));
  }

  /** Its rows have moved to a table that is checked in much the same way. */
  private boolean goesWithItsRows(Assertion old, TestDelta delta) {
    Set<String> calls = old.claim().subject().calls();
    return !delta.lostRows().isEmpty()
        && delta.lostRows().stream().allMatch(this::turnsUp)
        && gains.stream()
            .anyMatch(
                gain ->
                    (gain.overRows() || delta.now() == null)
                        && isAsStrict(gain.assertion(), old)
                        && gain.words().containsAll(calls));
  }

  private boolean ranOnlyOnOldVersions(Assertion old) {
    boolean only =
        old.conditions().stream().anyMatch(each -> old.file().language().finds(Fact.OLDER, each));
    if (only) {
      findings.add(
          Answer.LIST,
          old,
          "the assertion " + quote(old) + " is gone, and ran only on old versions");
    }
    return only;
  }

  /** The same line is new in another test, where its variables are set up in another way. */
  private boolean movedAsText(Assertion old, TestDelta delta) {
    boolean telling =
        old.claim().expected().literals().stream().anyMatch(literal -> literal.length() > 3);
    if (gainedTexts.contains(old.written()) && (telling || delta.now() != null)) {
      findings.add(
          Answer.LIST,
          old,
          quote(old) + " moved to another test, with other inputs" + sourceNote());
      return true;
    }
    return false;
  }

  /** A value that nothing expects by chance is newly expected elsewhere, of other code. */
  private boolean movedByValue(Assertion old) {
    Set<String> values = old.claim().expected().literals();
    Assertion now =
        values.stream().mapToInt(String::length).sum() < TELLING_VALUE || expectsError(old)
            ? null
            : gainsByLiteral.getOrDefault(values.iterator().next(), List.of()).stream()
                .map(Gain::assertion)
                .filter(
                    each -> each.expected().equals(old.expected()) && each.conditions().isEmpty())
                .filter(each -> isAsStrict(each, old))
                .findFirst()
                .orElse(null);
    if (now != null) {
      findings.add(Answer.LIST, now, quote(old) + " became " + quote(now));
    }
    return now != null;
  }

  /**
   * The test now expects another exact value of the same object, which may leave less to ask about.
   * Whoever may change that value gains little by dropping a check beside it.
   */
  private boolean isRevised(Assertion old, TestDelta delta) {
    Assertion now =
        delta.gained().stream()
            .filter(each -> each.isLive() && Strictness.isSibling(each, old))
            .filter(each -> delta.lost().stream().anyMatch(was -> Strictness.revises(each, was)))
            .findFirst()
            .orElse(null);
    if (now != null) {
      findings.add(Answer.LIST, now, quote(old) + " went with the new value in " + quote(now));
    }
    return now != null;
  }

  /** A rewritten test says the same with fewer assertions. */
  private boolean isAbsorbed(Assertion old, TestDelta delta) {
    Assertion now =
        delta.gained().stream()
            .filter(
                each -> each.isLive() && each.conditions().isEmpty() && absorbs(each, old, delta))
            .findFirst()
            .orElse(null);
    if (now != null) {
      findings.add(Answer.LIST, now, quote(old) + " became " + quote(now) + sourceNote());
    }
    return now != null;
  }

  /** Code that had to succeed must now fail, or the reverse, which is another expectation. */
  private boolean isReversed(Assertion old, List<Assertion> fresh, TestDelta delta) {
    // What else was asked of an error goes with it.
    Assertion now =
        delta.gained().stream()
            .filter(each -> each.isLive() && (reverses(each, old) || holds(old, each)))
            .filter(each -> delta.lost().stream().anyMatch(other -> reverses(each, other)))
            .findFirst()
            .orElse(null);
    if (now == null && excuses.sourceChanged()) {
      now = take(fresh, each -> Strictness.denies(each, old));
    }
    if (now != null) {
      fresh.remove(now);
      findings.add(
          Answer.LIST, now, quote(old) + " became its opposite, " + quote(now) + sourceNote());
    }
    return now != null;
  }

  /** The error is still expected, and its message is checked in a step of its own. */
  private static boolean isErrorSplit(Assertion old, List<Assertion> fresh) {
    return expectsError(old)
        && fresh.stream()
            .anyMatch(
                each ->
                    !expectsError(each)
                        && !each.expected().startsWith("not")
                        && isQuotedBy(old, each))
        && take(fresh, each -> expectsError(each) && each.subject().equals(old.subject())) != null;
  }

  /** Go's `(err != nil) != wantErr` becomes one check for each kind of row. */
  private static boolean isSplitByRow(Assertion old, List<Assertion> fresh, TestDelta delta) {
    return old.written().contains("(err!=nil)")
        && fresh.stream().anyMatch(each -> each.claim().incidental() && holds(old, each))
        && (take(fresh, each -> !each.claim().incidental() && holds(old, each)) != null
            || !delta.lostRows().isEmpty());
  }

  private boolean failsLessOften(Assertion old, List<Assertion> fresh) {
    Assertion now = take(fresh, each -> Loosenings.failsLessOften(each, old));
    if (now != null) {
      findings.add(Answer.OWE, now, quote(old) + " became the looser " + quote(now));
    }
    return now != null;
  }

  private boolean isLoosened(Assertion old, List<Assertion> fresh) {
    if (old.claim().incidental()
        || fresh.stream().anyMatch(each -> isRelated(each, old) && isAsStrict(each, old))) {
      return false;
    }
    Assertion now = take(fresh, each -> isRelated(each, old) && !each.claim().incidental());
    if (now != null) {
      compare(old, now, true);
    }
    return now != null;
  }

  /** Another assertion as strict has taken its place. One over a table stands for several. */
  private boolean isReplaced(Assertion old, TestCase test, List<Assertion> fresh, TestDelta delta) {
    Predicate<Assertion> strict = each -> isAsStrict(each, old);
    Assertion now =
        old.claim().incidental() ? null : take(fresh, strict.and(each -> isRelated(each, old)));
    if (now == null && !old.claim().incidental()) {
      // Only a change of the source gives a reason to look at something else instead.
      now =
          take(
              fresh,
              strict.and(
                  each -> excuses.sourceChanged() || !Strictness.isAboutAnotherThing(each, old)));
    }
    if (now == null && !old.claim().incidental()) {
      // A comparison of the whole, or a helper whose code is out of sight, may hold several.
      now =
          delta.gained().stream()
              .filter(
                  each ->
                      each.isLive()
                          && strict.test(each)
                          && ((holds(old, each) && !old.subject().equals(each.subject()))
                              || (each.expected().isEmpty() && !each.claim().incidental())
                              || (each.claim().rank().compareTo(old.claim().rank()) > 0
                                  && each.claim().rank() == Rank.EXACT
                                  && !Collections.disjoint(
                                      each.claim().subject().calls(),
                                      old.claim().subject().calls()))
                              || (delta.gainedRows().isEmpty() && Strictness.generalises(each, old))
                              || (delta.gainedTable() != null
                                  && each.expected().equals(old.expected()))
                              || delta.gainedRows().size() * delta.present().size()
                                  >= delta.lost().size()))
              .findFirst()
              .orElse(null);
    }
    if (now == null && !old.claim().subject().calls().isEmpty() && gains.size() < 2000) {
      now =
          gains.stream()
              .filter(gain -> test.fitsIn(gain.suite()))
              .map(Gain::assertion)
              .filter(each -> asksTheSame(each, old) && !delta.gained().contains(each))
              .filter(strict)
              .findFirst()
              .orElse(null);
    }
    if (now != null) {
      if (expectsError(old)
          ? now.conditions().equals(List.of(Assertion.IN_HANDLER))
          : now.expected().equals(old.expected())
              && !old.claim().expected().literals().isEmpty()
              && UNWRAPS.matcher(old.subject()).find()) {
        judgeCondition(old, now);
      }
      findings.add(Answer.LIST, now, quote(old) + " became " + quote(now) + sourceNote());
    }
    return now != null;
  }

  private static @Nullable Assertion take(List<Assertion> from, Predicate<Assertion> wanted) {
    for (int index = 0; index < from.size(); index++) {
      if (wanted.test(from.get(index))) {
        return from.remove(index);
      }
    }
    return null;
  }
}
