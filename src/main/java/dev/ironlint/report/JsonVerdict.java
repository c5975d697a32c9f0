package dev.ironlint.report;

import dev.ironlint.json.Json;
import dev.ironlint.text.Resources;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A verdict in ironlint 0.12's schema. Further keys come last, and only when not empty. */
final class JsonVerdict {
  private static final int SCHEMA_VERSION = 6;

  private JsonVerdict() {}

  static Json of(VerdictReport report) {
    List<Json> blocks = new ArrayList<>();
    List<Json> errors = new ArrayList<>();
    List<String> passed = new ArrayList<>();
    List<Json> warnings = new ArrayList<>();
    List<Json> deferred = new ArrayList<>();
    List<Json> listed = new ArrayList<>();
    for (Result result : report.verdict().results()) {
      String check = result.check();
      switch (result.outcome()) {
        case Outcome.Blocked blocked ->
            blocks.add(
                Json.object(
                    "check", check,
                    "step", Json.of(blocked.step()),
                    "file", Json.of(report.nameOf(result)),
                    "message", blocked.message(),
                    "findings", unlessEmpty(findings(report, check, blocked.findings()))));
        case Outcome.Broken broken ->
            errors.add(
                Json.object(
                    "check", check,
                    "step", Json.of(broken.step()),
                    "file", Json.of(report.nameOf(result)),
                    "reason", broken.reason(),
                    "detail", Json.of(broken.detail().isEmpty() ? null : broken.detail())));
        case Outcome.Passed(List<Finding> found) -> {
          passed.add(check);
          warnings.addAll(findings(report, check, found));
        }
        case Outcome.Deferred(String message, List<Finding> _) ->
            deferred.add(
                Json.object(
                    "check", check, "file", Json.of(report.nameOf(result)), "message", message));
        case Outcome.Listed(int line, String message) ->
            listed.add(
                Json.object(
                    "check",
                    check,
                    "file",
                    Json.of(report.nameOf(result)),
                    "line",
                    Json.of(line > 0 ? line : null),
                    "message",
                    message));
        case Outcome.Skipped _ -> {}
      }
    }
    return Json.object(
        "schema_version",
        SCHEMA_VERSION,
        "ironlint_version",
        Resources.version(),
        "status",
        report.verdict().status().id(),
        "blocks",
        blocks,
        "errors",
        errors,
        "passed",
        passed,
        "elapsed_ms",
        report.verdict().elapsed().toMillis(),
        "warnings",
        unlessEmpty(warnings),
        "deferred",
        unlessEmpty(deferred),
        "listed",
        unlessEmpty(listed));
  }

  private static List<Json> findings(VerdictReport report, String check, List<Finding> findings) {
    List<Json> items = new ArrayList<>();
    for (Finding finding : findings) {
      items.add(
          Json.object(
              "check", check,
              "file", report.names().apply(finding.file()),
              "line", Json.of(finding.line() > 0 ? finding.line() : null),
              "column", Json.of(finding.column() > 0 ? finding.column() : null),
              "rule", Json.of(finding.rule().isEmpty() ? null : finding.rule()),
              "severity", finding.fails() ? "error" : "warning",
              "message", finding.message()));
    }
    return items;
  }

  private static @Nullable List<Json> unlessEmpty(List<Json> items) {
    return items.isEmpty() ? null : items;
  }
}
