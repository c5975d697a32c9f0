package dev.ironlint.gate.pipeline;

/** The moments at which changes are judged, and how they differ. */
public enum Stage {
  /** An edit, or a shell write whose bytes are known, has yet to land. */
  BEFORE_WRITE(Checks.WRITE, Guarding.CALL, true),
  /** A call has changed files. */
  AFTER_WRITE(Checks.LANDED, Guarding.CALL, true),
  /** A call has written into a commit or a stash, and that version is not on disk. */
  OFF_DISK(Checks.WRITE, Guarding.ALL_FILES, true),
  /** Files have changed since a call that never reported its end, and have no known author. */
  INTERRUPTED(Checks.WRITE, Guarding.ALL_FILES, true),
  /** The agent wants to stop, and its formatters say which files to repair first. */
  FIX(Checks.LANDED_AND_STOP, Guarding.NONE, false),
  STOP(Checks.LANDED_AND_STOP, Guarding.ALL_FILES, false),
  COMMIT(Checks.ALL_BUT_STOP, Guarding.OWING_FILES, false),
  /** A branch against its merge base, whoever wrote it. */
  BRANCH(Checks.ALL_BUT_STOP, Guarding.ALL_FILES, false),
  /** Files that a person picked. */
  SWEEP(Checks.ALL_BUT_STOP, Guarding.NONE, false);

  enum Checks {
    WRITE,
    /** The `write` and `after-write` checks that have yet to see the content. */
    LANDED,
    LANDED_AND_STOP,
    ALL_BUT_STOP
  }

  enum Guarding {
    NONE,
    /** An objection must hold against the call, and against the turn as a whole. */
    CALL,
    /** The changes are judged as a whole, but only a file that owes a guard can fail. */
    OWING_FILES,
    ALL_FILES
  }

  final Checks checks;
  final Guarding guarding;

  /** Whether work is still going on, so that findings may wait for the stop. */
  final boolean midWork;

  Stage(Checks checks, Guarding guarding, boolean midWork) {
    this.checks = checks;
    this.guarding = guarding;
    this.midWork = midWork;
  }

  /** Whether an agent's own work is judged, where it lies. */
  boolean isInATurn() {
    return this == BEFORE_WRITE || this == AFTER_WRITE || this == STOP;
  }
}
