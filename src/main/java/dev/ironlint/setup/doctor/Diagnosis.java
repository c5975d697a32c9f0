package dev.ironlint.setup.doctor;

import dev.ironlint.json.Json;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Resources;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** All of `doctor`'s rows, and their two printed forms. */
public record Diagnosis(List<Row> rows) {
  public boolean hasFailure() {
    return rows.stream().anyMatch(row -> row.status() == Row.Status.FAIL);
  }

  public String text() {
    StringJoiner lines = new StringJoiner("\n");
    lines.add("ironlint doctor — version " + Resources.version());
    for (Row row : rows) {
      String mark = row.status() == Row.Status.PASS ? "ok  " : word(row);
      lines.add(Printable.line("  [" + mark + "] " + row.name() + " — " + row.detail()));
      if (row.remedy() != null) {
        lines.add(Printable.line("         " + row.remedy()));
      }
    }
    return lines.toString();
  }

  public Json json() {
    return Json.object(
        "ironlint_version",
        Resources.version(),
        "checks",
        rows.stream().map(Diagnosis::json).toList());
  }

  private static Json json(Row row) {
    return Json.object(
        "name",
        row.name(),
        "status",
        word(row),
        "detail",
        row.detail(),
        "remediation",
        Json.of(row.remedy()));
  }

  private static String word(Row row) {
    return row.status().name().toLowerCase(Locale.ROOT);
  }
}
