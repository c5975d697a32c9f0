package dev.ironlint.policy;

import java.util.Arrays;
import java.util.Optional;

/** The moments at which a check can run. */
public enum Event {
  WRITE("write"),
  AFTER_WRITE("after-write"),
  STOP("stop"),
  PRE_COMMIT("pre-commit");

  private final String id;

  Event(String id) {
    this.id = id;
  }

  public static Optional<Event> withId(String id) {
    return Arrays.stream(values()).filter(event -> event.id.equals(id)).findFirst();
  }

  public String id() {
    return id;
  }

  /** Whether a check gets its files as one set, and not one by one. */
  public boolean takesSet() {
    return this == STOP || this == PRE_COMMIT;
  }
}
