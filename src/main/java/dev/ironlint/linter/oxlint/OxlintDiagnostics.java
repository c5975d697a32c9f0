package dev.ironlint.linter.oxlint;

import dev.ironlint.linter.run.Linter;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Position;

/** Turns the language server's diagnostics into the findings that the command line would give. */
final class OxlintDiagnostics {
  private static final Pattern ADVICE = Pattern.compile("\n(help|note): ");

  private OxlintDiagnostics() {}

  /** Empty if one of them is no finding but a failure, such as a plugin's. */
  static Optional<List<Finding>> read(Path file, String text, List<Diagnostic> diagnostics) {
    List<String> lines = diagnostics.isEmpty() ? List.of() : text.lines().toList();
    List<Finding> findings = new ArrayList<>();
    for (Diagnostic diagnostic : diagnostics) {
      // These point back at another diagnostic from its second place.
      if (diagnostic.getSeverity() == DiagnosticSeverity.Hint) {
        continue;
      }
      String message = ADVICE.split(diagnostic.getMessage(), 2)[0];
      String code = diagnostic.getCode() == null ? "" : diagnostic.getCode().get().toString();
      String rule = OxlintReport.rule(code, message);
      List<DiagnosticRelatedInformation> labels =
          Objects.requireNonNullElse(diagnostic.getRelatedInformation(), List.of());
      if (labels.isEmpty() && rule.equals(Linter.SYNTAX)) {
        return Optional.empty();
      }
      // The command line gives the first label's place, and counts columns in bytes.
      Position start =
          (labels.isEmpty() ? diagnostic.getRange() : labels.getFirst().getLocation().getRange())
              .getStart();
      String line = start.getLine() < lines.size() ? lines.get(start.getLine()) : "";
      int column =
          Bytes.of(line.substring(0, Math.min(start.getCharacter(), line.length()))).size();
      boolean fails = diagnostic.getSeverity() == DiagnosticSeverity.Error;
      findings.add(new Finding(file, start.getLine() + 1, column + 1, rule, message, fails));
    }
    return Optional.of(findings);
  }
}
