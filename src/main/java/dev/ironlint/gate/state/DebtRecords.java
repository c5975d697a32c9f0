package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import java.util.Arrays;
import java.util.List;

/** Debts as they are stored. */
final class DebtRecords {
  private DebtRecords() {}

  static List<Json.Obj> toJson(List<Debt> debts) {
    return debts.stream()
        .map(
            debt ->
                Json.object(
                    "file",
                    debt.file(),
                    "check",
                    debt.check(),
                    "kind",
                    debt.kind().stored,
                    "excerpt",
                    debt.excerpt()))
        .toList();
  }

  static List<Debt> fromJson(Json debts) {
    return debts.items().stream()
        .map(
            debt ->
                new Debt(
                    debt.string("file"),
                    debt.string("check"),
                    kind(debt.string("kind")),
                    debt.string("excerpt")))
        .toList();
  }

  private static Debt.Kind kind(String name) {
    return Arrays.stream(Debt.Kind.values())
        .filter(kind -> kind.stored.equals(name))
        .findFirst()
        .orElse(Debt.Kind.UNCHECKED);
  }
}
