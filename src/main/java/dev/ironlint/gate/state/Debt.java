package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import dev.ironlint.verdict.Source;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Something that an agent must settle before it stops.
 *
 * @param file relative to the project's root
 */
public record Debt(String file, Source source, Kind kind, String excerpt) {
  public enum Kind {
    /** A finding that may stand mid-work. */
    DEFERRED("DEFERRED"),
    /** A finding in a change that has landed. */
    LANDED("LANDED"),
    /** A check that could not run. */
    UNCHECKED("UNCHECKED");

    private final String stored;

    Kind(String stored) {
      this.stored = stored;
    }
  }

  /** The id of the check or the guard. */
  public String check() {
    return source.id();
  }

  public boolean isGuards() {
    return source instanceof Source.Guard;
  }

  static List<Json.Obj> toJson(List<Debt> debts) {
    return debts.stream().map(Debt::toJson).toList();
  }

  static List<Debt> listFrom(Json debts) {
    return debts.items().stream().map(Debt::fromJson).toList();
  }

  private Json.Obj toJson() {
    String owedTo =
        switch (source) {
          case Source.Check _ -> "check";
          case Source.Guard _ -> "guard";
          case Source.Policy _ -> "policy";
        };
    return Json.object(
        "file", file, "check", check(), "to", owedTo, "kind", kind.stored, "excerpt", excerpt);
  }

  private static Debt fromJson(Json json) {
    String id = json.string("check");
    Kind kind =
        Arrays.stream(Kind.values())
            .filter(each -> each.stored.equals(json.string("kind")))
            .findFirst()
            .orElse(Kind.UNCHECKED);
    // Version 1 gave only the name. Its guards never deferred, and its policy was never run.
    String owedTo =
        json.has("to")
            ? json.string("to")
            : kind == Kind.LANDED
                    && Set.of("self-protection", "lint-config", "suppressions").contains(id)
                ? "guard"
                : kind == Kind.UNCHECKED && id.equals("trust") ? "policy" : "check";
    Source source =
        switch (owedTo) {
          case "guard" -> new Source.Guard(id);
          case "policy" -> new Source.Policy();
          default -> new Source.Check(id);
        };
    return new Debt(json.string("file"), source, kind, json.string("excerpt"));
  }
}
