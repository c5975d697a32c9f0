package dev.ironlint.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads which files a unified diff leaves behind. */
public final class DiffPaths {
  private static final Pattern HUNK =
      Pattern.compile("@@ -\\d+(?:,(\\d{1,9}))? \\+\\d+(?:,(\\d{1,9}))? @@.*", Pattern.DOTALL);
  private static final Pattern PREFIX = Pattern.compile("[abciow12]/");
  private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3}|.)");

  private final Set<String> paths = new LinkedHashSet<>();
  private String oldName = "";
  private boolean unprefixed;
  private boolean sawHeader;
  private int oldLinesLeft;
  private int newLinesLeft;

  private DiffPaths() {}

  /** Relative paths, without git's prefixes. A diff that is empty has none. */
  public static List<String> in(Bytes diff, String source) {
    DiffPaths reader = new DiffPaths();
    String[] lines = diff.textWithoutBom().split("\r?\n");
    for (int i = 0; i < lines.length; i++) {
      boolean header =
          lines[i].startsWith("--- ")
              && i + 2 < lines.length
              && lines[i + 1].startsWith("+++ ")
              && lines[i + 2].startsWith("@@ ");
      if (header || !reader.isInHunk(lines[i])) {
        reader.header(lines[i], source + ":" + (i + 1));
      }
    }
    if (!reader.sawHeader && !diff.textWithoutBom().isBlank()) {
      throw new Problem(source + " is not a unified diff. Make one with `git diff --no-color`.");
    }
    return List.copyOf(reader.paths);
  }

  /** A hunk's own lines may look like headers, so they are counted off. */
  private boolean isInHunk(String line) {
    char mark = line.isEmpty() ? ' ' : line.charAt(0);
    boolean isOld = mark == ' ' || mark == '-';
    boolean isNew = mark == ' ' || mark == '+';
    if (mark != '\\'
        && (!(isOld || isNew) || (isOld && oldLinesLeft == 0) || (isNew && newLinesLeft == 0))) {
      return false;
    }
    oldLinesLeft -= isOld ? 1 : 0;
    newLinesLeft -= isNew ? 1 : 0;
    return true;
  }

  private void header(String line, String where) {
    Matcher hunk = HUNK.matcher(line);
    oldLinesLeft =
        hunk.matches() ? Integer.parseInt(Objects.requireNonNullElse(hunk.group(1), "1")) : 0;
    newLinesLeft =
        hunk.matches() ? Integer.parseInt(Objects.requireNonNullElse(hunk.group(2), "1")) : 0;
    if (line.startsWith("diff --git ")) {
      String names = line.substring("diff --git ".length());
      unprefixed =
          names
              .substring(0, names.length() / 2)
              .equals(names.substring(Math.min(names.length(), names.length() / 2 + 1)));
      sawHeader = true;
    } else if (line.startsWith("--- ")) {
      oldName = name(line.substring(4));
    } else if (line.startsWith("rename to ") || line.startsWith("copy to ")) {
      add(name(line.substring(line.indexOf(" to ") + 4)), where);
    } else if (line.startsWith("+++ ")) {
      String name = name(line.substring(4));
      sawHeader = true;
      if (!name.equals("/dev/null")) {
        add(
            !unprefixed && !name.equals(oldName) && PREFIX.matcher(name).lookingAt()
                ? name.substring(2)
                : name,
            where);
      }
    }
  }

  private void add(String path, String where) {
    if (path.isEmpty() || path.startsWith("/") || List.of(path.split("/")).contains("..")) {
      throw new Problem(
          where
              + ": the path "
              + Printable.line(path)
              + " leads out of the project. Make the diff with `git diff`.");
    }
    sawHeader = true;
    paths.add(path);
  }

  /** Drops a time stamp, and undoes git's quoting, whose octal escapes are UTF-8 bytes. */
  private static String name(String field) {
    String name = field.contains("\t") ? field.substring(0, field.indexOf('\t')) : field;
    if (name.length() < 2 || !name.startsWith("\"") || !name.endsWith("\"")) {
      return name;
    }
    String bytes = Bytes.of(name.substring(1, name.length() - 1)).latin1();
    return new String(
        ESCAPE
            .matcher(bytes)
            .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape.group(1))))
            .getBytes(ISO_8859_1),
        UTF_8);
  }

  private static String unescape(String escape) {
    int letter = "abfnrtv".indexOf(escape);
    return escape.length() == 3
        ? String.valueOf((char) Integer.parseInt(escape, 8))
        : letter < 0 ? escape : String.valueOf("\007\b\f\n\r\t\013".charAt(letter));
  }
}
