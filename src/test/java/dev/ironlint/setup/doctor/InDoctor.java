package dev.ironlint.setup.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.setup.InSetup;
import dev.ironlint.testing.Result;
import java.util.List;
import java.util.stream.Collectors;

/** Reads `doctor`'s rows. */
abstract class InDoctor extends InSetup {
  /** One row as "status: detail / remedy". Also holds each row to the rules that all share. */
  String row(String name) {
    Result result = box.run("doctor", "--format", "json");
    List<Json> rows = result.json().get("checks").items();
    assertThat(result.status())
        .isEqualTo(rows.stream().anyMatch(row -> row.string("status").equals("fail")) ? 1 : 0);
    assertThat(rows).allMatch(row -> row.has("remediation") != row.string("status").equals("pass"));
    return rows.stream()
        .filter(row -> row.string("name").equals(name))
        .map(
            row ->
                row.string("status")
                    + ": "
                    + row.string("detail")
                    + " / "
                    + row.string("remediation"))
        .collect(Collectors.joining("\n"));
  }
}
