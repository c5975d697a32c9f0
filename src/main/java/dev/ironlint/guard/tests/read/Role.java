package dev.ironlint.guard.tests.read;

/** The captures of a `tests.scm`. The parts that each has are in brackets. */
enum Role {
  /** The whole file. */
  FILE,
  COMMENT,
  /** One token, whatever it holds. */
  STRING,
  /** Type arguments, which are left out so that `<` always compares. */
  TYPES,
  /** A decorator, an annotation or an attribute. */
  MARK,
  /** A class or a module (name, body). */
  GROUP,
  /** A module whose body is another file (name). */
  INCLUDE,
  /** A named function (name, body). */
  FUNCTION,
  /** A function without a name (body). */
  LAMBDA,
  /** A variable that gets a value (name, value). */
  BINDING,
  /** Code that runs if a condition holds (condition, body). What follows the body runs if not. */
  BRANCH,
  /** A loop (body), perhaps over a table (name, value). */
  LOOP,
  /** Code whose errors may be caught (body). */
  TRY,
  /** What catches them (body). */
  HANDLER,
  /** Code inside a context manager (value, body). */
  WITH,
  /** Code that only sometimes runs, such as one case of a switch. */
  BLOCK,
  /** Leaves the function or the round of the loop. */
  EXIT,
  RAISE,
  /** An assertion that is a statement. */
  ASSERT,
  /** A comparison whose result nothing uses. */
  DISCARDED,
  /** A function that is a statement of its own, and so is never called. */
  UNCALLED,
  /** A statement that returns its error, if it has one. */
  PROPAGATED,
  CALL
}
