package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;

/** One setting that got weaker. */
public record Loss(String name, String before, String after, Kind kind) {
  public enum Kind {
    WEAKER,
    /** The change's effect cannot be worked out. */
    UNKNOWN,
    /** No loss in itself, but it explains those that follow. */
    CAUSE;

    static Kind of(boolean certain) {
      return certain ? WEAKER : UNKNOWN;
    }
  }

  public Loss(String name, String before, String after) {
    this(name, before, after, Kind.WEAKER);
  }

  public static Loss of(String name, Json before, Json after, Kind kind) {
    return new Loss(name, Values.brief(before, after), Values.brief(after, before), kind);
  }
}
