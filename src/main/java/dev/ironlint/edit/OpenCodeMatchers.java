package dev.ironlint.edit;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The ways in which OpenCode proposes what the old text may be in the file's own spelling. */
final class OpenCodeMatchers {
  @FunctionalInterface
  interface Matcher {
    List<String> candidates() throws NoResult;
  }

  private final String text;
  private final String old;
  private final Effort effort;
  private List<String> lines = List.of();

  private OpenCodeMatchers(String text, String old, Effort effort) {
    this.text = text;
    this.old = old;
    this.effort = effort;
  }

  /** In the agent's order. None does any work until it is asked. */
  static List<Matcher> of(String text, String old, Effort effort) {
    var file = new OpenCodeMatchers(text, old, effort);
    int length = Texts.lines(old).size();
    return List.of(
        () -> List.of(old),
        file::byTrimmedLines,
        () -> new AnchoredBlocks(file.lines(), old, effort).mostSimilar(),
        file::byWordsWithinALine,
        () -> length > 1 ? file.runs(length, OpenCodeMatchers::collapsed) : List.of(),
        () -> file.runs(length, OpenCodeMatchers::outdented),
        () -> List.of(unescaped(old)),
        () -> file.runs(Texts.lines(unescaped(old)).size(), OpenCodeMatchers::unescaped),
        () -> List.of(Texts.trim(old)),
        () -> Texts.trim(old).equals(old) ? List.of() : file.runs(length, Texts::trim),
        () -> new AnchoredBlocks(file.lines(), old, effort).halfEqual());
  }

  /** The old text's lines, less an empty last one. */
  static List<String> wholeLines(String old) {
    return Texts.withoutEmptyLast(Texts.lines(old));
  }

  private List<String> lines() {
    if (lines.isEmpty()) {
      lines = Texts.lines(text);
    }
    return lines;
  }

  private List<String> byTrimmedLines() throws NoResult {
    List<String> wanted = wholeLines(old);
    Set<String> found = new LinkedHashSet<>();
    for (int start : new LineIndex(lines(), Texts::trim, effort).findAll(wanted)) {
      found.add(run(start, wanted.size()));
    }
    return List.copyOf(found);
  }

  private List<String> byWordsWithinALine() throws NoResult {
    String wanted = collapsed(old);
    List<String> words = Texts.words(old);
    List<String> found = new ArrayList<>();
    for (String line : lines()) {
      String plain = collapsed(line);
      if (plain.equals(wanted)) {
        found.add(line);
      } else if (Search.contains(plain, wanted)) {
        found.add(words.isEmpty() ? "" : firstStretch(line, words));
      }
    }
    return found;
  }

  private String firstStretch(String line, List<String> words) throws NoResult {
    int start = -1;
    int end = -1;
    while (end < 0) {
      start = line.indexOf(words.getFirst(), start + 1);
      end = Texts.endOfWords(line, start, words, 1, effort);
    }
    return line.substring(start, end);
  }

  /** The runs of so many lines that equal the old text once both are put in one form. */
  private List<String> runs(int length, UnaryOperator<String> form) throws NoResult {
    String wanted = form.apply(old);
    Set<String> found = new LinkedHashSet<>();
    for (int start = 0; start + length <= lines().size(); start++) {
      String run = run(start, length);
      if (run.length() >= wanted.length() && form.apply(run).equals(wanted)) {
        found.add(run);
      }
    }
    return List.copyOf(found);
  }

  private String run(int start, int length) throws NoResult {
    String run = String.join("\n", lines().subList(start, start + length));
    effort.spend(2L * run.length() + 4L * length);
    return run;
  }

  private static String collapsed(String text) {
    return String.join(" ", Texts.words(text));
  }

  private static String outdented(String text) {
    List<String> lines = Texts.lines(text);
    int common =
        lines.stream()
            .filter(line -> !Texts.trim(line).isEmpty())
            .mapToInt(line -> line.length() - Texts.trimStart(line).length())
            .min()
            .orElse(0);
    return lines.stream()
        .map(line -> Texts.trim(line).isEmpty() ? line : line.substring(common))
        .collect(Collectors.joining("\n"));
  }

  private static String unescaped(String text) {
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      boolean escapes = text.charAt(i) == '\\' && i + 1 < text.length();
      int known = escapes ? "ntr'\"`\\\n$".indexOf(text.charAt(i + 1)) : -1;
      plain.append(known < 0 ? text.charAt(i) : "\n\t\r'\"`\\\n$".charAt(known));
      i += known < 0 ? 0 : 1;
    }
    return plain.toString();
  }
}
