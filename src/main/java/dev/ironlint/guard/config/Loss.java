package dev.ironlint.guard.config;

import dev.ironlint.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One setting that got weaker. */
record Loss(String name, String before, String after, Kind kind) {
  enum Kind {
    WEAKER,
    /** The change's effect cannot be worked out. */
    UNKNOWN,
    /** No loss in itself, but it explains those that follow. */
    CAUSE;

    static Kind of(boolean certain) {
      return certain ? WEAKER : UNKNOWN;
    }
  }

  private static final int MAX_VALUE = 100;

  Loss(String name, String before, String after) {
    this(name, before, after, Kind.WEAKER);
  }

  /** Of two long lists, only what differs is shown. */
  static Loss of(String name, Json before, Json after, Kind kind) {
    return new Loss(name, show(before, after), show(after, before), kind);
  }

  static String brief(Json value) {
    return show(value, Values.NONE);
  }

  private static String show(Json value, Json other) {
    String text = value instanceof Json.Null ? "not set" : Opaque.term(value);
    if (text.length() > MAX_VALUE
        && other instanceof Json.Arr
        && value instanceof Json.Arr(List<Json> items)) {
      Set<Json> shared = new HashSet<>(other.items());
      List<String> own =
          items.stream().filter(item -> !shared.contains(item)).map(Opaque::term).toList();
      text = own.isEmpty() ? "[…]" : "[…, " + String.join(", ", own) + "]";
    }
    return text.length() > MAX_VALUE ? text.substring(0, MAX_VALUE) + "…" : text;
  }
}
