package dev.ironlint.agent;

/** What IronLint may rely on, in the agents that have it. */
public enum Ability {
  /**
   * Its model reads a note that comes with a call's approval. Others read on only after the call.
   */
  HEARS_NOTES_BEFORE_CALL,
  /** It reports the end of every call that ran, so that silence means a denial or an interrupt. */
  REPORTS_EVERY_END,
  /** Each of its edits is a patch, even one of a single file. */
  EDITS_BY_PATCH,

  /** It also loads the skills that Claude Code has in a project. */
  READS_CLAUDE_PROJECT_SKILLS,

  /** It also loads the skills that Claude Code has in the home. */
  READS_CLAUDE_USER_SKILLS
}
