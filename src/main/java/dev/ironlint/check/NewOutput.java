package dev.ironlint.check;

import dev.ironlint.text.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares a failing command's output on two versions of its input. */
final class NewOutput {
  /** Places in a file, as tools print them. Other numbers may be the very thing that is wrong. */
  private static final Pattern POSITION =
      Pattern.compile(
          "^\\s*\\d+(:\\d+)?(?=[:\\s-])|(?<=\\S):\\d+(?:[:-]\\d+)*+|[(\\[]\\d+[,:] ?\\d+[)\\]]"
              + "|(?i:\\b(?:line|lines|ln|col|column|row)\"?:? ?\\d+)|^@@.*@@"
              + "|\\b\\d+(?:\\.\\d+)? ?(?:m?s|seconds)\\b");

  private static final Pattern COUNT =
      Pattern.compile("(?<![\\w.])(\\d{1,9}) (\\p{L}+?)(?:e?s)?\\b|^(\\d{1,9})$");
  private static final Pattern COUNTS_FAULTS =
      Pattern.compile("(?i)error|warning|problem|issu|finding|violation|match|fail|offen|occurr");

  /** Source lines that a tool quotes around a finding change with any edit nearby. */
  private static final Pattern CODE_FRAME =
      Pattern.compile("[\\s>]*\\d*\\s*[|│].*|[\\s^~`╭╰─·:-]*");

  private NewOutput() {}

  /** The lines that are new, or all of them if that cannot be told; empty if nothing is new. */
  static Optional<String> between(String before, String after) {
    List<String> lines = telling(after);
    if (lines.isEmpty()) {
      return Optional.of(after);
    }
    Map<String, Integer> unmatched = new HashMap<>();
    List<String> oldLines = telling(before);
    oldLines.forEach(line -> unmatched.merge(essence(line), 1, Integer::sum));
    // Of two lines with one essence, the one that stands exactly as it did is the old one.
    Set<String> verbatim = new HashSet<>(oldLines);
    List<String> moved = new ArrayList<>();
    for (String line : lines) {
      if (!verbatim.contains(line) || unmatched.merge(essence(line), -1, Integer::sum) < 0) {
        moved.add(line);
      }
    }
    List<String> added =
        moved.stream()
            .filter(line -> unmatched.merge(essence(line), -1, Integer::sum) < 0)
            .toList();
    if (!added.isEmpty()) {
      return Optional.of(String.join("\n", added));
    }
    return faults(lines) > faults(oldLines) ? Optional.of(after) : Optional.empty();
  }

  private static List<String> telling(String output) {
    List<String> lines = Printable.block(output).lines().filter(line -> !line.isBlank()).toList();
    List<String> outsideFrames =
        lines.stream().filter(line -> !CODE_FRAME.matcher(line).matches()).toList();
    return outsideFrames.isEmpty() ? lines : outsideFrames;
  }

  private static String essence(String line) {
    String uncounted = COUNT.matcher(line.strip()).replaceAll("#");
    return POSITION.matcher(uncounted).replaceAll("").replaceAll("\\s+", " ").strip();
  }

  /** A tool that only counts its findings shows a new one by a higher count. */
  private static long faults(List<String> lines) {
    long sum = 0;
    for (String line : lines) {
      for (Matcher count = COUNT.matcher(line.strip()); count.find(); ) {
        if (count.group(3) != null || COUNTS_FAULTS.matcher(count.group(2)).find()) {
          sum += Long.parseLong(Objects.requireNonNullElse(count.group(3), count.group(1)));
        }
      }
    }
    return sum;
  }
}
