package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;

/** One setting that got weaker. */
public record Loss(String name, String before, String after, Kind kind) {
  public static final String NO_CONFIG = "none";

  /** The option that says whether a file is among a config's {@link Config#targets}. */
  public static final String IS_A_TARGET = "files covers it";

  private static final String CHECKED = "checked";
  private static final String IN_FORCE = "the config in force";

  public enum Kind {
    WEAKER,
    /** The change's effect cannot be worked out. */
    UNKNOWN,
    /** Only running the config would tell. */
    OPAQUE,
    /** A check that is gone, and may turn up elsewhere. */
    REMOVED,
    /** No loss in itself, but it explains those that follow. */
    CAUSE;

    static Kind of(boolean certain) {
      return certain ? WEAKER : UNKNOWN;
    }
  }

  public Loss(String name, String before, String after) {
    this(name, before, after, Kind.WEAKER);
  }

  /** The loss of a whole file. */
  public static Loss hiding(String file, String hider) {
    return new Loss(file, CHECKED, "hidden by " + hider);
  }

  /** Another config, or {@link #NO_CONFIG}, governs a file. */
  public static Loss ofConfig(String before, String after) {
    return new Loss(IN_FORCE, before, after, after.equals(NO_CONFIG) ? Kind.WEAKER : Kind.CAUSE);
  }

  public boolean leavesNoConfig() {
    return name.equals(IN_FORCE) && after.equals(NO_CONFIG);
  }

  public boolean hidesAFile() {
    return before.equals(CHECKED);
  }

  public static Loss of(String name, Json before, Json after, Kind kind) {
    return new Loss(name, Values.brief(before, after), Values.brief(after, before), kind);
  }
}
