package dev.ironlint.gate.message;

/**
 * Something that a hook says beside its verdict.
 *
 * @param topic of several notices on one topic, the first stands
 */
public record Notice(boolean forAgent, String topic, String text) {
  static Notice toPerson(String text) {
    return new Notice(false, text, text);
  }

  static Notice toAgent(String text) {
    return new Notice(true, text, text);
  }
}
