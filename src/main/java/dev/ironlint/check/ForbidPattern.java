package dev.ironlint.check;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.text.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** Finds the matches of a `forbid` pattern. Any number of threads may share one. */
public final class ForbidPattern {
  /**
   * One match. Its text may be a secret, and has LF for every line end.
   *
   * @param firstLine from 1, like the column and the last line
   */
  public record Match(String text, int firstLine, int column, int lastLine) {}

  /** The search took longer than its limit. */
  public static final class TimedOut extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Pattern pattern;
  private final PatternShape shape;
  private final Words required;
  private final Supplier<Boolean> withinLines;

  public ForbidPattern(Pattern pattern) {
    this.pattern = pattern;
    shape = new PatternShape(pattern.pattern());
    required = new Words(shape.requiredTexts(), shape.ignoresCase());
    withinLines = Once.of(shape::staysWithinLines);
  }

  /**
   * The matches, in order. LF, CRLF and CR all end a line.
   *
   * @throws TimedOut if the search is not done within the limit
   */
  public List<Match> matches(Bytes content, Duration limit) {
    if (!mayBeIn(content)) {
      return List.of();
    }
    Search search = new Search(limit);
    String text = content.sourceText().replace("\r\n", "\n");
    if (!withinLines.get()) {
      search.scan(text, 1, text.isEmpty() || text.endsWith("\n"));
      return search.found;
    }
    int number = 0;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
      String line = lines.next();
      number++;
      if (line.length() >= shape.shortestMatch() && mayBeIn(Bytes.of(line))) {
        search.scan(line, number, false);
      }
    }
    return search.found;
  }

  private boolean mayBeIn(Bytes content) {
    return shape.requiredTexts().isEmpty() || required.occurIn(content);
  }

  /** The library cannot be interrupted, so the text that it reads watches the clock. */
  private final class Search implements CharSequence {
    private static final int READS_PER_LOOK = 256;

    private final List<Match> found = new ArrayList<>();
    private final long deadline;
    private String text = "";
    private int reads;

    Search(Duration limit) {
      deadline = System.nanoTime() + limit.toNanos();
    }

    /** No line follows the last line end, though a pattern such as ^$ would match there. */
    void scan(String piece, int firstLine, boolean endsAfterLastLine) {
      text = piece;
      int line = firstLine;
      int lineStart = 0;
      int lineEnd = text.indexOf('\n');
      for (Matcher matcher = pattern.matcher(this); matcher.find(); ) {
        if (endsAfterLastLine && matcher.start() == text.length()) {
          break;
        }
        while (lineEnd >= 0 && lineEnd < matcher.start()) {
          line++;
          lineStart = lineEnd + 1;
          lineEnd = text.indexOf('\n', lineStart);
        }
        String match = text.substring(matcher.start(), matcher.end());
        int lines = (int) Math.max(1, match.lines().count());
        found.add(new Match(match, line, matcher.start() - lineStart + 1, line + lines - 1));
      }
    }

    @Override
    public char charAt(int index) {
      if (++reads % READS_PER_LOOK == 0 && System.nanoTime() - deadline > 0) {
        throw new TimedOut();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
