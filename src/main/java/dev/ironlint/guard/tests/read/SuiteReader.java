package dev.ironlint.guard.tests.read;

import dev.ironlint.guard.tests.read.CodeNode.Range;
import dev.ironlint.guard.tests.read.Locals.Helper;
import dev.ironlint.guard.tests.read.TestCase.Body;
import dev.ironlint.guard.tests.read.TestCase.Kind;
import dev.ironlint.text.Once;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the code of a file that lies outside its tests, and finds the tests that would run. */
final class SuiteReader extends BodyReader {
  private final SourceTree tree;
  private final Locals shared;
  private final boolean allTestCode;
  private final Supplier<Boolean> goesByNames;
  private final List<TestCase> tests = new ArrayList<>();
  private final List<String> frame = new ArrayList<>();
  private final List<Range> testBodies = new ArrayList<>();
  private final List<CodeNode> pendingMarks = new ArrayList<>();

  /** The marks and rows of the enclosing suites. A later statement may still add to them. */
  private final List<Body> enclosing = new ArrayList<>();

  private String suite = "";
  private boolean collected = true;
  private boolean inTestCode;

  /** Whether the class carries the mark of a test, which TestNG hands on to its methods. */
  private boolean suiteIsMarked;

  SuiteReader(SourceTree tree, Locals shared) {
    super(tree.language());
    this.tree = tree;
    this.shared = shared;
    allTestCode = TestLanguage.isTestCode(tree.path());
    inTestCode = allTestCode;
    goesByNames =
        Once.of(
            () ->
                tree.code().tokens().contains("extends")
                    && !tree.language().finds(Fact.TEST, tree.code().text()));
    enclosing.add(body);
  }

  TestFile file() {
    Flow flow = new Flow(new Locals(shared), tree.code());
    for (SourceTree.Remark remark : tree.remarks()) {
      TestMark mark =
          remark.next() == 0
              ? TestMark.read(remark.text(), null, Code.EMPTY, tree, remark.line())
              : null;
      if (mark != null) {
        body.marks().add(mark);
        frame.add(remark.text());
        // A second one says the same in an older syntax.
        break;
      }
    }
    read(tree.root().children(), flow);
    Body outside =
        new Body(
            body.assertions(), List.of(), body.marks().stream().filter(TestMark::isWide).toList());
    tests.add(
        new TestCase(
            Kind.TOP_LEVEL,
            tree,
            1,
            "",
            "the code outside its tests",
            Code.EMPTY,
            Code.EMPTY,
            "",
            () -> outside));
    tests.addAll(DocExamples.of(tree));
    int at = 0;
    for (Range range : testBodies) {
      frame.addAll(tree.code().slice(at, range.from()).tokens());
      at = Math.max(at, range.to());
    }
    frame.addAll(tree.code().from(at).tokens());
    return new TestFile(tree, tests, frame);
  }

  @Override
  void read(CodeNode node, Flow flow) {
    if (node.role() == Role.MARK) {
      if (node.code().at(1).equals("!")) {
        marks(List.of(node), "", flow);
      } else {
        pendingMarks.add(node);
      }
      return;
    }
    List<CodeNode> marks = marksOf(node);
    switch (node.role()) {
      case FUNCTION -> function(node, marks, flow);
      case GROUP -> group(node, marks, flow);
      case INCLUDE -> test(Kind.INCLUDE, node, marks, flow);
      default -> {
        if (node.role() == Role.BINDING && !suite.isEmpty()) {
          body.setUp().add(node.code());
        }
        if (inTestCode || node.role() == Role.BINDING) {
          super.read(node, flow);
        }
      }
    }
  }

  /** Outside a test, marks are read with the item that they are on. */
  @Override
  boolean leavesOutStatement(CodeNode node) {
    return false;
  }

  /** Those that stand right before the node, and those inside its header. */
  private List<CodeNode> marksOf(CodeNode node) {
    var marks = new ArrayList<CodeNode>();
    int start = node.range().from();
    for (CodeNode mark : pendingMarks.reversed()) {
      if (mark.range().to() == start) {
        marks.addFirst(mark);
        start = mark.range().from();
      }
    }
    pendingMarks.clear();
    if (node.parts().containsKey("name")) {
      node.within(new Range(node.range().from(), node.part("name").from())).stream()
          .filter(each -> each.role() == Role.MARK)
          .forEach(marks::add);
    }
    return marks;
  }

  private static Code header(CodeNode node, List<CodeNode> marks) {
    int start =
        marks.isEmpty()
            ? node.range().from()
            : Math.min(node.range().from(), marks.getFirst().range().from());
    return node.code(new Range(start, node.part("body").from()));
  }

  private void group(CodeNode node, List<CodeNode> marks, Flow flow) {
    String name = node.code("name").text();
    String header = header(node, marks).text();
    boolean wasCollected = collected;
    boolean wasTestCode = inTestCode;
    boolean wasMarked = suiteIsMarked;
    suiteIsMarked = language.has(Fact.NAMED_TEST) && language.finds(Fact.TEST, header);
    inTestCode |= header.contains("(test");
    collected &=
        isCollected(node, name)
            && (suite.isEmpty()
                || !language.has(Fact.INNER_SUITE)
                || language.finds(Fact.INNER_SUITE, header)
                || Collections.frequency(tree.code().tokens(), name) > 1);
    Flow inner = flow.copy();
    inner.locals = new Locals(flow.locals);
    within(
        name,
        () -> {
          marks(marks, name, flow);
          read(node.body(), inner);
        });
    collected = wasCollected;
    inTestCode = wasTestCode;
    suiteIsMarked = wasMarked;
  }

  /** A class that is not collected itself still runs through the classes that inherit it. */
  private boolean isCollected(CodeNode node, String name) {
    if (!language.has(Fact.SUITE)
        || name.contains("Mixin")
        || name.contains("Base")
        || Collections.frequency(tree.code().tokens(), name) > 1) {
      return true;
    }
    boolean inherits =
        node.code(node.head()).tokens().contains("(")
            && !node.code(node.head()).tokens().contains("object");
    return language.finds(Fact.SUITE, node.code(node.head()).text())
        && (inherits
            || (!language.finds(Fact.NEEDS_BASE, node.code().text())
                && node.body().stream()
                    .noneMatch(
                        each -> language.finds(Fact.NOT_SUITE, each.code(each.head()).text()))));
  }

  /** Reads a suite, whose marks and rows apply to the tests inside it alone. */
  private void within(String name, Runnable reading) {
    Body outer = body;
    String outerName = suite;
    body = new Body(outer.assertions(), new ArrayList<>(), new ArrayList<>());
    enclosing.add(body);
    suite += name.isEmpty() ? "" : name + " > ";
    reading.run();
    enclosing.removeLast();
    body = outer;
    suite = outerName;
  }

  private void function(CodeNode node, List<CodeNode> marks, Flow flow) {
    String name = node.code("name").text();
    String header = header(node, marks).text();
    if (inTestCode && language.finds(Fact.SETUP, header)) {
      mark(node.code().text(), Code.EMPTY, node, flow);
      frame.add(node.layout());
      setUp(node.body(), flow.enter(node));
    } else if (language.finds(Fact.SUITE_TABLE, header)) {
      addReturnedTable(node, flow);
    } else if (isTest(header)
        && !(language.finds(Fact.NEEDS_OUTPUT, header) && output(node).isEmpty())) {
      flow.locals.define(name, new Helper(node, marks, flow.locals));
      if (language.hasOption("redefinition-hides") && flow.branch == null) {
        tests.removeIf(test -> test.fullName().equals(suite + name));
      }
      if (collected) {
        test(Kind.TEST, node, marks, flow);
      }
    } else if (inTestCode) {
      frame.add(node.layout());
      helper(name, node, marks, flow);
    }
  }

  private boolean isTest(String header) {
    return (language.finds(Fact.TEST, header)
            || (language.finds(Fact.NAMED_TEST, header) && goesByNames.get())
            || (suiteIsMarked && header.startsWith("public void ")))
        && !language.finds(Fact.NOT_TEST, header)
        && !language.finds(Fact.FIXTURE, header);
  }

  private void setUp(List<CodeNode> nodes, Flow flow) {
    var reader = new BodyReader(language);
    reader.read(nodes, flow);
    nodes.forEach(node -> body.setUp().add(node.code()));
    body.assertions().addAll(reader.body.assertions());
    body.marks().addAll(reader.body.marks());
  }

  /** A test whose name is deleted, or gets a value that has nothing to do with it, is hidden. */
  @Override
  void binding(CodeNode node, Flow flow) {
    Code target = node.code("name");
    String name = suite + target.at(0);
    if (language.hasOption("redefinition-hides")
        && flow.branch == null
        && (target.size() == 1
            ? !node.code("value").tokens().contains(target.at(0))
            : node.code().from(1).text().equals(".__test__=False"))) {
      tests.removeIf(test -> test.fullName().equals(name) || test.suite().startsWith(name + " > "));
    }
    if (node.parts().containsKey("value")) {
      super.binding(node, flow);
    }
  }

  @Override
  void nested(String name, CodeNode function, Flow flow) {
    helper(name, function, List.of(), flow);
  }

  private void helper(String name, CodeNode node, List<CodeNode> marks, Flow flow) {
    var helper = new Helper(node, marks, flow.locals);
    flow.locals.define(name, helper);
    // A fixture that stands among tests serves only those.
    if (allTestCode
        && !(language.finds(Fact.FIXTURE, header(node, marks).text())
            && language.finds(Fact.COLLECTED, tree.path()))) {
      shared.define(name, helper);
    }
    if (declaresTests(node)) {
      within("", () -> read(node.body(), flow.enter(node)));
    } else if (!isCalled(name, node) || !language.finds(Fact.COLLECTED, tree.path())) {
      tests.add(
          new TestCase(
              Kind.HELPER,
              tree,
              node.line(),
              suite,
              name,
              Code.EMPTY,
              node.code("body"),
              node.layout(),
              () -> {
                var reader = new BodyReader(language);
                reader.read(node.body(), new Flow(flow.locals, node.code()).enter(node));
                // A fixture's skip reaches every test that asks for it.
                boolean fixture = language.finds(Fact.FIXTURE, header(node, marks).text());
                return new Body(
                    reader.body.assertions(),
                    reader.body.rows(),
                    fixture ? reader.body.marks() : List.of());
              }));
    }
  }

  /**
   * A function that is only given as a named argument, or called on some object, is read where it
   * stands, as no test leads to it.
   */
  private boolean isCalled(String name, CodeNode function) {
    Code all = tree.code();
    for (int at = 0; at < all.size(); at++) {
      if (!all.at(at).equals(name)) {
        continue;
      }
      boolean own = at >= function.range().from() && at < function.range().to();
      boolean given = all.at(at - 1).equals("=") || all.at(at + 1).equals("=");
      boolean ofAnother = all.at(at - 1).equals(".") && !language.is(Fact.SELF, all.at(at - 2));
      if (!own && !given && !ofAnother) {
        return true;
      }
    }
    return false;
  }

  private boolean declaresTests(CodeNode node) {
    if (!language.has(Fact.SUITE_CALL)) {
      return false;
    }
    return (node.role() == Role.CALL && language.is(Fact.TEST_CALL, node.code().at(0)))
        || node.children().stream().anyMatch(this::declaresTests);
  }

  @Override
  boolean followsHelper(Chain chain, CodeNode node, Flow flow) {
    // A function that declares tests was read where it stands.
    Helper helper = flow.locals.helper(chain.name(), 0);
    return (helper != null && declaresTests(helper.node()))
        || super.followsHelper(chain, node, flow);
  }

  @Override
  void repeat(Code table, CodeNode node, Flow flow, Runnable reading) {
    within(
        "",
        () -> {
          addTable(table, node, flow);
          reading.run();
        });
  }

  @Override
  void call(CodeNode node, Flow flow) {
    Chain written = language.has(Fact.SUITE_CALL) ? chain(node) : null;
    if (written == null || written.last().given().isEmpty()) {
      super.call(node, flow);
      return;
    }
    // The callee may be an alias, or a choice such as `(onWindows ? it.skip : it)`.
    Code head = written.links().size() == 1 ? written.code().slice(0, 1) : written.before(1);
    Code value = flow.locals.inline(head).bare();
    Code callee = isDerivedTest(value, written, node, flow) ? Code.of("test") : value;
    boolean choice = callee.find("?"::equals) > 0;
    Chain alias = choice ? null : Chain.of(callee);
    boolean aliased =
        alias != null
            && !callee.equals(head)
            && !alias.name().contains("extend")
            && isDeclaration(alias.name());
    Chain chain =
        aliased
            ? Objects.requireNonNullElse(
                Chain.of(callee.plus(written.code().from(head.size()))), written)
            : written;
    String name = choice ? callee.at(callee.tokens().indexOf("?") + 1) : chain.name();
    CodeNode lambda =
        node.children().stream()
            .filter(each -> each.role() == Role.LAMBDA)
            .reduce((_, last) -> last)
            .orElse(null);
    Code title = chain.last().given().getFirst();
    Runnable marking =
        () -> {
          callMarks(chain, Code.EMPTY, node, flow);
          if (choice) {
            mark("(" + callee.text(), Code.EMPTY, node, flow);
          }
          for (Chain.Link link : chain.links()) {
            if (language.is(Fact.EACH, link.name()) && !link.given().isEmpty()) {
              addTable(link.given().getFirst(), node, flow);
            }
          }
        };
    if (lambda != null && language.is(Fact.SETUP, name)) {
      setUp(lambda.body(), withHandle(lambda, flow));
    } else if (lambda != null && language.is(Fact.SUITE_CALL, name)) {
      within(
          title(title),
          () -> {
            marking.run();
            read(lambda.body(), flow.enter(lambda));
          });
    } else if (language.is(Fact.TEST_CALL, name)
        && (Code.isString(title.at(0)) || chain.last().given().size() > 1)
        && (lambda != null
            || !name.matches("test\\.(skip|fixme|fail)")
            || Code.isString(title.at(0)))) {
      within(
          "",
          () -> {
            marking.run();
            declared(title(title), chain, node, lambda, flow);
          });
    } else {
      super.call(node, flow);
    }
  }

  /** The runner's function with fixtures added, here or in a file that this one imports. */
  private boolean isDerivedTest(Code callee, Chain call, CodeNode node, Flow flow) {
    if (callee.size() > 1) {
      Chain made = Chain.of(callee);
      return made != null && made.name().matches("\\w+\\.extend");
    }
    return language.is(Fact.DERIVED_TEST, callee.at(0))
        && flow.locals.helper(callee.at(0), 0) == null
        && Code.isString(call.last().given().getFirst().at(0))
        && node.children().stream().anyMatch(each -> each.role() == Role.LAMBDA);
  }

  private boolean isDeclaration(String name) {
    return language.is(Fact.TEST_CALL, name) || language.is(Fact.SUITE_CALL, name);
  }

  private static String title(Code argument) {
    return argument.size() == 1 && Code.isString(argument.at(0))
        ? argument.at(0).substring(1, argument.at(0).length() - 1)
        : argument.size() > 20 ? "" : argument.text();
  }

  private static Flow withHandle(CodeNode function, Flow flow) {
    Flow inner = flow.enter(function);
    String first =
        function.parameters().isEmpty() || function.code(function.head()).tokens().contains("{")
            ? ""
            : function.parameters().getFirst();
    inner.handle = first.isEmpty() || first.equals("assert") ? "t" : first;
    return inner;
  }

  /** A test that is a call. Its body may be a function that is defined elsewhere, or wrapped. */
  private void declared(
      String name, Chain chain, CodeNode call, @Nullable CodeNode lambda, Flow flow) {
    if (chain.last().given().size() == 1 && lambda == null) {
      body.marks().add(new TestMark(Fact.SKIP, null, Code.EMPTY, tree, call.line()));
    }
    Flow start = flow.copy();
    Range range =
        lambda == null
            ? new Range(
                call.range().to() - 1 - chain.last().given().getLast().size(),
                call.range().to() - 1)
            : lambda.part("body");
    add(
        Kind.TEST,
        name,
        call,
        call.code(new Range(call.range().from(), range.from())),
        range,
        flow,
        reader -> {
          Helper named = start.locals.helper(chain.last().given().getLast().text(), 0);
          CodeNode function = lambda != null ? lambda : named == null ? null : named.node();
          if (function == null) {
            reader.read(arguments(call), start);
          } else {
            reader.read(function.body(), withHandle(function, outsideBranches(start)));
          }
        });
  }

  private static Flow outsideBranches(Flow flow) {
    Flow inner = flow.copy();
    inner.branch = null;
    inner.attempt = null;
    inner.under = null;
    return inner;
  }

  /** A test that is a function, or a declaration of a module. */
  private void test(Kind kind, CodeNode node, List<CodeNode> marks, Flow flow) {
    String name = node.code("name").text();
    Flow start = outsideBranches(flow);
    add(
        kind,
        name,
        node,
        header(node, marks).plus(output(node)),
        node.part("body"),
        flow,
        reader -> {
          reader.marks(marks, name, start);
          for (String parameter : node.parameters()) {
            Helper fixture = start.locals.helper(parameter, 0);
            if (fixture != null && !fixture.marks().isEmpty()) {
              reader.marks(fixture.marks(), parameter, start);
              reader.body.setUp().add(fixture.node().code());
              reader.read(fixture.node().body(), start.enter(fixture.node()));
            }
          }
          reader.read(node.body(), start.enter(node));
          if (!output(node).isEmpty()) {
            reader.add(
                List.of(new Claim(Claim.Rank.EXACT, Code.of(name), output(node))), node, start);
          }
        });
  }

  /** What an example says that it prints. */
  private Code output(CodeNode function) {
    if (!language.has(Fact.OUTPUT)) {
      return Code.EMPTY;
    }
    return new Code(
        tree.remarks().stream()
            .filter(remark -> remark.next() == function.range().to() - 1)
            .map(SourceTree.Remark::text)
            .dropWhile(text -> !language.finds(Fact.OUTPUT, text))
            .map(text -> '"' + text + '"')
            .toList());
  }

  private void add(
      Kind kind,
      String name,
      CodeNode node,
      Code header,
      Range range,
      Flow flow,
      Consumer<BodyReader> reading) {
    List<Body> outer = List.copyOf(enclosing);
    var limits = new ArrayList<TestMark>();
    if (flow.dead != null || flow.branch != null || flow.onlyIf != null) {
      String condition =
          flow.branch != null
              ? flow.locals.inline(flow.branch.code("condition")).text()
              : flow.onlyIf;
      limits.add(
          new TestMark(
              Fact.SKIP,
              flow.dead != null ? null : condition,
              Code.EMPTY,
              tree,
              flow.branch == null ? node.line() : flow.branch.line()));
    }
    testBodies.add(range);
    tests.add(
        new TestCase(
            kind,
            tree,
            node.line(),
            suite,
            name,
            header,
            node.code(range),
            node.layout() + (limits.isEmpty() ? "" : limits.getFirst().condition()),
            () -> {
              var reader = new BodyReader(language);
              reader.body.marks().addAll(limits);
              for (Body each : outer) {
                reader.body.marks().addAll(each.marks());
                reader.body.rows().addAll(each.rows());
                reader.body.unseenTables().addAll(each.unseenTables());
                reader.body.setUp().addAll(each.setUp());
              }
              reading.accept(reader);
              return reader.body;
            }));
  }
}
