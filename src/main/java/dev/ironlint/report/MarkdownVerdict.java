package dev.ironlint.report;

import static dev.ironlint.report.MarkdownText.code;
import static dev.ironlint.report.MarkdownText.mostBackticks;
import static dev.ironlint.report.MarkdownText.prose;

import dev.ironlint.text.Printable;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A verdict as a summary for a reviewer. Text from the project is always set as code. */
record MarkdownVerdict(VerdictReport report) {
  /** A comment on GitHub holds 65,536 characters. */
  private static final int MAX_SECTION_CHARS = 6000;

  private static final int MAX_MESSAGE_CHARS = 2000;

  String text(Collection<String> notices) {
    List<String> failures = new ArrayList<>();
    List<String> errors = new ArrayList<>();
    Map<GuardNote.Kind, List<GuardNote>> notes = new EnumMap<>(GuardNote.Kind.class);
    for (Result result : report.verdict().results()) {
      String file = Objects.requireNonNullElse(report.nameOf(result), "");
      boolean isCheck = result.source() instanceof Source.Check;
      switch (result.outcome()) {
        case Outcome.Blocked blocked when isCheck ->
            failures.add(entry(result, file, blocked.message()));
        case Outcome.Broken broken -> errors.add(entry(result, file, broken.detail()));
        case Outcome.Blocked _, Outcome.Listed _ ->
            GuardNote.of(result, file)
                .forEach(
                    note -> notes.computeIfAbsent(note.kind(), _ -> new ArrayList<>()).add(note));
        case Outcome.Passed _, Outcome.Deferred _, Outcome.Skipped _ -> {}
      }
    }
    String status =
        switch (report.verdict().status()) {
          case PASS -> "passed";
          case BLOCK -> "failed";
          case INTERNAL_ERROR -> "could not check";
        };
    StringBuilder text = new StringBuilder("## IronLint: " + status + "\n\n");
    List<String> phrases = new ArrayList<>();
    notes.forEach(
        (kind, these) -> phrases.add(kind.phrase(these.stream().mapToInt(GuardNote::count).sum())));
    if (!phrases.isEmpty()) {
      text.append("This change ").append(String.join(", ", phrases)).append(".\n\n");
    } else if (failures.isEmpty() && errors.isEmpty()) {
      text.append(
          report.verdict().ranNothing()
              ? "No check ran, and there is nothing to review.\n\n"
              : "No check failed, and there is nothing to review.\n\n");
    }
    Iterator<String> headings = phrases.iterator();
    for (List<GuardNote> these : notes.values()) {
      String heading = headings.next();
      section(
          text,
          heading.substring(0, 1).toUpperCase(Locale.ROOT) + heading.substring(1),
          these.stream().map(MarkdownVerdict::item).toList());
    }
    section(text, "Checks that fail", failures);
    section(text, "Checks that could not run", errors);
    section(text, "Notices", notices.stream().map(notice -> "- " + prose(notice) + "\n").toList());
    return text.toString().stripTrailing() + "\n";
  }

  private static void section(StringBuilder text, String heading, List<String> entries) {
    if (entries.isEmpty()) {
      return;
    }
    text.append("### ").append(heading).append("\n\n");
    int limit = text.length() + MAX_SECTION_CHARS;
    int shown = 0;
    while (shown < entries.size()
        && (shown == 0 || text.length() + entries.get(shown).length() < limit)) {
      text.append(entries.get(shown++));
    }
    text.append(
        shown < entries.size()
            ? "- And " + (entries.size() - shown) + " more.\n\n"
            : text.charAt(text.length() - 2) == '\n' ? "" : "\n");
  }

  private static String item(GuardNote note) {
    String place =
        note.file().isEmpty()
            ? ""
            : code(note.file() + (note.line() > 0 ? ":" + note.line() : "")) + ": ";
    return "- " + place + prose(note.text()) + (note.fails() ? " **(fails)**" : "") + "\n";
  }

  private static String entry(Result result, String file, String message) {
    String body = Printable.shortened(Printable.block(message), MAX_MESSAGE_CHARS).stripTrailing();
    String fence = "`".repeat(Math.max(3, mostBackticks(body) + 1));
    return code(result.check())
        + (file.isEmpty() ? "" : " on " + code(file))
        + "\n\n"
        + fence
        + "text\n"
        + body
        + "\n"
        + fence
        + "\n\n";
  }
}
