package dev.ironlint.agent;

/** The ways in which an agent may come to skip a hook that looks right. */
public enum Quirk {
  /** It ignores a hook file that has comments or trailing commas. */
  NEEDS_PLAIN_JSON,
  /** It ignores a hook file that has a byte-order mark, an unknown key or a malformed entry. */
  DISCARDS_ODD_FILE,
  /** It drops all of an event's entries in a file if one of them is malformed. */
  DISCARDS_ODD_EVENT,
  /** The person approves each hook, and the approval rests on the hook's position in its file. */
  APPROVES_BY_POSITION,
  /** Its settings enable and disable plugins, which may bring the hooks. */
  ENABLES_PLUGINS,
  /** Its settings give variables to the hooks. */
  SETS_VARIABLES,
  /** Its hook file needs a `version`. */
  NEEDS_VERSION,
  /** It reads a project's hooks only at the top of the repository. */
  HOOKS_ONLY_AT_TOP,
  /** In a linked worktree it reads the hooks of the main checkout. */
  HOOKS_FROM_MAIN_CHECKOUT,
  /** Its matchers are Rust's regular expressions, which cannot look ahead. */
  NO_LOOKAHEAD,
  /** With an objection after a call or at the stop, its model reads the hook's command line. */
  SHOWS_COMMAND_TO_MODEL,
  /** It blocks a call when a hook crashes or is missing. */
  BLOCKS_ON_FAILURE,
  /** It lets a call run when a hook crashes or is missing, and cannot be told otherwise. */
  RUNS_CALL_ON_FAILURE
}
