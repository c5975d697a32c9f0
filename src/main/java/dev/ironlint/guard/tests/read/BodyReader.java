package dev.ironlint.guard.tests.read;

import dev.ironlint.guard.tests.read.Chain.Link;
import dev.ironlint.guard.tests.read.Claim.Rank;
import dev.ironlint.guard.tests.read.CodeNode.Range;
import dev.ironlint.guard.tests.read.Locals.Helper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows code in the order in which it runs, and collects its assertions, rows and marks. */
class BodyReader {
  private static final int DEEPEST_HELPER = 4;

  /** Helpers that call each other many times over would otherwise take exponential time. */
  private static final int MOST_HELPER_CALLS = 2000;

  /** Enough of a call to tell whether it is a mark, and its condition. */
  private static final int MARK_TOKENS = 80;

  private static final Pattern PASSED_ERROR =
      Pattern.compile("return (?:(?:done|cb|next|reject)\\((?!\\)|null)|Err\\()");
  private static final Pattern SLICED = Pattern.compile("\\w\\[(?::|\\.\\.)\\d+]$");

  private static final String CAUGHT = "its failure is caught";
  private static final String AWAITED = "the test awaits it";
  private static final String NO_ROWS = "its loop has no rows";

  /** What is known at one place in the code. A nested block works on a copy. */
  static final class Flow {
    Locals locals;

    /** All the code that can see the innermost variables. */
    Code around;

    /** Why nothing here can fail. */
    @Nullable String dead;

    /** Set after an exit that is only sometimes taken. */
    @Nullable String onlyIf;

    /** What must hold for this place to be reached, also in the callers. */
    @Nullable String under;

    /** The innermost branch's condition, and whether this is the side where it holds. */
    @Nullable CodeNode branch;

    boolean holds;

    /** The innermost `try` whose own body this is. */
    @Nullable CodeNode attempt;

    /** The innermost `try` whose handler this is. */
    @Nullable CodeNode handled;

    Code subtest = Code.EMPTY;

    /** The name under which the test has the runner's handle. */
    String handle = "t";

    String caller = "";
    int depth;
    boolean exited;

    Flow(Locals locals, Code around) {
      this.locals = locals;
      this.around = around;
    }

    Flow copy() {
      var copy = new Flow(locals, around);
      copy.dead = dead;
      copy.onlyIf = onlyIf;
      copy.under = under;
      copy.branch = branch;
      copy.holds = holds;
      copy.attempt = attempt;
      copy.handled = handled;
      copy.subtest = subtest;
      copy.handle = handle;
      copy.caller = caller;
      copy.depth = depth;
      return copy;
    }

    Flow under(String condition) {
      Flow inner = copy();
      inner.under = under == null ? condition : under + " " + condition;
      return inner;
    }

    /** For code whose assertions cannot fail the test. */
    Flow without(String reason) {
      Flow inner = copy();
      inner.dead = reason;
      return inner;
    }

    /** The tables of facts know the runner's handle as `t`. */
    Code withUsualHandle(Code call) {
      return call.at(0).equals(handle) ? Code.of("t").plus(call.from(1)) : call;
    }

    /** For the body of a function. */
    Flow enter(CodeNode function) {
      Flow inner = copy();
      inner.locals = new Locals(locals);
      inner.around = function.code();
      function.parameters().forEach(inner.locals::hide);
      return inner;
    }
  }

  final TestLanguage language;
  TestCase.Body body = new TestCase.Body();
  private int helperCalls;

  /** Counts the calls that are made for their effect. */
  private int steps;

  /** Above zero inside code that is there for its value. */
  private int valueDepth;

  /** After how many steps each variable got the result of a call. */
  private final Map<String, Integer> noted = new HashMap<>();

  BodyReader(TestLanguage language) {
    this.language = language;
  }

  void read(List<CodeNode> nodes, Flow flow) {
    int leftOut = -1;
    for (CodeNode node : nodes) {
      read(node, node.range().from() == leftOut ? flow.without("it is never compiled") : flow);
      leftOut = leavesOutStatement(node) ? node.range().to() : -1;
    }
  }

  /** As Rust's `#[cfg(any())]` does. */
  boolean leavesOutStatement(CodeNode node) {
    TestMark mark =
        node.role() == Role.MARK && node.code().at(0).equals("#")
            ? TestMark.read(node.code().text(), null, Code.EMPTY, node.tree(), node.line())
            : null;
    return mark != null && mark.isTotal();
  }

  void read(CodeNode node, Flow flow) {
    switch (node.role()) {
      case CALL -> call(node, flow);
      case BINDING -> binding(node, flow);
      case BRANCH -> branch(node, flow);
      case LOOP -> loop(node, flow);
      case TRY -> attempt(node, flow);
      case WITH -> with(node, flow);
      case RAISE -> raise(node, flow);
      case FUNCTION -> nested(node.code("name").text(), node, flow);
      case LAMBDA -> read(node.body(), flow.enter(node));
      case BLOCK, HANDLER -> read(node.children(), flow.under(node.code().slice(0, 4).text()));
      case GROUP -> localClass(node, flow.copy());
      case UNCALLED -> read(node.children(), flow.without("nothing calls its function"));
      case ASSERT ->
          check(claims(flow).condition(firstOperand(node.code().from(1)), true), node, flow);
      case DISCARDED ->
          discard(claims(flow).condition(node.code(), true), "nothing asserts it", node, flow);
      case PROPAGATED ->
          add(List.of(succeeds(node.code().slice(0, node.code().size() - 1), flow)), node, flow);
      case EXIT -> {
        read(node.children(), flow);
        leave(flow);
      }
      default -> {}
    }
  }

  /** The methods of a class that a test declares are there for other code to call. */
  private void localClass(CodeNode node, Flow flow) {
    for (CodeNode member : node.children()) {
      if (member.role() == Role.FUNCTION) {
        read(member.body(), flow.enter(member));
      } else {
        read(member, flow);
      }
    }
  }

  private static Code firstOperand(Code statement) {
    int end = statement.find(token -> token.equals(",") || token.equals(":"));
    return end < 0 ? statement : statement.slice(0, end);
  }

  private static void leave(Flow flow) {
    flow.exited = true;
    flow.dead = flow.dead == null ? "the test ends before it" : flow.dead;
  }

  ClaimReader claims(Flow flow) {
    return new ClaimReader(language, flow.locals::inline);
  }

  private static Claim succeeds(Code step, Flow flow) {
    return new Claim(Rank.PRESENCE, flow.locals.inline(step).bare(), Code.of("null"))
        .asIncidental();
  }

  /** To assert what is false is a way to write a plain failure. */
  private void check(List<Claim> claims, CodeNode node, Flow flow) {
    if (claims.size() == 1
        && claims.getFirst().subject().size() == 1
        && claims.getFirst().expected().text().equals("true")
        && language.starts(Fact.FALSE, claims.getFirst().subject().at(0))) {
      fail(node, flow);
    } else {
      add(claims, node, flow);
    }
  }

  void add(List<Claim> claims, CodeNode node, Flow flow) {
    String written =
        flow.caller + (node.role() == Role.BRANCH ? node.code("condition") : node.code()).text();
    for (int index = 0; index < claims.size(); index++) {
      body.assertions()
          .add(
              new Assertion(
                  (Claim.CIRCULAR.equals(claims.get(index).hollow())
                              && (comparesTwins(node, flow)
                                  || comparesOverTime(claims.get(index), node, flow))
                          ? claims.get(index).revived()
                          : claims.get(index))
                      .hollowed(flow.dead),
                  written + index,
                  node,
                  steps,
                  flow.onlyIf));
    }
  }

  /** Two objects that were made alike read the same, though each has its own state. */
  private static boolean comparesTwins(CodeNode node, Flow flow) {
    Code code = node.code();
    List<Code> receivers =
        code.words().stream()
            .filter(
                word ->
                    Collections.indexOfSubList(code.tokens(), List.of(word, ".")) >= 0
                        || Collections.frequency(flow.around.tokens(), word) > 2)
            .map(word -> flow.locals.inline(Code.of(word)))
            .toList();
    return Set.copyOf(receivers).size() < receivers.size();
  }

  /** A value was noted, then a step was taken that could change it, and now it is read again. */
  private boolean comparesOverTime(Claim claim, CodeNode check, Flow flow) {
    Code code = check.role() == Role.BRANCH ? check.code("condition") : check.code();
    List<Integer> times =
        code.tokens().stream()
            .filter(word -> claim.subject().equals(flow.locals.value(word)))
            .map(noted::get)
            .filter(Objects::nonNull)
            .toList();
    return !times.isEmpty()
        && Collections.min(times) < (times.size() == 1 ? steps : Collections.max(times));
  }

  private void discard(List<Claim> claims, String why, CodeNode node, Flow flow) {
    add(claims.stream().map(claim -> claim.hollowed(why)).toList(), node, flow);
  }

  /** Returns whether the text is a mark. */
  boolean mark(String text, Code target, CodeNode node, Flow flow) {
    TestMark mark =
        TestMark.read(
            text, flow.under == null ? flow.onlyIf : flow.under, target, node.tree(), node.line());
    if (mark != null && flow.dead == null) {
      body.marks().add(mark);
    }
    return mark != null;
  }

  /** Reads the decorators, annotations or attributes of a test, a suite or a fixture. */
  void marks(List<CodeNode> marks, String name, Flow flow) {
    for (CodeNode node : marks) {
      Code code = node.code();
      String text = code.text();
      Matcher row = language.first(Fact.ROW, text);
      Matcher error = language.first(Fact.THROWS_MARK, text);
      int open = code.find("("::equals);
      List<Code> arguments =
          open < 0 ? List.of() : code.slice(open + 1, code.closing(open)).split(",");
      if (language.finds(Fact.TABLE, text)) {
        arguments.stream()
            .filter(argument -> !argument.at(0).matches("ids|indirect|scope"))
            .map(argument -> argument.at(1).equals("=") ? argument.from(2) : argument)
            .filter(table -> !flow.locals.rows(table).isEmpty() || flow.locals.isOutOfSight(table))
            .reduce((_, last) -> last)
            .ifPresent(table -> addTable(table, node, flow));
      } else if (language.finds(Fact.TABLE_METHOD, text)) {
        for (String method : code.literals().isEmpty() ? Set.of(name) : code.literals()) {
          Helper source = flow.locals.helper(method, 0);
          if (source != null) {
            addReturnedTable(source.node(), flow);
          } else {
            body.unseenTables().add(Code.of(method));
          }
        }
      } else if (row != null) {
        body.rows().add(code.slice(code.tokens().indexOf("(") + 1, code.size() - 2));
      } else {
        mark(flow.locals.inline(code).text(), Code.EMPTY, node, flow);
        if (error != null) {
          add(
              List.of(
                  claims(flow)
                      .error(Code.EMPTY, List.of(Code.of('"' + error.group("error") + '"')))),
              node,
              flow);
        }
      }
    }
  }

  void addReturnedTable(CodeNode function, Flow flow) {
    function.body().stream()
        .filter(each -> each.role() == Role.EXIT)
        .forEach(exit -> addTable(exit.code().from(1), exit, flow));
  }

  void addTable(Code table, CodeNode node, Flow flow) {
    addRows(flow.locals.rows(table), node, flow);
    if (flow.locals.isOutOfSight(table)) {
      body.unseenTables().add(table);
    }
  }

  private void addRows(List<Code> rows, CodeNode node, Flow flow) {
    for (Code written : rows) {
      Code row = flow.locals.inline(written);
      int marks = row.tokens().indexOf("marks");
      if (marks > 0 && mark(row.from(marks).text(), row.slice(0, marks), node, flow)) {
        row = row.slice(0, marks);
      }
      boolean csv =
          row.size() == 1 && node.role() == Role.MARK && node.code().at(1).startsWith("Csv");
      body.rows().add(csv ? cells(row.at(0)) : row);
    }
  }

  private static Code cells(String line) {
    return new Code(
        Arrays.stream(line.replace("\"", "").split(","))
            .map(cell -> '"' + cell.strip().replace("'", "") + '"')
            .toList());
  }

  void binding(CodeNode node, Flow flow) {
    Code name = node.code("name");
    List<CodeNode> value = node.within(node.part("value"));
    if (name.size() == 1
        && value.size() == 1
        && value.getFirst().role() == Role.LAMBDA
        && value.getFirst().range().equals(node.part("value"))) {
      nested(name.text(), value.getFirst(), flow);
      return;
    }
    if (language.is(Fact.DECLARES, name.text())) {
      mark(
          name.text() + "=" + flow.locals.inline(node.code("value")).text(),
          Code.EMPTY,
          node,
          flow);
      return;
    }
    int known = body.assertions().size();
    // A value may leave the function, as in `let Some(x) = y else { return }`.
    boolean silenced =
        name.text().equals("_") && language.finds(Fact.SILENCED, node.code("value").text());
    valueDepth++;
    read(node.children(), silenced ? flow.without(CAUGHT) : flow.copy());
    valueDepth--;
    if (!node.code("value").calls().isEmpty()) {
      noted.put(name.text(), steps);
    }
    if (name.text().equals("_") && body.assertions().size() == known) {
      discard(List.of(succeeds(node.code("value"), flow)), "its result is thrown away", node, flow);
    }
    if (Collections.indexOfSubList(node.code().tokens(), List.of("else", "{", "return")) >= 0
        && !node.code().words().contains("Err")) {
      flow.onlyIf = name.text() + " matches";
    }
    flow.locals.assign(name, node.code("value"), claims(flow), flow.around);
  }

  /** A function inside a test counts where it is called, or where it stands if it is passed on. */
  void nested(String name, CodeNode function, Flow flow) {
    flow.locals.define(name, new Helper(function, List.of(), flow.locals));
    int uses = 0;
    int calls = function.role() == Role.FUNCTION ? -1 : 0;
    for (int at = 0; at < flow.around.size(); at++) {
      if (flow.around.at(at).equals(name)) {
        uses++;
        calls += flow.around.at(at + 1).equals("(") && !flow.around.at(at - 1).equals(".") ? 1 : 0;
      }
    }

    boolean method =
        Collections.disjoint(List.of("def", "function", "fn"), function.code().slice(0, 2).tokens())
            && function.role() == Role.FUNCTION;
    boolean decorated = function.tree().shown(function.line() - 1).matches("@.*|\\)");
    if (method || (calls <= 0 && (uses > 1 || decorated))) {
      read(function.body(), flow.enter(function));
    }
  }

  private void branch(CodeNode node, Flow flow) {
    int known = body.assertions().size();
    valueDepth++;
    read(node.within(node.head()), flow);
    valueDepth--;
    if (body.assertions().size() > known
        && language.hasOption("checks-return")
        && isOneCheck(node)) {
      // Where the check does not hold, the test has already failed.
      read(
          node.code("condition").at(0).equals("!") ? node.within(node.tail()) : node.body(),
          flow.copy());
      return;
    }
    Code condition = flow.locals.inline(node.code("condition")).bare();
    String text = condition.text();
    // A variable may have been set since, as by a callback. A case's value is compared, not tested.
    boolean fixed =
        !condition.at(0).equals(Code.VARIABLE)
            && !condition.at(1).equals(Code.VARIABLE)
            && !List.of("case", "match").contains(node.code().at(0));
    boolean always = fixed && language.starts(Fact.TRUE, text);
    boolean never = fixed && language.starts(Fact.FALSE, text);
    int start = body.assertions().size();
    int marks = body.marks().size();
    int step = steps;
    Flow then = side(node, true, never, always ? flow : flow.under(text));
    read(node.body(), then);
    int middle = body.assertions().size();
    Flow otherwise = side(node, false, always, never ? flow : flow.under(opposite(condition)));
    read(node.within(node.tail()), otherwise);
    int end = body.assertions().size();
    if ((always || never)
        && start < middle
        && middle < end
        && flow.depth > 0
        && !claims(flow).isConstant(node.code("condition"))) {
      // The caller picks one of two expectations, and the other was never its own.
      body.assertions().subList(always ? middle : start, always ? end : middle).clear();
    }
    if (always && then.exited) {
      leave(flow);
    } else if (always || never) {
      return;
    } else if (start == end && then.exited && body.marks().size() == marks) {
      flow.onlyIf =
          reportsError(node) || isAsserted(node, false, start, step, flow)
              ? flow.onlyIf
              : opposite(condition);
    } else if (start == end && onlyLogs(node)) {
      discard(
          claims(flow).condition(node.code("condition"), false),
          "a mismatch fails nothing",
          node,
          flow);
    } else if (start < middle && middle < end && isAboutVersion(condition)) {
      body.assertions().subList(start, middle).replaceAll(each -> each.onlyIf(text));
      body.assertions().subList(middle, end).replaceAll(each -> each.onlyIf(opposite(condition)));
    } else if ((start == middle || middle == end)
        && !(then.exited && start < middle && !node.code("body").tokens().contains("break"))
        && !checksInEveryArm(node)
        && !(start < end && isAsserted(node, start < middle, start, step, flow))) {
      body.assertions()
          .subList(start, end)
          .replaceAll(
              each ->
                  each.line() == node.line()
                          && each.written().startsWith(flow.caller + node.code("condition").text())
                      ? each
                      : each.onlyIf(start < middle ? text : opposite(condition)));
    }
  }

  /** As in testify's `if assert.NoError(t, err)`. */
  private boolean isOneCheck(CodeNode branch) {
    Code condition = branch.code("condition");
    Chain chain = Chain.of(condition.from(condition.at(0).equals("!") ? 1 : 0));
    return chain != null
        && chain.firstCall() == chain.links().size() - 1
        && language.is(Fact.PLAIN, chain.name());
  }

  private boolean isAboutVersion(Code condition) {
    return language.finds(Fact.OLDER, condition.text())
        || language.finds(Fact.OLDER, opposite(condition));
  }

  private boolean checksInEveryArm(CodeNode branch) {
    return branch.code().at(0).equals("match")
        && branch.body().stream()
            .allMatch(
                arm ->
                    arm.code().words().stream()
                        .anyMatch(
                            word -> language.is(Fact.FAIL, word) || language.is(Fact.PLAIN, word)));
  }

  private static String opposite(Code condition) {
    boolean negated = condition.at(0).equals("not") || condition.at(0).equals("!");
    return negated && condition.from(1).find(Locals::isOperator) < 0
        ? condition.from(1).bare().text()
        : "not " + condition.text();
  }

  /** Whether the test has already failed unless the condition is so, as when it narrows a type. */
  private boolean isAsserted(CodeNode branch, boolean holds, int before, int step, Flow flow) {
    List<Claim> known =
        body.assertions().subList(0, before).stream()
            .filter(each -> each.isLive() && each.conditions().isEmpty() && each.step() == step)
            .map(Assertion::claim)
            .toList();
    return !known.isEmpty()
        && claims(flow).condition(branch.code("condition"), holds).stream()
            .allMatch(
                claim ->
                    known.stream()
                        .anyMatch(
                            each ->
                                each.subject().equals(claim.subject())
                                    && each.expected().equals(claim.expected())));
  }

  /** As `if (err) return done(err)` does, which fails the test and so skips nothing. */
  private static boolean reportsError(CodeNode branch) {
    return branch.body().stream()
        .anyMatch(
            each ->
                each.role() == Role.EXIT && PASSED_ERROR.matcher(each.code().text()).lookingAt());
  }

  private static Flow side(CodeNode node, boolean holds, boolean unreached, Flow flow) {
    Flow side = flow.copy();
    side.branch = node;
    side.holds = holds;
    side.attempt = null;
    side.dead = unreached ? "its branch is never taken" : flow.dead;
    return side;
  }

  private boolean onlyLogs(CodeNode branch) {
    int captured = branch.body().stream().mapToInt(each -> each.code().size()).sum();
    // Apart from its braces, the body must have nothing that is not seen here.
    return language.has(Fact.LOGS)
        && branch.code().at(0).equals("if")
        && branch.code("body").size() <= captured + 2
        && branch.body().stream()
            .map(each -> Chain.of(each.code()))
            .allMatch(chain -> chain != null && language.is(Fact.LOGS, chain.name()));
  }

  private void loop(CodeNode node, Flow flow) {
    Code head = node.code(node.head());
    int range = head.find("range"::equals);
    Code names = range < 0 ? node.code("name") : head.slice(1, range);
    read(node.within(node.head()), flow);
    Flow inner = flow.copy();
    inner.locals = new Locals(flow.locals);
    names.words().forEach(inner.locals::hide);
    // A counter does not keep its first value.
    node.within(node.head()).stream()
        .filter(each -> each.role() == Role.BINDING)
        .forEach(counter -> counter.code("name").words().forEach(inner.locals::hide));
    if (isEmptyTable(node.code("value"), flow)) {
      inner.dead = NO_ROWS;
    }
    if (names.words().stream().filter(word -> !word.equals("_")).count() == 1) {
      // Renaming the variable changes nothing.
      names.words().forEach(word -> inner.locals.set(word, Code.of("row")));
    }
    Code table = range < 0 ? node.code("value") : head.from(range + 1);
    if (isCut(table) && (flow.locals.rows(table).isEmpty() || table.at(0).equals("("))) {
      inner.onlyIf = amongItems(table);
    }
    boolean leavesAtOnce =
        node.body().stream()
            .anyMatch(each -> each.role() == Role.EXIT && !each.code().at(0).equals("continue"));
    repeat(leavesAtOnce ? Code.EMPTY : table, node, flow, () -> read(node.body(), inner));
  }

  private static String amongItems(Code table) {
    return "the item is in " + table.text();
  }

  private static boolean isCut(Code table) {
    return Locals.CUTS.contains(table.lastCall()) || SLICED.matcher(table.text()).find();
  }

  private boolean isEmptyTable(Code written, Flow flow) {
    Code table = flow.locals.inline(written);
    return !table.tokens().contains(Code.VARIABLE) && language.is(Fact.NO_ROWS, table.text());
  }

  /** Whether the claim is met by an assertion that fails inside the code that must throw. */
  private boolean takesFailure(Claim claim) {
    String expected = claim.expected().text();
    return language.has(Fact.SWALLOWS)
        && (expected.equals("throws:") || expected.matches("throws:.*Assertion\\w*Error"));
  }

  /** Reads code that runs once for each row of a table. The rows count if it checks something. */
  void repeat(Code table, CodeNode node, Flow flow, Runnable reading) {
    int known = body.assertions().size();
    reading.run();
    if (body.assertions().subList(known, body.assertions().size()).stream()
        .anyMatch(
            each ->
                each.isLive()
                    && (!each.claim().incidental() || each.claim().rank() == Rank.EXACT))) {
      addTable(table, node, flow);
    }
  }

  private void attempt(CodeNode node, Flow flow) {
    read(node.within(node.head()), flow);
    int start = body.assertions().size();
    Flow inner = flow.copy();
    inner.branch = null;
    inner.attempt = node;
    read(node.body(), inner);
    int end = body.assertions().size();
    for (CodeNode after : node.within(node.tail())) {
      int known = body.assertions().size();
      Flow handler = flow.copy();
      if (after.role() == Role.HANDLER) {
        handler.branch = null;
        handler.attempt = null;
        handler.handled = node;
        if (start == end
            && !language.finds(Fact.COUNTS_CHECKS, flow.around.text())
            && node.body().stream().noneMatch(each -> each.role() == Role.RAISE)) {
          handler.onlyIf = Assertion.IN_HANDLER;
        }
      }
      if (after.tree().code().at(after.range().from() - 2).equals("else")) {
        // That is reached only if nothing was thrown, like the end of the body.
        handler.branch = null;
        handler.attempt = node;
      }
      read(after, handler);
      if (after.role() == Role.HANDLER
          && body.assertions().subList(known, body.assertions().size()).stream()
              .allMatch(BodyReader::takesAnyError)
          && language.is(Fact.SWALLOWS, after.code(after.head()).text())
          && !passesOn(after)) {
        body.assertions().subList(start, end).replaceAll(each -> each.hollowed(CAUGHT));
      }
    }
  }

  private static boolean takesAnyError(Assertion check) {
    Claim claim = check.claim();
    return claim.rank().compareTo(Rank.TRUTH) <= 0
        && !claim.incidental()
        && !check.expected().equals("false");
  }

  /** Whether a handler throws again, fails, or hands the error to something other than a log. */
  private boolean passesOn(CodeNode node) {
    Chain chain = node.role() == Role.CALL ? Chain.of(node.code()) : null;
    return node.role() == Role.RAISE
        || node.role() == Role.BINDING
        || (chain != null
            && new ClaimReader(language, code -> code).call(chain, Code.EMPTY).isEmpty()
            && !language.is(Fact.LOGS, chain.name())
            && !chain
                .name()
                .matches(
                    "(?i)(?:console|log\\w*|system|warnings|traceback|pytest\\.(?:skip|xfail)).*|.*print\\w*"))
        || (chain == null && node.children().stream().anyMatch(this::passesOn));
  }

  private void with(CodeNode node, Flow flow) {
    Flow inner = flow.copy();
    Code items = node.code("value");
    for (Code item : (items.isBracketed("(") ? items.inside() : items).split(",")) {
      Code manager = item.split("as").getFirst();
      Chain chain = Chain.of(manager);
      if (chain != null) {
        for (Claim claim : claims(flow).call(chain, node.code("body"))) {
          if (takesFailure(claim) && chain.last().name().matches("(?i).*raises")) {
            inner.dead = CAUGHT;
          }
          body.assertions()
              .add(
                  new Assertion(
                      claim.hollowed(flow.dead),
                      flow.caller + node.code().text(),
                      node,
                      steps,
                      flow.onlyIf));
        }
      }
      if (language.finds(Fact.SILENCED, manager.text())) {
        inner.dead = CAUGHT;
      }
    }
    boolean raises =
        items.calls().stream().anyMatch(name -> name.matches("raises|assertRaises\\w*"));
    for (CodeNode statement : node.body()) {
      read(statement, inner);
      if (raises && statement.role() == Role.CALL && inner.onlyIf == null) {
        inner.onlyIf = "nothing is raised before it";
      }
    }
  }

  private void raise(CodeNode node, Flow flow) {
    Code code = node.code();
    if (!mark(code.slice(0, MARK_TOKENS).text(), flow.subtest, node, flow)
        && (flow.branch != null || flow.attempt != null)
        && code.slice(0, 3).tokens().stream().anyMatch(word -> language.is(Fact.FAIL, word))) {
      fail(node, flow);
    }
  }

  /** A plain failure asserts that its place is not reached. */
  private void fail(CodeNode node, Flow flow) {
    if (flow.branch != null) {
      add(claims(flow).condition(flow.branch.code("condition"), !flow.holds), flow.branch, flow);
    } else if (flow.attempt != null) {
      CodeNode attempt = flow.attempt;
      Code subject =
          attempt.code(
              new Range(
                  attempt.part("body").from(),
                  Math.min(attempt.part("body").to(), node.range().from())));
      List<Code> caught =
          attempt.within(attempt.tail()).stream()
              .filter(each -> each.role() == Role.HANDLER)
              .limit(1)
              .map(
                  handler ->
                      new Code(
                          handler.code(handler.head()).tokens().stream()
                              .filter(word -> Character.isUpperCase(word.charAt(0)))
                              .toList()))
              .filter(type -> !type.isEmpty())
              .toList();
      add(
          List.of(
              claims(flow)
                  .error(
                      flow.locals.inline(subject.from(subject.at(0).equals("{") ? 1 : 0)), caught)),
          node,
          flow);
    } else {
      // In a handler, that says of the steps that they never throw.
      Code steps = flow.handled == null ? Code.EMPTY : flow.handled.code("body");
      Flow always = flow.copy();
      always.onlyIf = Assertion.IN_HANDLER.equals(flow.onlyIf) ? null : flow.onlyIf;
      Code expected =
          steps.isEmpty() && flow.under != null && flow.under.startsWith("case")
              ? Claim.ONE_CASE
              : flow.locals.inline(steps.isBracketed("{") ? steps.inside() : steps);
      add(
          List.of(new Claim(Rank.PRESENCE, Code.of(Claim.REACHED), expected).asIncidental()),
          node,
          always);
    }
  }

  /** The call with the properties that follow it, as in Chai's `expect(a).to.be.true`. */
  static @Nullable Chain chain(CodeNode call) {
    Code all = call.tree().code();
    int end = call.range().to();
    while (all.at(end).equals(".")
        && Code.isWord(all.at(end + 1))
        && !all.at(end + 2).equals("(")) {
      end += 2;
    }
    return Chain.of(all.slice(call.range().from(), end));
  }

  /** The nodes in the arguments of all links of a chain. */
  static List<CodeNode> arguments(CodeNode call) {
    var found = new ArrayList<CodeNode>();
    for (CodeNode child : call.children()) {
      if (child.role() == Role.CALL && child.range().from() == call.range().from()) {
        found.addAll(arguments(child));
      } else {
        found.add(child);
      }
    }
    return found;
  }

  void call(CodeNode node, Flow flow) {
    Chain chain = chain(node);
    if (chain == null) {
      read(node.children(), flow);
    } else if (floats(node, flow)) {
      Flow later = flow.copy();
      later.onlyIf = AWAITED;
      call(chain, node, later);
    } else {
      call(chain, node, flow);
    }
  }

  private boolean floats(CodeNode call, Flow flow) {
    return language.has(Fact.FLOATS)
        && valueDepth == 0
        && !isAwaited(call)
        && language.finds(Fact.FLOATS, call.code().text())
        && language.finds(Fact.FLOATS, withoutCallbacks(call).text())
        && !language.finds(Fact.COUNTS_CHECKS, flow.around.text());
  }

  /** A promise inside a callback is that function's to await, and not the call's. */
  private static Code withoutCallbacks(CodeNode call) {
    Code rest = Code.EMPTY;
    int at = call.range().from();
    for (CodeNode argument : arguments(call)) {
      if (argument.role() == Role.LAMBDA) {
        rest = rest.plus(call.code(new Range(at, argument.range().from())));
        at = argument.range().to();
      }
    }
    return rest.plus(call.code(new Range(at, call.range().to())));
  }

  private static boolean isAwaited(CodeNode call) {
    return List.of("await", "return", "yield", "=>", "(", "[", ",", "=")
        .contains(call.tree().code().at(call.range().from() - 1));
  }

  private void call(Chain chain, CodeNode node, Flow flow) {
    Code code = flow.withUsualHandle(chain.code().slice(0, MARK_TOKENS));
    String name =
        chain.code().at(0).equals(flow.handle)
            ? "t" + chain.name().substring(flow.handle.length())
            : chain.name();
    List<CodeNode> inside = arguments(node);
    if (language.is(Fact.TEST_CALL, name)
        && inside.stream().anyMatch(each -> each.role() == Role.LAMBDA)
        && !chain.last().given().isEmpty()) {
      Flow inner = flow.copy();
      inner.subtest = chain.last().given().getFirst();
      callMarks(chain, inner.subtest, node, flow);
      read(inside, inner);
      return;
    }
    if (mark(
        code.slice(0, 1).plus(flow.locals.inline(code.from(1))).text(), flow.subtest, node, flow)) {
      return;
    }
    int known = body.assertions().size();
    if (chain.links().size() == 1 && language.is(Fact.FINISHES, code.text())) {
      leave(flow);
    } else if (language.is(Fact.FAIL, name)) {
      fail(node, flow);
    } else if (!followsHelper(chain, node, flow) && !asserts(chain, node, flow)) {
      for (int index = 1; index < chain.links().size(); index++) {
        if (language.is(Fact.ITERATES, chain.links().get(index).name())) {
          Code table = chain.before(index);
          Flow inner = isEmptyTable(table, flow) ? flow.without(NO_ROWS) : flow.copy();
          if (Locals.CUTS.contains(chain.links().get(index - 1).name())) {
            inner.onlyIf = amongItems(table);
          }
          if (chain.links().get(index).name().equals("forEach")
              && inside.stream().anyMatch(each -> each.code().at(0).equals("async"))) {
            inner.onlyIf = AWAITED;
          }
          repeat(table, node, flow, () -> read(inside, inner));
          return;
        }
      }
    }
    boolean checks = body.assertions().size() > known;
    // A call that is only named like a check may well be a step.
    boolean acts = !checks || body.assertions().getLast().claim().expected().isEmpty();
    steps += acts && valueDepth == 0 ? 1 : 0;
    Flow inner = flow.copy();
    inner.branch = null;
    if (chain.last().name().equals("catch") && language.finds(Fact.SILENCED, chain.code().text())) {
      inner.dead = CAUGHT;
    }
    if (body.assertions().size() == known + 1
        && takesFailure(body.assertions().getLast().claim())) {
      inner.dead = CAUGHT;
    }
    if (language.is(Fact.LATER, name) && !language.finds(Fact.WAITS, flow.around.text())) {
      inner.onlyIf = "the test waits for " + name;
    }
    if (chain.last().name().equals("catch")
        && chain.links().stream().noneMatch(link -> link.name().equals("then"))
        && !flow.around.tokens().contains("done")
        && !language.finds(Fact.COUNTS_CHECKS, flow.around.text())) {
      inner.onlyIf = Assertion.IN_HANDLER;
    }
    if (language.is(Fact.SOMETIMES, chain.last().name())) {
      inner.onlyIf = chain.before(chain.links().size() - 1).text() + " has a value";
    }
    valueDepth += checks ? 1 : 0;
    read(inside, inner);
    valueDepth -= checks ? 1 : 0;
  }

  /** Reads the marks of a call such as `it.skip(name, { todo: true }, body)`. */
  void callMarks(Chain chain, Code target, CodeNode node, Flow flow) {
    var callee = new StringJoiner(".");
    for (Link link : chain.links()) {
      boolean conditional = link.name().endsWith("If") && !link.given().isEmpty();
      callee.add(
          link.name()
              + (conditional
                  ? "(" + flow.locals.inline(link.given().getFirst()).text() + ")"
                  : ""));
    }
    mark(callee.toString(), target, node, flow);
    for (Code argument : chain.last().given()) {
      Code options = argument.size() == 1 ? flow.locals.inline(argument) : argument;
      if (options.isBracketed("{")) {
        for (Code option : options.inside().split(",")) {
          Code value = flow.locals.inline(option.size() == 1 ? option : option.from(2));
          mark("{" + option.at(0) + ":" + value.text(), target, node, flow);
        }
      }
    }
  }

  private boolean asserts(Chain chain, CodeNode node, Flow flow) {
    Code usual = flow.withUsualHandle(chain.code());
    Chain onHandle = usual.equals(chain.code()) ? null : Chain.of(usual);
    List<Claim> claims = claims(flow).call(onHandle == null ? chain : onHandle, Code.EMPTY);
    if (claims.size() == 1 && claims.getFirst().hollow() != null && isProjectsOwn(chain, node)) {
      claims = List.of();
    }
    List<Code> given = chain.last().given();
    boolean named =
        language.is(Fact.HELPER, chain.last().name())
            && chain.last().arguments() != null
            && (given.isEmpty() || !language.is(Fact.GROUPS, chain.last().name()))
            && !language.is(Fact.LOGS, chain.name());
    boolean handed = !given.isEmpty() && language.is(Fact.CONTEXT, given.getFirst().text());
    if (claims.isEmpty() && (named || handed)) {
      // The code of a function that it is given is read on its own.
      int end =
          node.children().stream()
              .filter(each -> each.role() == Role.LAMBDA)
              .mapToInt(each -> each.range().from() - node.range().from())
              .findFirst()
              .orElse(chain.code().size());
      Code call = named ? chain.code() : chain.code().slice(0, end);
      Claim unseen = new Claim(Rank.EXACT, flow.locals.inline(call), Code.EMPTY);
      add(
          List.of(
              (chain
                              .last()
                              .name()
                              .matches("(?i)_?(assert|expect|verify(No|Zero)\\w*Interactions).*")
                          || (named && handed))
                      && !chain.last().name().contains("NoErr")
                  ? unseen
                  : unseen.asIncidental()),
          node,
          flow);
      return false;
    }
    if (!isAwaited(node)
        && chain.links().stream().anyMatch(link -> language.is(Fact.PROMISE, link.name()))) {
      discard(claims, "nothing awaits it", node, flow);
    } else if (chain.last().name().equals("catch")
        && language.finds(Fact.SILENCED, chain.code().text())) {
      discard(claims, CAUGHT, node, flow);
    } else {
      check(claims, node, flow);
    }
    return !claims.isEmpty();
  }

  /** A function of the project may share an assertion's name, and take other arguments. */
  private boolean isProjectsOwn(Chain chain, CodeNode call) {
    List<Code> given = chain.last().given();
    return chain.links().size() == 1
        && given.size() > 1
        && !given.getLast().calls().isEmpty()
        && call.tree().importsOf(chain.name()).anyMatch(module -> module.startsWith("."));
  }

  /** As a page object's method is, which a test calls on some object. */
  private boolean isOfSupport(Helper helper, CodeNode call) {
    SourceTree file = helper.node().tree();
    return file != call.tree() && !language.finds(Fact.COLLECTED, file.path());
  }

  /** Reads the function that is called, if it is in sight, with the arguments put in. */
  boolean followsHelper(Chain chain, CodeNode node, Flow flow) {
    int index = chain.firstCall();
    // Go puts a function's type arguments in square brackets.
    boolean generic = index == 2 && chain.links().get(1).name().equals("[]");
    if (index < 0 || (index > 1 && !generic)) {
      return false;
    }
    Link link = chain.links().get(index);
    Helper helper = flow.locals.helper(generic ? chain.name(1) : link.name(), link.given().size());
    if (helper == null
        || (index == 1 && !language.is(Fact.SELF, chain.name(1)) && !isOfSupport(helper, node))
        || (flow.depth > 0
            && helper.node().range().holds(node.range())
            && helper.node().tree() == node.tree())) {
      return false;
    }
    if (flow.depth < DEEPEST_HELPER && helperCalls++ < MOST_HELPER_CALLS) {
      Flow inner = flow.copy();
      inner.locals = helper.locals();
      inner = inner.enter(helper.node());
      inner.depth++;
      body.helpers().add(helper.node().code());
      inner.branch = null;
      inner.attempt = null;
      inner.caller = flow.caller + chain.code().text();
      List<String> parameters = helper.node().parameters();
      for (int at = 0; at < link.given().size(); at++) {
        Code given = link.given().get(at);
        if (given.at(1).equals("=") && parameters.contains(given.at(0))) {
          inner.locals.set(given.at(0), flow.locals.inline(given.from(2)));
        } else if (at < parameters.size()) {
          Helper passed = given.size() == 1 ? flow.locals.helper(given.at(0), 0) : null;
          if (passed != null) {
            inner.locals.define(parameters.get(at), passed);
          }
          // A table that is too long to inline still has its rows.
          Code whole = given.size() == 1 ? flow.locals.value(given.at(0)) : null;
          inner.locals.set(parameters.get(at), whole != null ? whole : flow.locals.inline(given));
        }
      }
      read(helper.node().body(), inner);
    }
    return index == chain.links().size() - 1;
  }
}
