package dev.ironlint.guard.tests.read;

import dev.ironlint.text.Once;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One test. Its body is read when first asked for, since most tests of a file do not change. */
public final class TestCase {
  public enum Kind {
    TEST,
    /** The assertions of a file that lie outside its tests, as in set-up code. */
    TOP_LEVEL,
    /** A function that other files' tests may call. */
    HELPER,
    /** A declaration that brings in another file's tests. */
    INCLUDE,
    /** An example in a documentation comment. */
    EXAMPLE
  }

  /**
   * What a test checks, and what limits it. Those of its suites and its file are included.
   *
   * @param unseenTables the tables that it runs over, whose rows are out of sight
   * @param helpers the code of the functions that it calls
   * @param setUp the code that its suites run for it
   */
  public record Body(
      List<Assertion> assertions,
      List<Code> rows,
      List<TestMark> marks,
      List<Code> unseenTables,
      List<Code> helpers,
      List<Code> setUp) {
    public Body(List<Assertion> assertions, List<Code> rows, List<TestMark> marks) {
      this(assertions, rows, marks, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    Body() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
  }

  private final Kind kind;
  private final SourceTree file;
  private final int line;
  private final String suite;
  private final String name;
  private final Code header;
  private final Code code;
  private final String layout;
  private final Supplier<Body> body;

  TestCase(
      Kind kind,
      SourceTree file,
      int line,
      String suite,
      String name,
      Code header,
      Code code,
      String layout,
      Supplier<Body> body) {
    this.kind = kind;
    this.file = file;
    this.line = line;
    this.suite = suite;
    this.name = name;
    this.header = header;
    this.code = code;
    this.layout = layout;
    this.body = Once.of(body);
  }

  public Kind kind() {
    return kind;
  }

  public SourceTree file() {
    return file;
  }

  public int line() {
    return line;
  }

  public String name() {
    return name;
  }

  public String suite() {
    return suite;
  }

  public String fullName() {
    return suite + name;
  }

  /** Its marks, name and parameters. */
  public Code header() {
    return header;
  }

  /** The code of its body. */
  public Code code() {
    return code;
  }

  /**
   * Tells apart two bodies that differ only in what is indented, or in the branch that they stand
   * in.
   */
  public String layout() {
    return layout;
  }

  /** The code of its body, and of the functions that it calls. */
  public Code withHelpers() {
    return body().helpers().stream().distinct().reduce(code, Code::plus);
  }

  public Body body() {
    return body.get();
  }

  /** A parameter that a mark of the old test filled by name, and that a fixture must now fill. */
  public @Nullable Code fixtureInPlaceOfRows(TestCase old) {
    if (!file.language().has(Fact.FIXTURE)) {
      return null;
    }
    return old.header.literals().stream()
        .filter(name -> !header.literals().contains(name) && header.words().contains(name))
        .filter(name -> !header.at(header.tokens().indexOf(name) + 1).equals("="))
        .sorted()
        .map(Code::of)
        .findFirst()
        .orElse(null);
  }

  /** Whether its code would mean the same in that suite. */
  public boolean fitsIn(String other) {
    return other.equals(suite) || !usesItsSuite();
  }

  /** Whether it uses a field of its class, which the same code finds otherwise in another class. */
  public boolean usesItsSuite() {
    for (int at = 0; at < code.size(); at++) {
      if (code.at(at + 1).equals(".")
          && !code.at(at + 3).equals("(")
          && file.language().is(Fact.SELF, code.at(at))) {
        return true;
      }
    }
    return false;
  }

  public boolean runs() {
    return body().marks().stream().noneMatch(TestMark::isTotal);
  }
}
