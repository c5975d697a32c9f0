package dev.ironlint.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Gemini CLI's last resort: runs of lines that differ from the old text by at most a tenth. */
final class NearMatch {
  private static final double THRESHOLD = 0.1;
  private static final double WEIGHT_OF_WHITE_SPACE = 0.1;

  private record Candidate(int start, double score) {}

  private NearMatch() {}

  /** Where the best runs that do not overlap start, in the file's order. */
  static List<Integer> starts(List<String> lines, List<String> wanted, Effort effort)
      throws NoResult {
    String block = joined(wanted);
    String squeezed = Texts.withoutSpace(block);
    int limit = (int) (block.length() * THRESHOLD) + 1;
    List<Candidate> candidates = new ArrayList<>();
    for (int start = 0; !block.isEmpty() && start + wanted.size() <= lines.size(); start++) {
      String run = joined(lines.subList(start, start + wanted.size()));
      effort.spend(run.length() + 4L * wanted.size());
      if (run.length() > 2L * block.length()) {
        continue;
      }
      int visible = Distance.upTo(limit, Texts.withoutSpace(run), squeezed, effort);
      if (visible <= limit) {
        int whole = Distance.between(run, block, effort);
        double score = (visible + (whole - visible) * WEIGHT_OF_WHITE_SPACE) / block.length();
        if (score <= THRESHOLD) {
          candidates.add(new Candidate(start, score));
        }
      }
    }
    candidates.sort(Comparator.comparingDouble(Candidate::score));
    TreeSet<Integer> chosen = new TreeSet<>();
    for (Candidate candidate : candidates) {
      int start = candidate.start();
      if (chosen.subSet(start - wanted.size() + 1, start + wanted.size()).isEmpty()) {
        chosen.add(start);
      }
    }
    return List.copyOf(chosen);
  }

  private static String joined(List<String> lines) {
    return lines.stream().map(Texts::trimEnd).collect(Collectors.joining("\n"));
  }
}
