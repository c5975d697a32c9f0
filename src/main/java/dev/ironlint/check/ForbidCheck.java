package dev.ironlint.check;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.ironlint.change.Subject;
import dev.ironlint.policy.Check;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.NewFindings;
import dev.ironlint.verdict.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A `forbid` check. Its findings never hold the match, which may be a secret. */
final class ForbidCheck {
  private final Check check;
  private final Pattern pattern;
  private final RequiredText required;
  private final Workplace workplace;

  ForbidCheck(Check check, Pattern pattern, Workplace workplace) {
    this.check = check;
    this.pattern = pattern;
    this.required = RequiredText.of(pattern.pattern());
    this.workplace = workplace;
  }

  Check check() {
    return check;
  }

  Outcome judge(Subject subject, Bytes content) {
    if (workplace.conditions().disables(check, subject, content)) {
      return Outcome.Skipped.DISABLED;
    }
    List<Finding> matches = matches(subject.path(), content);
    if (matches.isEmpty()) {
      return Outcome.Passed.CLEAN;
    }
    List<Finding> added =
        subject
            .baseline()
            .get()
            .map(old -> NewFindings.between(old, matches(subject.path(), old), content, matches))
            .orElse(matches);
    String message =
        Objects.requireNonNullElse(
                check.message(), "this matches a pattern that the project forbids")
            .strip();
    return Results.of(
        check,
        added.stream()
            .map(
                match -> new Finding(match.file(), match.line(), match.column(), "", message, true))
            .toList(),
        workplace);
  }

  /** The match stands as the rule, so that one secret swapped for another is new. */
  private List<Finding> matches(Path file, Bytes content) {
    if (!required.mayBeIn(content, line -> pattern.matcher(line).find())) {
      return List.of();
    }
    String text = content.textWithoutBom().replace("\r\n", "\n");
    List<Finding> found = new ArrayList<>();
    int line = 1;
    int lineStart = 0;
    int lineEnd = text.indexOf('\n');
    for (Matcher matcher = pattern.matcher(text); matcher.find(); ) {
      // There is no line after the last line end, though a pattern such as ^$ would match there.
      if (matcher.start() == text.length() && (text.isEmpty() || text.endsWith("\n"))) {
        break;
      }
      while (lineEnd >= 0 && lineEnd < matcher.start()) {
        line++;
        lineStart = lineEnd + 1;
        lineEnd = text.indexOf('\n', lineStart);
      }
      found.add(
          new Finding(file, line, matcher.start() - lineStart + 1, matcher.group(), "", true));
    }
    return found;
  }
}
