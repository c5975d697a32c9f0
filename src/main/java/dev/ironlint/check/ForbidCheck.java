package dev.ironlint.check;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.ironlint.change.Subject;
import dev.ironlint.policy.Check;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.NewFindings;
import dev.ironlint.verdict.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;

/** A `forbid` check. Its findings never hold the match, which may be a secret. */
final class ForbidCheck {
  /** A file's content, with the forms that patterns are sought in made once for all of them. */
  static final class Haystack {
    private final Bytes bytes;
    private final String latin1;
    private final Supplier<String> folded;

    Haystack(Bytes bytes) {
      this.bytes = bytes;
      latin1 = bytes.latin1();
      folded = Once.of(() -> latin1.toLowerCase(Locale.ROOT));
    }
  }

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

  Outcome judge(Subject subject, Haystack content) {
    if (workplace.conditions().disables(check, subject, content.bytes)) {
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
            .map(
                old ->
                    NewFindings.between(
                        old, matches(subject.path(), new Haystack(old)), content.bytes, matches))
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
  private List<Finding> matches(Path file, Haystack content) {
    if (!required.mayBeIn(required.ignoresCase() ? content.folded.get() : content.latin1)) {
      return List.of();
    }
    String text = content.bytes.textWithoutBom().replace("\r\n", "\n");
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
