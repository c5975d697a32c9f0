package dev.ironlint.linter.oxlint;

import dev.ironlint.json.Json;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.Output;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads oxlint's output, and names its rules for both the command line and the server. */
final class OxlintReport {
  static final String UNUSED_DIRECTIVE = "unused-disable-directive";

  /** A finding in the `agent` or the `unix` format. */
  private static final Pattern LINE =
      Pattern.compile(
          "(?m)^(?<file>.+?):(?<line>\\d{1,9}):(?<column>\\d{1,9}): "
              + "(?:(?<severity>error|warning)(?: (?<code>\\S+))?: )?(?<message>.+)");

  private static final String ALL_IGNORED = "No files found to lint";

  private OxlintReport() {}

  static LintResult read(Output output, List<Path> files) {
    return output.holdsJson("{") ? fromJson(output, files) : fromLines(output, files);
  }

  /** A wrapper around oxlint may choose the format itself. */
  private static LintResult fromLines(Output output, List<Path> files) {
    String text = output.stdout() + "\n" + output.stderr();
    Set<Path> given = new HashSet<>(files);
    List<Finding> findings = new ArrayList<>();
    for (Matcher match = LINE.matcher(text); match.find(); ) {
      String code = match.group("code");
      Finding finding =
          new Finding(
              output.file(match.group("file")),
              Output.number(match, "line"),
              Output.number(match, "column"),
              code == null ? "" : rule(code, ""),
              match.group("message"),
              output.status() != 0 && !"warning".equals(match.group("severity")));
      if (given.contains(finding.file())) {
        findings.add(finding);
      }
    }
    return findings.isEmpty() && text.strip().startsWith(ALL_IGNORED)
        ? LintResult.CLEAN
        : output.explainedBy(findings);
  }

  private static LintResult fromJson(Output output, List<Path> files) {
    Json report = output.json("{");
    List<Json> diagnostics = report.get("diagnostics").items();
    Set<Path> given = new HashSet<>(files);
    List<Finding> findings = new ArrayList<>();
    List<LintResult> parts = new ArrayList<>();
    for (Json diagnostic : diagnostics) {
      Finding finding = finding(output, diagnostic);
      boolean placed = diagnostic.has("code") || !diagnostic.get("labels").items().isEmpty();
      if (placed && given.contains(finding.file())) {
        findings.add(finding);
      } else if (finding.fails() && !isAboutSuppressions(finding)) {
        parts.add(trouble(output, finding, diagnostic.string("help"), files));
      }
    }
    boolean allIgnored = report.get("number_of_files").whole(-1) == 0;
    if (output.status() > 1 || (output.status() == 1 && diagnostics.isEmpty() && !allIgnored)) {
      throw output.failure();
    }
    boolean warningsFail =
        output.status() == 1 && diagnostics.stream().noneMatch(OxlintReport::isError);
    parts.add(
        LintResult.of(warningsFail ? findings.stream().map(Finding::failing).toList() : findings));
    return LintResult.merged(parts);
  }

  /** Turns `eslint(no-debugger)` into `eslint/no-debugger`, as a config spells it. */
  static String rule(String code, String message) {
    if (code.isEmpty() || code.startsWith("TS(")) {
      return message.startsWith("Unused ") ? UNUSED_DIRECTIVE : Linter.SYNTAX;
    }
    return code.replace('(', '/').replace(")", "");
  }

  static boolean mayNeedTypes(Finding finding) {
    return finding.rule().startsWith("typescript") || finding.rule().equals(UNUSED_DIRECTIVE);
  }

  private static Finding finding(Output output, Json diagnostic) {
    List<Json> labels = diagnostic.get("labels").items();
    Json span = labels.isEmpty() ? Json.object() : labels.getFirst().get("span");
    return new Finding(
        output.file(diagnostic.string("filename")),
        Math.max(1, Output.number(span, "line")),
        Math.max(1, Output.number(span, "column")),
        rule(diagnostic.string("code"), diagnostic.string("message")),
        diagnostic.string("message"),
        isError(diagnostic));
  }

  private static boolean isError(Json diagnostic) {
    return diagnostic.string("severity").equals("error");
  }

  /**
   * Either more findings follow, or one was fixed and the file wants pruning, which is no fault.
   */
  private static boolean isAboutSuppressions(Finding notice) {
    return notice.message().startsWith("There are ") && notice.message().contains("suppressions");
  }

  /** An error that is no finding: about one file that cannot be read, or about the whole run. */
  private static LintResult trouble(Output output, Finding error, String help, List<Path> files) {
    LinterFailure failure = output.run().failure((error.message() + "\n" + help).strip());
    List<Path> named = files.stream().filter(it -> error.message().contains(it + " ")).toList();
    if (named.isEmpty()) {
      throw failure;
    }
    return LintResult.failed(named, failure);
  }
}
