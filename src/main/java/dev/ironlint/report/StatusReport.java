package dev.ironlint.report;

import dev.ironlint.gate.Caches;
import dev.ironlint.gate.OpenDebts;
import dev.ironlint.gate.OpenDebts.OpenDebt;
import dev.ironlint.gate.state.ApprovedExceptions;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.json.Json;
import dev.ironlint.log.LogEntry;
import dev.ironlint.log.LogReader;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.report.history.HistoryLines;
import dev.ironlint.text.Printable;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What agents have left for a person in one project. */
public final class StatusReport {
  private static final int SCHEMA_VERSION = 1;
  private static final int MAX_SHOWN = 200;

  public enum Format {
    HUMAN,
    JSON,
    MARKDOWN
  }

  private enum Heading {
    GIVEN_UP("Given up", true),
    OWED("Owed", true),
    OFF_DISK("Owed in a stash, another branch or a removed worktree", true),
    UNCHECKED("Unchecked", false),
    LISTED("Listed for you to judge", false),
    WAITING_FOR_ALLOW("Refused, unless you allow it", false);

    private final String title;
    private final boolean fails;

    Heading(String title, boolean fails) {
      this.title = title;
      this.fails = fails;
    }
  }

  /** Whatever is not known is empty, or 0. */
  private record Row(
      String source,
      String file,
      int line,
      String message,
      String allowId,
      String agent,
      String session) {}

  private final Path root;
  private final Instant since;
  private final Set<String> refusedFiles = new HashSet<>();
  private final Map<Heading, Set<Row>> rows = new EnumMap<>(Heading.class);

  /**
   * @param since the start of what was listed or refused; a debt counts whatever its age
   */
  public StatusReport(Path root, Instant since, Caches caches, Invocation invocation) {
    this.root = root;
    this.since = since;
    for (OpenDebt debt : new OpenDebts(root, caches, invocation).find()) {
      Heading heading =
          switch (debt.standing()) {
            case GIVEN_UP -> Heading.GIVEN_UP;
            case OWED -> Heading.OWED;
            case OFF_DISK -> Heading.OFF_DISK;
            case UNCHECKED -> Heading.UNCHECKED;
          };
      String file = debt.file() == null ? "" : RealPaths.relative(root, debt.file());
      under(heading)
          .add(
              new Row(
                  debt.source(),
                  file,
                  0,
                  debt.excerpt(),
                  debt.allowId(),
                  debt.agent(),
                  debt.session()));
    }
    try (LogReader log = new LogReader(root)) {
      log.readToEnd(this::read);
    }
    Set<String> shown =
        rows.values().stream().flatMap(Set::stream).map(Row::allowId).collect(Collectors.toSet());
    for (ApprovedExceptions.Refused refused :
        new ApprovedExceptions(invocation.environment()).waiting(since)) {
      String file = RealPaths.relative(root, refused.file());
      // A change that a guard merely let wait has an id too. A nested policy has its own log.
      boolean wasRefused =
          refused.root().equals(root)
              ? refusedFiles.contains(file)
              : refused.root().startsWith(root);
      if (wasRefused && !shown.contains(refused.id())) {
        under(Heading.WAITING_FOR_ALLOW)
            .add(new Row("", file, 0, refused.message(), refused.id(), "", ""));
      }
    }
  }

  /** Whether anything is owed or was given up. */
  public boolean fails() {
    return Stream.of(Heading.values())
        .anyMatch(heading -> heading.fails && !under(heading).isEmpty());
  }

  public String text(Format format) {
    return switch (format) {
      case HUMAN -> outline("", "%s", StatusReport::humanRow);
      case MARKDOWN ->
          outline(
              "## IronLint: " + (fails() ? "work is left open" : "nothing is owed") + "\n\n",
              "### %s\n",
              StatusReport::markdownRow);
      case JSON -> PrintableJson.of(json());
    };
  }

  private void read(LogEntry entry) {
    if (entry.time().isBefore(since)) {
      return;
    }
    if (entry
        instanceof
        LogEntry.ChangeListed(var _, var actor, var source, var file, var line, var excerpt)) {
      addListed(actor, source, file, line, excerpt);
    } else if (entry
        instanceof
        LogEntry.SuppressionAccepted(var _, var actor, var file, var line, var excerpt)) {
      addListed(actor, SuppressionGuard.NAME, file, line, excerpt);
    } else if (entry instanceof LogEntry.GuardRefusal refusal && refusal.file() != null) {
      refusedFiles.add(refusal.file());
    }
  }

  private void addListed(
      LogEntry.@Nullable Actor actor, String source, String file, int line, String excerpt) {
    LogEntry.Actor by = Objects.requireNonNullElse(actor, new LogEntry.Actor("", ""));
    under(Heading.LISTED).add(new Row(source, file, line, excerpt, "", by.agent(), by.session()));
  }

  private Set<Row> under(Heading heading) {
    return rows.computeIfAbsent(heading, _ -> new LinkedHashSet<>());
  }

  private String outline(String opening, String headingPattern, Function<Row, String> describe) {
    StringJoiner text = new StringJoiner("\n\n", opening, "\n");
    for (Heading heading : Heading.values()) {
      Set<Row> these = under(heading);
      if (!these.isEmpty()) {
        StringJoiner section =
            new StringJoiner("\n")
                .add(headingPattern.replace("%s", heading.title + " (" + these.size() + ")"));
        these.stream().limit(MAX_SHOWN).map(describe).forEach(section::add);
        if (these.size() > MAX_SHOWN) {
          section.add(
              "\nAnd " + (these.size() - MAX_SHOWN) + " more, which `--format json` lists.");
        }
        text.add(section.toString());
      }
    }
    return (fails() ? text : text.add("Nothing is owed, and nothing was given up.")).toString();
  }

  private static String humanRow(Row row) {
    String heading =
        (row.source().isEmpty() ? "" : "[" + row.source() + "] ")
            + HistoryLines.place(row.file(), row.line());
    return "  "
        + Printable.line(heading.strip() + (row.agent().isEmpty() ? "" : " (" + row.agent() + ")"))
        + "\n"
        + (Printable.block(row.message()).strip()
                + (row.allowId().isEmpty()
                    ? ""
                    : "\nTo accept it: ironlint allow " + row.allowId()))
            .indent(4)
            .stripTrailing();
  }

  private static String markdownRow(Row row) {
    return "- "
        + Stream.of(row.source(), HistoryLines.place(row.file(), row.line()))
            .filter(part -> !part.isEmpty())
            .map(MarkdownText::code)
            .collect(Collectors.joining(" "))
        + ": "
        + MarkdownText.prose(row.message().replaceAll("\\s+", " "))
        + (row.allowId().isEmpty()
            ? ""
            : " (" + MarkdownText.code("ironlint allow " + row.allowId()) + ")");
  }

  private Json json() {
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("schema_version", SCHEMA_VERSION);
    members.put("root", root.toString());
    members.put("since", since);
    for (Heading heading : Heading.values()) {
      members.put(
          heading.name().toLowerCase(Locale.ROOT),
          under(heading).stream().map(StatusReport::json).toList());
    }
    return Json.of(members);
  }

  private static Json json(Row row) {
    return Json.object(
        "source", orNull(row.source()),
        "file", orNull(row.file()),
        "line", row.line() > 0 ? row.line() : null,
        "message", row.message(),
        "allow_id", orNull(row.allowId()),
        "agent", orNull(row.agent()),
        "session", orNull(row.session()));
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
