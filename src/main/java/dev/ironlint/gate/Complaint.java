package dev.ironlint.gate;

import dev.ironlint.text.Printable;

/**
 * One thing for an agent to read: who objects, to which file, and why.
 *
 * @param source a check's id or a guard's name
 * @param file as shown; empty for a check on a set
 * @param allowId empty unless a person can let the change through
 */
record Complaint(String source, String file, String message, String allowId) {
  private static final int ROOM_FOR_A_HINT = 400;

  /** Reads "[no-console] src/a.ts", with the message, cut to a length, indented below. */
  String describe(int maxChars) {
    String body = Printable.block(message).strip();
    String shown =
        body.length() <= maxChars
            ? body
            : Printable.shortened(body, maxChars)
                + (maxChars < ROOM_FOR_A_HINT ? "" : "\n[output cut; `ironlint check` shows more]");
    return ("[" + Printable.line(source) + "] " + Printable.line(file)).strip()
        + "\n"
        + shown.indent(2).stripTrailing();
  }
}
