package dev.ironlint.guard.tests.read;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A claim at its place, which for a helper's assertion is in the helper.
 *
 * @param written its code as it stands
 * @param step how many calls the test has made before it for their effect
 * @param conditions what must hold for it to run, if nothing is checked otherwise; outermost first
 */
public record Assertion(
    Claim claim,
    String subject,
    String expected,
    String written,
    SourceTree file,
    int line,
    int step,
    List<String> conditions) {
  /** The condition of an assertion in a handler that nothing makes sure is reached. */
  public static final String IN_HANDLER = "an error is thrown";

  Assertion(Claim claim, String written, CodeNode at, int step, @Nullable String condition) {
    this(
        claim,
        claim.subject().text(),
        claim.expected().text(),
        written,
        at.tree(),
        at.line(),
        step,
        condition == null ? List.of() : List.of(condition));
  }

  public boolean isLive() {
    return claim.hollow() == null;
  }

  /** Equal for assertions that say the same, however they are written. */
  public String meaning() {
    return claim.rank() + " " + subject + " " + expected + " " + claim.slack();
  }

  /** Whether it says exactly how many there are of something. */
  public boolean isCount() {
    TestLanguage language = file.language();
    return claim.operand().size() == 1
        && Code.isNumber(claim.operand().at(0))
        && (claim.matcher().isEmpty()
            ? language.is(Fact.MEASURE, subject)
            : language.is(Fact.COUNT, claim.matcher()));
  }

  /** Its code, without the number that tells the claims of one statement apart. */
  public String source() {
    return written.substring(0, written.length() - 1);
  }

  public Code code() {
    return claim.subject().plus(claim.expected());
  }

  /** Two variables that start from the same constant read alike, though their names differ. */
  public boolean isOfAnotherVariable(Assertion other) {
    if (!claim.subject().at(0).equals(Code.VARIABLE)
        || !other.claim.subject().at(0).equals(Code.VARIABLE)) {
      return false;
    }
    List<String> names = List.of(other.source().split("\\W+"));
    return Stream.of(source().split("\\W+"))
        .filter(word -> Code.isWord(word) && !file.language().is(Fact.COMMON, word))
        .noneMatch(names::contains);
  }

  /** Whether it is written alike, and no statement stands between the two. */
  public boolean repeats(Assertion other) {
    return file == other.file
        && written.equals(other.written)
        && file.indent(line) == file.indent(other.line)
        && IntStream.range(other.line + 1, line)
            .allMatch(
                at ->
                    file.indent(at) > file.indent(other.line)
                        || file.shown(at).matches("[\\])};]*|(?://|#).*"));
  }

  Assertion hollowed(String why) {
    return new Assertion(
        claim.hollowed(why), subject, expected, written, file, line, step, conditions);
  }

  Assertion onlyIf(String test) {
    return new Assertion(
        claim,
        subject,
        expected,
        written,
        file,
        line,
        step,
        Stream.concat(Stream.of(test), conditions.stream()).toList());
  }
}
