package dev.ironlint.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.text.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a file that Claude Code edited as LF text its line ends back. */
final class ClaudeLineEnds {
  /** Claude Code takes a file's style from this many characters at its start. */
  private static final int WINDOW = 4096;

  private ClaudeLineEnds() {}

  /** For a file with at least one CRLF. The texts have one character for each byte. */
  static String restore(Bytes file, String original, String edited) {
    String head = new String(file.array(), 0, Math.min(file.size(), 4 * WINDOW), UTF_8);
    boolean crlf = Texts.isMostlyCrlf(head.substring(0, Math.min(head.length(), WINDOW)));
    if (Texts.hasOnlyCrlf(original)) {
      return crlf ? Texts.withCrlf(edited) : edited;
    }
    return mixed(Texts.lines(original), Texts.lines(Texts.withLf(edited)), crlf);
  }

  /** Lines that stay keep their ends. The agent's rule for the others is known only roughly. */
  private static String mixed(List<String> before, List<String> after, boolean crlf) {
    int head = 0;
    int oldEnd = before.size() - 1;
    int newEnd = after.size() - 1;
    while (head < oldEnd && head < newEnd && bare(before.get(head)).equals(after.get(head))) {
      head++;
    }
    while (head < oldEnd
        && head < newEnd
        && bare(before.get(oldEnd - 1)).equals(after.get(newEnd - 1))) {
      oldEnd--;
      newEnd--;
    }
    Map<String, Deque<String>> unclaimed = new HashMap<>();
    for (String line : before.subList(head, oldEnd)) {
      unclaimed.computeIfAbsent(bare(line), _ -> new ArrayDeque<>(1)).add(line);
    }
    List<String> result = new ArrayList<>(before.subList(0, head));
    for (int i = head; i < newEnd; i++) {
      Deque<String> same = unclaimed.get(after.get(i));
      String neighbour = before.get(Math.max(0, Math.min(i, oldEnd - 1)));
      if (same != null && !same.isEmpty()) {
        result.add(same.remove());
      } else {
        result.add(crlf && neighbour.endsWith("\r") ? after.get(i) + "\r" : after.get(i));
      }
    }
    result.addAll(before.subList(oldEnd, before.size() - 1));
    result.add(after.getLast());
    return String.join("\n", result);
  }

  private static String bare(String line) {
    return line.endsWith("\r") ? line.substring(0, line.length() - 1) : line;
  }
}
