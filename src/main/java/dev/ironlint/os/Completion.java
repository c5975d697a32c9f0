package dev.ironlint.os;

import dev.ironlint.text.Bytes;

/**
 * How a command went.
 *
 * @param cut whether either stream went past the command's output limit
 * @param readStdin whether the command read any of its input
 */
public record Completion(
    Ending ending, Bytes stdout, Bytes stderr, boolean cut, boolean readStdin) {
  public sealed interface Ending {}

  public record Exited(int status) implements Ending {}

  public record Signalled(int signal) implements Ending {}

  public record TimedOut() implements Ending {}

  public record NotStarted(String reason) implements Ending {}

  static Completion notStarted(String reason) {
    return new Completion(new NotStarted(reason), Bytes.EMPTY, Bytes.EMPTY, false, false);
  }

  public boolean exitedWith(int status) {
    return ending instanceof Exited(int actual) && actual == status;
  }

  /** Why a command failed, in its own words if it got to say any. */
  public String whyFailed() {
    return switch (ending) {
      case NotStarted(String reason) -> reason;
      case TimedOut() -> "it timed out";
      default -> stderr.text().strip();
    };
  }
}
