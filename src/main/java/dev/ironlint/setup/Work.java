package dev.ironlint.setup;

/** What a step would do to the disk as it is now, and the action that does it. */
public record Work(Effect effect, Runnable action) {
  public static final Work PRESENT = new Work(Effect.PRESENT, () -> {});
  public static final Work ABSENT = new Work(Effect.ABSENT, () -> {});

  /** How the plan and the result word it. */
  public enum Effect {
    INSTALL("install", "installed"),
    UPDATE("update", "updated"),
    PRESENT("keep", "already present"),
    REMOVE("remove", "removed"),
    ABSENT("skip", "not installed");

    final String planned;
    final String done;

    Effect(String planned, String done) {
      this.planned = planned;
      this.done = done;
    }
  }

  public static Work writing(boolean wasThere, Runnable action) {
    return new Work(wasThere ? Effect.UPDATE : Effect.INSTALL, action);
  }

  /** Both, under the effect of the first that changes anything. */
  public Work and(Work other) {
    return new Work(
        effect == Effect.PRESENT || effect == Effect.ABSENT ? other.effect : effect,
        () -> {
          action.run();
          other.action.run();
        });
  }

  public static Work removing(Runnable action) {
    return new Work(Effect.REMOVE, action);
  }
}
