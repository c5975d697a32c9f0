package dev.ironlint.linter.output;

import dev.ironlint.verdict.Finding;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A finding's parts as a program printed them. A part that it left out is "". */
record PrintedFinding(
    String file, String line, String column, String rule, String message, String severity) {
  private static final Pattern MILD =
      Pattern.compile("(?i)warn(ing)?|note|notice|info(rmation)?|hint|help|ignore|none");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  Finding finding(Function<String, Path> files) {
    return finding(files, 0);
  }

  /** The offset is 1 for a program that counts lines and columns from 0. */
  Finding finding(Function<String, Path> files, int offset) {
    Path path;
    try {
      path = files.apply(file);
    } catch (InvalidPathException notAName) {
      path = files.apply("");
    }
    return new Finding(
        path,
        number(line, offset),
        number(column, offset),
        rule,
        message.strip(),
        !MILD.matcher(severity).matches());
  }

  private static int number(String digits, int offset) {
    return NUMBER.matcher(digits).matches() ? Integer.parseInt(digits) + offset : 0;
  }
}
