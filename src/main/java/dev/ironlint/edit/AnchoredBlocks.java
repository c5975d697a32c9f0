package dev.ironlint.edit;

import java.util.ArrayList;
import java.util.List;

/** OpenCode's matches by first and last line alone, whatever stands between them. */
final class AnchoredBlocks {
  private static final double ENOUGH_SIMILARITY = 0.65;

  private record Block(int start, int size) {}

  private final List<String> lines;
  private final LineIndex trimmed;
  private final List<String> wanted;
  private final Effort effort;

  AnchoredBlocks(List<String> lines, String old, Effort effort) {
    this.lines = lines;
    this.trimmed = new LineIndex(lines, Texts::trim, effort);
    this.effort = effort;
    this.wanted =
        Texts.lines(old).size() < 3
            ? List.of()
            : OpenCodeMatchers.wholeLines(old).stream().map(Texts::trim).toList();
  }

  /** The block of about the right size whose inner lines are most alike, if they are enough so. */
  List<String> mostSimilar() throws NoResult {
    Block best = null;
    double bestScore = -1;
    for (Block block : blocks(Math.max(1, wanted.size() / 4))) {
      int inner = Math.min(wanted.size(), block.size()) - 2;
      double sum = 0;
      for (int i = 1; i <= inner; i++) {
        String line = trimmed.get(block.start() + i);
        int longer = Math.max(line.length(), wanted.get(i).length());
        effort.spend(4);
        sum +=
            longer == 0 ? 0 : 1 - (double) Distance.between(line, wanted.get(i), effort) / longer;
      }
      double score = inner > 0 ? sum / inner : 1;
      if (score > bestScore) {
        best = block;
        bestScore = score;
      }
    }
    return best == null || bestScore < ENOUGH_SIMILARITY ? List.of() : List.of(text(best));
  }

  /** The blocks of the very size in which at least half of the inner lines are the same. */
  List<String> halfEqual() throws NoResult {
    List<String> found = new ArrayList<>();
    for (Block block : blocks(0)) {
      int balance = 0;
      for (int i = 1; i < block.size() - 1; i++) {
        String line = trimmed.get(block.start() + i);
        balance += !line.equals(wanted.get(i)) ? -1 : line.isEmpty() ? 0 : 1;
      }
      effort.spend(4L * block.size());
      if (balance >= 0) {
        found.add(text(block));
      }
    }
    return found;
  }

  /** Each block ends at the nearest line that could end it. */
  private List<Block> blocks(int tolerance) {
    List<Block> blocks = new ArrayList<>();
    int end = 0;
    for (int start = 0; start < lines.size() && !wanted.isEmpty(); start++) {
      if (trimmed.get(start).equals(wanted.getFirst())) {
        end = Math.max(end, start + 2);
        while (end < lines.size() && !trimmed.get(end).equals(wanted.getLast())) {
          end++;
        }
        if (end < lines.size() && Math.abs(end - start + 1 - wanted.size()) <= tolerance) {
          blocks.add(new Block(start, end - start + 1));
        }
      }
    }
    return blocks;
  }

  private String text(Block block) throws NoResult {
    String text = String.join("\n", lines.subList(block.start(), block.start() + block.size()));
    effort.spend(2L * text.length());
    return text;
  }
}
