package dev.ironlint.gate.event;

import dev.ironlint.text.Printable;

/** The gate's answer to a hook call. Either text may be empty. */
public sealed interface Decision {
  /** The reason for objecting, or else a note. */
  String forAgent();

  /** What the person must hear of, whatever the agent is told. */
  String forPerson();

  record Pass(String forAgent, String forPerson) implements Decision {}

  /**
   * Before a call, it is refused; after it, what landed must be fixed; at the stop, the agent is
   * held; on a settings change, the old settings stay.
   */
  record Refuse(String forAgent, String forPerson) implements Decision {}

  /** The person decides in the agent's own prompt. An agent that cannot ask refuses. */
  record Ask(String forAgent, String forPerson) implements Decision {}

  static Decision silence() {
    return new Pass("", "");
  }

  default boolean objects() {
    return !(this instanceof Pass);
  }

  /** The same decision, with one more thing for the person. */
  default Decision alsoTelling(String text) {
    String both = (Printable.block(text) + "\n" + forPerson()).strip();
    return switch (this) {
      case Pass _ -> new Pass(forAgent(), both);
      case Refuse _ -> new Refuse(forAgent(), both);
      case Ask _ -> new Ask(forAgent(), both);
    };
  }

  default boolean isSilent() {
    return !objects() && forAgent().isEmpty() && forPerson().isEmpty();
  }
}
