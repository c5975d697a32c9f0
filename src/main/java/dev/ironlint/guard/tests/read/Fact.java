package dev.ironlint.guard.tests.read;

/**
 * The keys of a language's table. Code is tried as {@link Code#text} writes it, and a call's name
 * is its chain without arguments, such as `it.skip.each`.
 */
public enum Fact {
  /** Paths that a runner collects by default. */
  COLLECTED,
  /** Further paths that hold tests or their helpers. */
  TEST_CODE,
  /** Paths whose tests are data, or somebody else's. */
  FOREIGN,
  /** Plain words that show tests inside a source file. */
  INLINE,
  /** Named traits of the language. */
  OPTION,

  // Tried on the header of a function or class, its marks included.
  TEST,
  /** Tests by their name alone, which count only in a file that inherits and marks no test. */
  NAMED_TEST,
  NOT_TEST,
  /** Tests that run only if they say what they print. */
  NEEDS_OUTPUT,
  /** Marks by which a config can leave tests out, with the tag in the group `name`. */
  TAG,
  /** Functions that a test gets by naming them as a parameter. */
  FIXTURE,
  /** Classes whose tests are collected. Without a row, all are. */
  SUITE,
  /** Inner classes whose tests are collected. Without a row, all are. */
  INNER_SUITE,
  /** Methods that keep a class without a base from being collected. */
  NOT_SUITE,
  /** Code that only works in a class that inherits it. */
  NEEDS_BASE,
  /** Functions, and calls by name, that run around each test of their suite. */
  SETUP,

  // Tried on a call's name.
  TEST_CALL,
  /** The usual name of a function that another file derives from the one that declares tests. */
  DERIVED_TEST,
  SUITE_CALL,
  /** As in `expect(subject).matcher(expected)`. */
  FLUENT,
  /** As in `assertEqual(subject, expected)`. */
  PLAIN,
  /** Calls, and thrown types, that fail the test outright. */
  FAIL,
  LOGS,
  /** Calls that run a function after the test may have ended. */
  LATER,

  // Tried on one name of a chain.
  /** As in `subject.should.equal(expected)`. */
  TRAILING,
  /** Starts of a {@link #FLUENT} chain that a project defines, and that may check by themselves. */
  OWN_FLUENT,
  /** Look-ups that throw when they find nothing. */
  QUERY,
  /** Names that are taken for an assertion if their code is out of sight. */
  HELPER,
  SELF,
  EACH,
  ITERATES,
  /** Makes an assertion that must be awaited. */
  PROMISE,
  /** Matchers that do nothing unless they are called. */
  MUST_CALL,
  /** Assertions that differ only in their message from the one in the group `name`. */
  VARIANT,
  /** Functions that make a matcher, whose plain name is in the group `name`. */
  MATCHER_OBJECT,
  /** A link whose argument is a matcher, as in `Expect(a).To(Equal(b))`. */
  TAKES_MATCHER,
  /** Matchers and functions that ask whether an error is a given one, which comes second. */
  SAME_ERROR,
  /** A link without arguments after which all are matchers, as in `cmd.assert().code(2)`. */
  OPENS_CHECKS,
  /** Calls that are named like a check, and only run the checks that they are given. */
  GROUPS,
  /** Calls that fail unless the function that they are given comes to return true. */
  POLLS,
  /** Methods that may never call the function that they are given. */
  SOMETIMES,
  /** Matchers without arguments that only one value meets. */
  ONE_VALUE,
  /** Calls that go on only if their subject is an error. */
  FAILURE,
  /** Conditions that hold only before some version of a language or a library. */
  OLDER,

  // Tried on a mark, a call, an option as `{key:value`, a row, a declaration or a comment.
  FOCUS,
  /** Ends the whole run with success. */
  EXIT,
  /** The group `when` or `unless` starts with the condition. */
  SKIP,
  MUST_FAIL,
  /** Variables that act as a mark on their class or file. */
  DECLARES,
  /** Marks whose arguments hold a table. */
  TABLE,
  /** Marks that name the method that returns a table. */
  TABLE_METHOD,
  /** Marks of the method whose rows all the tests of its class run over. */
  SUITE_TABLE,
  /** Marks that are one row, in the group `row`. */
  ROW,
  /** Marks that expect the error in the group `error`. */
  THROWS_MARK,
  /** Calls after which a test has passed. */
  FINISHES,
  /** Calls whose assertions run after the test has ended, unless it awaits or returns them. */
  FLOATS,
  /** Steps that change a result, or the record of a mock. */
  TAMPERS,
  /** Fails a test that has made too few assertions. */
  COUNTS_CHECKS,
  /** Handlers that catch a failed assertion. */
  SWALLOWS,
  /** Calls that hide the failure of the code that they wrap. */
  SILENCED,
  /** Starts the comment that holds an example's output. */
  OUTPUT,
  DOC_COMMENT,
  /** Words that keep a documentation example from running. */
  DOC_OFF,

  // Tried on an expression or one word.
  PLATFORM,
  /** Conditions of a skip that hold from some version on. */
  NEWER,
  TRUE,
  FALSE,
  CONSTANT,
  NOTHING,
  /** Values whose methods are {@link #PLAIN} assertions. */
  ASSERTER,
  /** Arguments that are called back, and not compared. */
  CALLBACK,
  /** Tables that hold nothing. */
  NO_ROWS,
  /** Shows that a test waits for what it started. */
  WAITS,
  /** Words that most tests have, and that tell none from another. */
  COMMON,
  /** The runner's handle, passed as a first argument. */
  CONTEXT,
  /** Names that show which side of a comparison is the expected one. */
  EXPECTED,
  /** Error types that say nothing of the error. */
  GENERAL,
  /** Calls that stand for their first argument, perhaps with a tolerance. */
  WRAPPER,
  WILDCARD,
  ANYTHING,
  /** A length or a type of the group `of`. */
  MEASURE,
  /** What makes values equal that are not, such as sorting or rounding. */
  BLURS,
  /** A mock's mode, which says how often it must have been called. */
  REPETITIONS,
  /** In the group `size` or `digits`. */
  TOLERANCE,

  // Tried on a matcher's name.
  NEGATION,
  FILLER,
  EQUALITY,
  TRUTH,
  FALSITY,
  NULL,
  EMPTY,
  PRESENCE,
  SUCCESS,
  THROWS,
  CLOSE,
  BELOW,
  ABOVE,
  PARTIAL,
  COUNT,

  // Searched in a whole file.
  /** Takes the group `names` from the group `module`. */
  IMPORT,
  /** An import that makes the {@link #LAX} assertions strict. */
  STRICT,
  LAX,
  /** Replaces the function or module in the group `name`. */
  MOCK,
  /** Defines the function in the group `name`. */
  DEFINES,
  /** Puts something else in place of the part of the runner in the group `name`. */
  OVERRIDES,
  /** Declares the class in the group `name`, whose tests run only in its subclasses. */
  ABSTRACT,
  RETRY,
  TIMEOUT,
  /** For files that have no usable tree. */
  TEST_WORD,
  SKIP_WORD
}
