package dev.ironlint.setup.settings;

import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** IronLint's own lines in a script or a list that belongs to someone else. */
public final class MarkedLines {
  public static final String BEGIN = "# ironlint: begin";
  private static final String END = "# ironlint: end";
  private static final String BODY = "[ \t]*" + BEGIN + "\r?\n(?s:(?!" + BEGIN + ").)*?" + END;

  /** At the end of a file with no final newline, the break before the lines is ours too. */
  private static final Pattern BLOCK = Pattern.compile("\n" + BODY + "\\z|" + BODY + "(\r?\n|\\z)");

  private MarkedLines() {}

  /** A file with one character for each byte, so that writing it back loses nothing. */
  public static String read(Path file) {
    return Disk.read(file).orElse(Bytes.EMPTY).latin1();
  }

  public static void write(Path file, String text) {
    Disk.replace(file, Bytes.ofLatin1(text));
  }

  public static boolean areIn(String text) {
    return BLOCK.matcher(text).find();
  }

  /** Inserts the lines at the start of a line, or at the end of the text. */
  public static String insert(String text, int at, String indent, String lines) {
    String block = (BEGIN + "\n" + lines + "\n" + END).replaceAll("(?m)^", indent);
    boolean midLine = at > 0 && text.charAt(at - 1) != '\n';
    return text.substring(0, at) + (midLine ? "\n" + block : block + "\n") + text.substring(at);
  }

  public static boolean isMark(String line) {
    return line.strip().equals(BEGIN) || line.strip().equals(END);
  }

  /**
   * Takes out the marks, and the lines between them that are IronLint's, which it sees stripped.
   */
  public static String remove(String text, Predicate<String> isOurs) {
    return BLOCK
        .matcher(text)
        .replaceAll(
            block -> {
              String kept =
                  Stream.of(block.group().split("(?<=\n)"))
                      .filter(line -> !isMark(line) && !isOurs.test(line.strip()))
                      .collect(Collectors.joining());
              return kept.isBlank() ? "" : Matcher.quoteReplacement(kept);
            });
  }
}
