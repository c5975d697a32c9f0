package dev.ironlint.report;

import dev.ironlint.text.Printable;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One remark at one place, for a CI service or an editor.
 *
 * @param file absolute, or null if the remark is about a whole set
 * @param line from 1, or 0 if unknown; likewise the column
 * @param rule empty unless the check's tool names one
 */
record Annotation(
    Kind kind,
    String check,
    @Nullable Path file,
    int line,
    int column,
    String rule,
    String message) {

  enum Kind {
    BLOCK,
    COULD_NOT_RUN,
    WARNING,
    DEFERRED
  }

  static List<Annotation> allOf(Verdict verdict, Path root) {
    List<Annotation> all = new ArrayList<>();
    for (Result result : verdict.results()) {
      switch (result.outcome()) {
        case Outcome.Blocked _ when result.isGuards() -> all.addAll(ofGuard(Kind.BLOCK, result));
        case Outcome.Listed _ when result.isGuards() -> all.addAll(ofGuard(Kind.WARNING, result));
        case Outcome.Blocked blocked -> all.addAll(ofBlock(result, blocked, root));
        case Outcome.Broken broken ->
            all.add(
                onWhole(
                    Kind.COULD_NOT_RUN,
                    result,
                    result.check()
                        + " could not run ("
                        + broken.reason()
                        + ")\n"
                        + broken.detail()));
        case Outcome.Deferred(String message, List<Finding> _) ->
            all.add(onWhole(Kind.DEFERRED, result, message));
        case Outcome.Passed(List<Finding> warnings) ->
            warnings.forEach(warning -> all.add(at(Kind.WARNING, result, warning)));
        case Outcome.Listed(int line, String message) ->
            all.add(
                new Annotation(Kind.WARNING, result.check(), result.file(), line, 0, "", message));
        case Outcome.Skipped _ -> {}
      }
    }
    return all;
  }

  /** The check's id, and after a slash the rule, if there is one. */
  String id() {
    return rule.isEmpty() ? check : check + "/" + rule;
  }

  /** The message, safe to show and never empty. */
  String text() {
    return Printable.block(message.isBlank() ? id() : message.strip());
  }

  /** A guard's points each get their own line, if all have one. */
  private static List<Annotation> ofGuard(Kind kind, Result result) {
    List<GuardNote> notes = GuardNote.of(result, "");
    return notes.size() == 1 || notes.getFirst().line() == 0
        ? List.of(
            new Annotation(
                kind,
                result.check(),
                result.file(),
                notes.getFirst().line(),
                0,
                "",
                result.outcome().text()))
        : notes.stream()
            .map(
                note ->
                    new Annotation(
                        kind, result.check(), result.file(), note.line(), 0, "", note.text()))
            .toList();
  }

  private static List<Annotation> ofBlock(Result result, Outcome.Blocked blocked, Path root) {
    List<Finding> findings =
        blocked.findings().isEmpty()
            ? new MessagePlaces(root, result.file()).in(blocked.message())
            : blocked.findings();
    List<Annotation> all = new ArrayList<>();
    for (Finding finding : findings) {
      all.add(at(finding.fails() ? Kind.BLOCK : Kind.WARNING, result, finding));
    }
    if (findings.stream().noneMatch(Finding::fails)) {
      all.add(onWhole(Kind.BLOCK, result, blocked.message()));
    }
    return all;
  }

  private static Annotation at(Kind kind, Result result, Finding finding) {
    return new Annotation(
        kind,
        result.check(),
        Files.isDirectory(finding.file()) ? null : finding.file(),
        finding.line(),
        finding.line() > 0 ? finding.column() : 0,
        finding.rule(),
        finding.message());
  }

  private static Annotation onWhole(Kind kind, Result result, String message) {
    return new Annotation(kind, result.check(), result.file(), 0, 0, "", message);
  }
}
