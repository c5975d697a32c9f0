package dev.ironlint.guard.suppression;

import dev.ironlint.guard.suppression.Suppression.Reach;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text with its comments, and what stands around each. Comments go by their index. */
final class CommentedText {
  /** How far to look along a line, so that a minified file takes linear time. */
  private static final int SIGHT = 200;

  private static final Pattern MODULE =
      Pattern.compile("\\s*+(?:pub\\b[^;{]*?)?mod\\s++\\w++\\s*+([;{])");

  /** Between JSX elements, each comment has braces of its own. */
  private static final Pattern NO_CODE = Pattern.compile("\\s*+|}\\s*+\\{");

  /** A Java annotation on a line of its own. */
  private static final Pattern ANNOTATION = Pattern.compile("\\n[ \\t]*+@[A-Z]\\w*+\\r?(?=\\n)");

  final List<Comment> comments;
  private final String text;

  /** For each comment: where the next code starts. */
  private final int[] nextCode;

  private int line = 1;
  private int counted;

  CommentedText(Language language, Bytes content) {
    text = content.sourceText();
    comments = language.comments(text);
    nextCode = new int[comments.size()];
    for (int i = comments.size() - 1; i >= 0; i--) {
      int at = comments.get(i).end();
      while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
        at++;
      }
      boolean commentNext = i + 1 < comments.size() && comments.get(i + 1).start() == at;
      nextCode[i] = commentNext ? nextCode[i + 1] : at;
    }
  }

  /** Ask in ascending order. */
  int line(int index) {
    for (int start = comments.get(index).start(); counted < start; counted++) {
      line += text.charAt(counted) == '\n' ? 1 : 0;
    }
    return line;
  }

  /** As written, on one line, and cut if long. */
  String shown(int index) {
    Comment comment = comments.get(index);
    int end = Math.min(comment.end(), comment.start() + SIGHT);
    String shown = text.substring(comment.start(), end).strip().replaceAll("\\s+", " ");
    return end < comment.end() ? shown + "..." : shown;
  }

  /** The last line of a comment that has a word, as written and without its indentation. */
  String lastLine(int index) {
    return text.substring(comments.get(index).start(), comments.get(index).end())
        .lines()
        .filter(each -> each.codePoints().anyMatch(Character::isLetterOrDigit))
        .reduce("", (_, later) -> later.strip());
  }

  boolean startsLine(int index) {
    int at = comments.get(index).start();
    at -= text.startsWith("{/*", at - 1) ? 1 : 0;
    while (at > 0 && (text.charAt(at - 1) == ' ' || text.charAt(at - 1) == '\t')) {
      at--;
    }
    return at == 0 || text.charAt(at - 1) == '\n';
  }

  boolean followsAllCode(int index) {
    return nextCode[index] == text.length();
  }

  /** How much a Rust attribute before the next item covers. `mod name;` stands for a file. */
  Reach reachOfNextItem(int index) {
    int from = nextCode[index];
    Matcher module = MODULE.matcher(text).region(from, Math.min(text.length(), from + SIGHT));
    if (!module.lookingAt()) {
      return Reach.PLACE;
    }
    return module.group(1).equals(";") ? Reach.FILE : Reach.SHORT_RANGE;
  }

  /** Whether a comment and the next have only so many line breaks between them, and no code. */
  boolean adjoinsNext(int index, int lineBreaks) {
    if (index < 0 || index + 1 >= comments.size()) {
      return false;
    }
    String gap = text.substring(comments.get(index).end(), comments.get(index + 1).start());
    return NO_CODE.matcher(gap).matches()
        && gap.chars().filter(c -> c == '\n').count() == lineBreaks;
  }

  /** Whether the comment before this one ends on the line above, annotations aside. */
  boolean isBelowComment(int index) {
    if (index == 0 || comments.get(index).start() - comments.get(index - 1).end() > 2 * SIGHT) {
      return false;
    }
    String gap = text.substring(comments.get(index - 1).end(), comments.get(index).start());
    return ANNOTATION.matcher(gap).replaceAll("").chars().filter(c -> c == '\n').count() == 1;
  }

  /** A hash of the line of code that the comment is on, or else of the next one. */
  int surroundings(int index) {
    int step = startsLine(index) ? 1 : -1;
    int at = step > 0 ? nextCode[index] : comments.get(index).start() - 1;
    int hash = 0;
    for (int n = 0; n < SIGHT && at >= 0 && at < text.length() && text.charAt(at) != '\n'; n++) {
      char c = text.charAt(at);
      hash = Character.isWhitespace(c) ? hash : 31 * hash + c;
      at += step;
    }
    return hash;
  }
}
