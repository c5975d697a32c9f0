package dev.ironlint.gate.message;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.os.Environment;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Once;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cuts a message down to what may be stored: no secret, and no line of the checked content. */
public final class Excerpts {
  private static final int EXCERPT_CHARS = 400;
  private static final int SEARCHED_CHARS = 8192;
  private static final int MIN_SECRET_CHARS = 4;

  /** A shorter tail of a message is most often a name that the message and the file share. */
  private static final int MIN_TAIL_CHARS = 16;

  /** A check on a set is searched for the content of so many files. */
  private static final int MAX_FILES = 200;

  private static final String MASK = "[masked]";
  private static final Pattern TOKEN = Pattern.compile("[^\\s'\"`]*\\d[^\\s'\"`]*");

  private final PolicyVerdict verdict;
  private final Environment environment;
  private final Supplier<Map<Path, ChangedFile>> files;

  public Excerpts(PolicyVerdict verdict, Environment environment) {
    this.verdict = verdict;
    this.environment = environment;
    files =
        Once.of(
            () ->
                verdict.files().stream()
                    .collect(Collectors.toMap(ChangedFile::path, each -> each, (one, _) -> one)));
  }

  /** A guard quotes only the setting or the directive that it objects to. */
  public String of(Result result) {
    String text = Printable.shortened(result.outcome().text(), SEARCHED_CHARS);
    // Any check may print a line that holds what another forbids, or a variable that it was passed.
    for (Check check : verdict.policy().checks()) {
      if (check.method() instanceof Method.Forbid forbid) {
        text = forbid.pattern().matcher(text).replaceAll(MASK);
      }
      for (String variable : check.passedVariables()) {
        String value = environment.get(variable).orElse("");
        text = value.length() < MIN_SECRET_CHARS ? text : text.replace(value, MASK);
      }
    }
    // A secret that the cut divides must still be found.
    text = Printable.shortened(text, 2 * EXCERPT_CHARS);
    if (result.source() instanceof Source.Check && !isForbid(result)) {
      for (ChangedFile file :
          result.file() == null
              ? verdict.files().subList(0, Math.min(MAX_FILES, verdict.files().size()))
              : Stream.ofNullable(files.get().get(result.file())).toList()) {
        String content = textOf(file);
        text = text.lines().map(line -> masked(line, content)).collect(Collectors.joining("\n"));
      }
    }
    return Printable.shortened(text, EXCERPT_CHARS);
  }

  private boolean isForbid(Result result) {
    return verdict.policy().checks().stream()
        .anyMatch(
            check -> check.id().equals(result.check()) && check.method() instanceof Method.Forbid);
  }

  /** Tools print a line of the file, or a match in it, after a prefix such as "3:" or "+". */
  private static String masked(String printed, String content) {
    String line =
        printed.endsWith("…")
            ? printed.substring(0, printed.length() - 1)
            : printed.stripTrailing();
    for (int at = 0; at <= line.length() - MIN_SECRET_CHARS; at++) {
      char before = at == 0 ? ':' : line.charAt(at - 1);
      if (Character.isLetterOrDigit(before) || Character.isWhitespace(line.charAt(at))) {
        continue;
      }
      String tail = line.substring(at);
      boolean quoted = before != ' ' || tail.length() >= MIN_TAIL_CHARS;
      if (content.contains(tail)
          && (quoted || content.lines().anyMatch(each -> each.strip().equals(tail)))) {
        return line.substring(0, at) + MASK;
      }
    }
    return TOKEN
        .matcher(printed)
        .replaceAll(
            word ->
                word.group().length() >= 2 * MIN_SECRET_CHARS && content.contains(word.group())
                    ? MASK
                    : Matcher.quoteReplacement(word.group()));
  }

  private static String textOf(ChangedFile file) {
    try {
      return file.current().bytes().text();
    } catch (Problem unreadable) {
      // The check could not read it either.
      return "";
    }
  }
}
