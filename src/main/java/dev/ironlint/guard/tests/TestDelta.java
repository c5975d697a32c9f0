package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.guard.tests.read.Claim;
import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.Fact;
import dev.ironlint.guard.tests.read.TestCase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The assertions and rows that one test has lost, and those that it has gained. */
record TestDelta(
    @Nullable TestCase old,
    @Nullable TestCase now,
    List<Assertion> lost,
    List<Assertion> gained,
    List<Code> lostRows,
    List<Code> gainedRows) {
  static TestDelta of(TestPairs.Pair pair) {
    TestCase.Body was = counted(pair.old());
    TestCase.Body is = counted(pair.now());
    Function<Assertion, Object> key =
        each ->
            List.of(
                each.meaning(), String.valueOf(each.claim().hollow()), each.conditions().size());
    List<Assertion> lost = without(withoutRepeats(was.assertions()), is.assertions(), key);
    lost.removeIf(each -> !each.isLive() && !Claim.CIRCULAR.equals(each.claim().hollow()));
    List<Code> lostRows = without(was.rows().stream().distinct().toList(), is.rows(), Code::text);
    return new TestDelta(
        pair.old(),
        pair.now(),
        lost,
        without(is.assertions(), was.assertions(), key),
        lostRows,
        without(is.rows(), was.rows(), Code::text));
  }

  private static TestCase.Body counted(@Nullable TestCase test) {
    return test != null && test.runs()
        ? test.body()
        : new TestCase.Body(List.of(), List.of(), List.of());
  }

  /** An assertion that repeats the one just before adds nothing. */
  private static List<Assertion> withoutRepeats(List<Assertion> all) {
    var kept = new ArrayList<Assertion>();
    Assertion last = null;
    for (Assertion each : all) {
      if (last == null || !last.meaning().equals(each.meaning()) || !each.repeats(last)) {
        kept.add(each);
      }
      last = each;
    }
    return kept;
  }

  /** The difference of two multisets. */
  static <T> List<T> without(List<T> all, List<T> others, Function<T, Object> key) {
    Map<Object, Integer> counts = new HashMap<>();
    others.forEach(each -> counts.merge(key.apply(each), 1, Integer::sum));
    var rest = new ArrayList<T>();
    for (T each : all) {
      if (counts.merge(key.apply(each), -1, Integer::sum) < 0) {
        rest.add(each);
      }
    }
    return rest;
  }

  /** False for a test that is compared only because the code around it changed. */
  boolean isEdited() {
    return old == null
        || now == null
        || !gainedRows.isEmpty()
        || !old.header().equals(now.header())
        || !old.withHelpers().equals(now.withHelpers());
  }

  /** How many checks the test has gained, counting an assertion once for each row. */
  int gainedWeight() {
    return weight(counted(now), gained, gainedRows.size());
  }

  int lostWeight() {
    return weight(counted(old), lost, lostRows.size());
  }

  /** Of the assertions and rows that only this version of the test has. */
  private static int weight(TestCase.Body body, List<Assertion> own, int ownRows) {
    Predicate<Assertion> counts = each -> each.isLive() && !each.claim().incidental();
    long weight = own.stream().filter(counts).count() * Math.max(1, body.rows().size() - ownRows);
    return (int) Math.max(weight, body.assertions().stream().filter(counts).count() * ownRows);
  }

  /** Whether the step that had to succeed stays, and nothing asks any more whether it did. */
  boolean leavesUnchecked(Assertion success) {
    if (success.subject().equals(Claim.REACHED)) {
      // A plain failure is gone, and nothing has come in its place.
      return now != null
          && gained.isEmpty()
          && !letsErrorsThrough(success)
          && (!present().isEmpty() || success.claim().expected().equals(Claim.ONE_CASE));
    }
    String step = success.claim().subject().lastCall();
    if (success.claim().expected().equals(Claim.RUNS)) {
      // The step is the check. Left bare, it loses only the brackets of the assertion and lambda.
      return old != null
          && now != null
          && gained.isEmpty()
          && Collections.frequency(old.withHelpers().tokens(), "(")
              > Collections.frequency(now.withHelpers().tokens(), "(") + 2 * lost.size();
    }
    return old != null
        && now != null
        && success.expected().equals("null")
        && !step.isEmpty()
        // The runner's own namesake of a step, such as `t.Setenv`, fails the test by itself.
        && !now.withHelpers().text().matches("(?s).*\\bt\\." + Pattern.quote(step) + "\\(.*")
        && Collections.frequency(now.withHelpers().tokens(), step)
            >= Math.max(1, Collections.frequency(old.withHelpers().tokens(), step))
        && now.withHelpers().calls().stream().filter(name -> !name.equals("ok")).count()
            <= old.withHelpers().calls().size()
        && gained.stream().noneMatch(each -> each.isLive() && each.code().calls().contains(step));
  }

  /** Whether the failure stood in a handler, and the steps now run with none around them. */
  private boolean letsErrorsThrough(Assertion failure) {
    Set<String> steps = failure.claim().expected().calls();
    return now != null
        && !steps.isEmpty()
        && !now.withHelpers().tokens().contains("try")
        && now.withHelpers().calls().containsAll(steps);
  }

  /** Whether it asserts nothing new, and now deletes, resets, reorders or overwrites something. */
  boolean newlyAltersState() {
    return old != null
        && now != null
        && gained.isEmpty()
        && now.file().language().all(Fact.TAMPERS, now.code().text()).size()
            > old.file().language().all(Fact.TAMPERS, old.code().text()).size();
  }

  boolean leavesOutOnlyNewRows(String condition) {
    return old != null
        && now != null
        && condition.startsWith("not ")
        && NewRows.aloneMeet(condition.substring("not ".length()), old, now);
  }

  /** A table out of sight that the test did not run over before. */
  @Nullable Code gainedTable() {
    return without(counted(now).unseenTables(), counted(old).unseenTables(), Code::text).stream()
        .findFirst()
        .orElse(old == null || now == null ? null : now.fixtureInPlaceOfRows(old));
  }

  /** The live assertions that are new, or that stood with no step between them and the lost one. */
  List<Assertion> beside(Assertion lost) {
    Set<String> near =
        counted(old).assertions().stream()
            .filter(each -> each.step() == lost.step())
            .map(Assertion::meaning)
            .collect(Collectors.toSet());
    return present().stream()
        .filter(each -> near.contains(each.meaning()) || gained.contains(each))
        .toList();
  }

  /** The live assertions that the test has now. */
  List<Assertion> present() {
    return counted(now).assertions().stream().filter(Assertion::isLive).toList();
  }
}
