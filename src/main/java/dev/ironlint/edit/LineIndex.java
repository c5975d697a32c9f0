package dev.ironlint.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A file's lines as one way of comparing sees them. Each is put in that form once, on demand. */
final class LineIndex {
  private final List<String> lines;
  private final UnaryOperator<String> form;
  private final Effort effort;
  private @Nullable String[] formed = new String[0];

  LineIndex(List<String> lines, UnaryOperator<String> form, Effort effort) {
    this.lines = lines;
    this.form = form;
    this.effort = effort;
  }

  int size() {
    return lines.size();
  }

  String get(int index) {
    if (formed.length == 0) {
      formed = new String[lines.size()];
    }
    String line = formed[index];
    if (line == null) {
      line = form.apply(lines.get(index));
      formed[index] = line;
    }
    return line;
  }

  /** The first place from an index on where the lines stand in a row, or -1. */
  int find(List<String> wanted, int from) throws NoResult {
    return search(wanted.stream().map(form).toList(), from);
  }

  /** Every place where the lines stand in a row, overlapping ones too. */
  List<Integer> findAll(List<String> wanted) throws NoResult {
    List<String> run = wanted.stream().map(form).toList();
    List<Integer> places = new ArrayList<>();
    for (int at = search(run, 0); at >= 0; at = search(run, at + 1)) {
      places.add(at);
    }
    return places;
  }

  private int search(List<String> run, int from) throws NoResult {
    for (int start = from; start + run.size() <= size(); start++) {
      int same = 0;
      while (same < run.size() && get(start + same).equals(run.get(same))) {
        effort.spend(4 + run.get(same++).length() / 16);
      }
      if (same == run.size()) {
        return start;
      }
      effort.spend(4);
    }
    return -1;
  }
}
