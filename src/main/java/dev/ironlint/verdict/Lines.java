package dev.ironlint.verdict;

import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/** A file's lines, and those of them that hold more than layout: the ones that an index counts. */
final class Lines {
  /** The indexes 0 and {@code size() - 1} stand for the start and the end of the file. */
  private final List<String> keys = new ArrayList<>(List.of("\nstart"));

  private final String[] raw;
  private final int[] indexes;

  Lines(Bytes content) {
    raw = content.sourceText().split("\n", -1);
    indexes = new int[raw.length];
    for (int i = 0; i < raw.length; i++) {
      indexes[i] = keys.size();
      String key = withoutLayout(raw[i]);
      if (!key.isEmpty()) {
        keys.add(key);
      }
    }
    keys.add("\nend");
  }

  /** Drops what formatters change: spacing, separators and the kind of quote. */
  static String withoutLayout(String text) {
    StringBuilder kept = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > ' ' && c != ',' && c != ';') {
        kept.append(c == '\'' ? '"' : c);
      }
    }
    return kept.toString();
  }

  int size() {
    return keys.size();
  }

  String key(int index) {
    return keys.get(Math.clamp(index, 0, size() - 1));
  }

  /** A blank line counts as the next one that is not, and line 0 as the start of the file. */
  int indexOf(int line) {
    return line < 1 ? 0 : line > raw.length ? size() - 1 : indexes[line - 1];
  }

  /** The text of a line, from 1; empty outside the file. */
  String text(int line) {
    return line < 1 || line > raw.length ? "" : raw[line - 1];
  }
}
