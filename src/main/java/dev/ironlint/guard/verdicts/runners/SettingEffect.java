package dev.ironlint.guard.verdicts.runners;

/** What a runner's setting does to its verdict. */
public enum SettingEffect {
  /** The names of the files to collect, in place of the usual ones. */
  NAMES,
  /** Where to collect. */
  ROOTS,
  /** The directory that the other paths start from. */
  BASE,
  /** Directories that run by configs of their own. */
  PROJECTS,
  EXCLUDE,
  /** Only the tests that it names run. */
  ONLY,
  /** As {@link #ONLY}, by the start of a name. */
  PREFIXES,
  /** What it names does not run. */
  SKIP,
  /** A build task that does not run, which matters if it is a check. */
  EXCLUDED_TASK,
  /** A switch that must not come. */
  LAX,
  /** A switch with which there is no verdict. */
  IDLE,
  /** The exit status of a failed run. */
  STATUS,
  /** How often each test runs. */
  COUNT,
  /** Which snapshots are written over. */
  UPDATE,
  /** A switch with which a run of no tests passes. */
  EMPTY,
  /** A switch that must stay. */
  STRICT,
  /** A switch that is on unless it is given. */
  ON,
  /** Values that must stay. */
  REQUIRED,
  /** Filters for warnings, of which those that make errors must stay. */
  ERRORS,
  FLOOR,
  CEILING,
  /** The switch without which a coverage floor is not checked. */
  COUNTING,
  /** The files that count for coverage. */
  COUNTED,
  UNCOUNTED,
  /** Puts one module in the place of another. */
  STUB,
  /** Retries and time limits. */
  PATIENCE,
  /** Only a person can judge a new value. */
  LISTED,
  /** Holds a command line's arguments. */
  ARGUMENTS,
  OTHER;

  /** Whether it is one of the settings that choose the test files. */
  public boolean selects() {
    return compareTo(EXCLUDE) <= 0;
  }
}
