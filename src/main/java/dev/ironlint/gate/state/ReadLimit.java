package dev.ironlint.gate.state;

import dev.ironlint.os.Disk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;

/** Bounds the content that one call holds in memory, by leaving out the largest files. */
public final class ReadLimit {
  /** Room for the largest file that is checked, before and after. */
  public static final long BYTES = 2L * Disk.MAX_FILE_BYTES;

  private ReadLimit() {}

  /**
   * The files to leave out. Those of one size go together, so both halves of a move do.
   *
   * @param sizes of the versions that would be read of each file
   */
  public static <T> Set<T> excess(Map<T, LongSummaryStatistics> sizes) {
    long total = 0;
    for (LongSummaryStatistics versions : sizes.values()) {
      total += versions.getSum();
    }
    if (total <= BYTES) {
      return Set.of();
    }
    List<Map.Entry<T, LongSummaryStatistics>> weighed = new ArrayList<>(sizes.entrySet());
    weighed.sort(Comparator.comparingLong(each -> -each.getValue().getMax()));
    Set<T> excess = new HashSet<>();
    long last = -1;
    for (Map.Entry<T, LongSummaryStatistics> each : weighed) {
      if (total <= BYTES && each.getValue().getMax() != last) {
        break;
      }
      excess.add(each.getKey());
      total -= each.getValue().getSum();
      last = each.getValue().getMax();
    }
    return excess;
  }

  public static LongSummaryStatistics sizes(long... versions) {
    LongSummaryStatistics sizes = new LongSummaryStatistics();
    for (long size : versions) {
      sizes.accept(size);
    }
    return sizes;
  }
}
