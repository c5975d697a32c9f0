package dev.ironlint.report;

import dev.ironlint.report.layout.Palette;
import dev.ironlint.report.layout.Tone;
import dev.ironlint.text.Printable;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Verdict;
import java.util.List;

/** A verdict for a person, in the lines that ironlint 0.12 printed. */
record HumanVerdict(VerdictReport report, Palette palette) {
  String statusLine(Palette out) {
    Verdict verdict = report.verdict();
    Verdict.Status status = verdict.status();
    String text = verdict.ranNothing() ? "pass (no checks matched)" : status.id();
    return out.paint(Tone.of(status.id()), text) + "\n";
  }

  /** One row for each check on each file. */
  String explanation() {
    StringBuilder rows = new StringBuilder();
    for (Result result : report.verdict().results()) {
      if (result.file() != null) {
        String did =
            switch (result.outcome()) {
              case Outcome.Passed _, Outcome.Listed _ -> "pass";
              case Outcome.Blocked _ -> "fire";
              case Outcome.Deferred _ -> "deferred";
              case Outcome.Broken _ -> "skipped engine_error";
              case Outcome.Skipped(String why) -> "skipped " + why;
            };
        rows.append(Printable.line(result.check())).append(' ').append(did).append('\n');
      }
    }
    return rows.toString();
  }

  /** Blocks, then errors, then what does not change the status. */
  String details() {
    StringBuilder blocks = new StringBuilder();
    StringBuilder errors = new StringBuilder();
    StringBuilder notes = new StringBuilder();
    for (Result result : report.verdict().results()) {
      switch (result.outcome()) {
        case Outcome.Blocked blocked ->
            blocks.append(heading(Tone.BAD, "block:", result)).append(body(blocked.message()));
        case Outcome.Broken broken ->
            errors
                .append(heading(Tone.WARN, "error:", result))
                .append(" (" + Printable.line(broken.reason()) + ")")
                .append(body(broken.detail()));
        case Outcome.Deferred(String message, List<Finding> _) ->
            notes.append(heading(Tone.NOTE, "deferred:", result)).append(body(message));
        case Outcome.Passed(List<Finding> warnings) -> {
          if (!warnings.isEmpty()) {
            notes.append(heading(Tone.WARN, "warning:", result)).append('\n');
            for (Finding warning : warnings) {
              notes.append("  ").append(warning.describe(report.root())).append('\n');
            }
          }
        }
        case Outcome.Listed listed ->
            notes
                .append(heading(Tone.NOTE, "listed:", result))
                .append(listed.line() > 0 && result.file() != null ? ":" + listed.line() : "")
                .append(body(listed.message()));
        case Outcome.Skipped _ -> {}
      }
    }
    return blocks.append(errors).append(notes).toString();
  }

  private String heading(Tone tone, String label, Result result) {
    String file = report.nameOf(result);
    return palette.paint(tone, label)
        + Printable.line(" [" + result.check() + "]" + (file == null ? "" : " " + file));
  }

  private static String body(String message) {
    return message.isEmpty() ? "\n" : "\n  " + Printable.block(message) + "\n";
  }
}
