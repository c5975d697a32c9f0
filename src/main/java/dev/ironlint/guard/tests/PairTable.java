package dev.ironlint.guard.tests;

import dev.ironlint.text.Resources;
import java.util.List;
import java.util.function.BiFunction;

/** Reads a table of facts whose rows are two cells with `==>` between them. */
final class PairTable {
  private PairTable() {}

  static <T> List<T> read(String name, BiFunction<String, String, T> row) {
    return Resources.read("dev/ironlint/syntax/" + name)
        .lines()
        .map(line -> line.split(" +==> "))
        .filter(cells -> cells.length == 2)
        .map(cells -> row.apply(cells[0], cells[1]))
        .toList();
  }
}
