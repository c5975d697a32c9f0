package dev.ironlint.verdict;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/**
 * Which old line each new line is, moves included. As in Heckel's diff, lines that occur once on
 * each side are matched first, and the matches spread to equal neighbours. It takes linear time.
 */
final class Alignment {
  static final int NONE = -1;

  enum Side {
    ABOVE,
    BELOW
  }

  private final int[] origins;
  private final int[] fates;
  private final Map<Side, int[]> oldNeighbours = new EnumMap<>(Side.class);
  private final Map<Side, int[]> newNeighbours = new EnumMap<>(Side.class);

  Alignment(Lines before, Lines after) {
    origins = new int[after.size()];
    fates = new int[before.size()];
    Arrays.fill(origins, NONE);
    Arrays.fill(fates, NONE);
    Map<String, Integer> onceBefore = singles(before);
    singles(after)
        .forEach(
            (key, index) -> {
              int origin = onceBefore.getOrDefault(key, NONE);
              if (index != NONE && origin != NONE && isTelling(key)) {
                link(origin, index);
              }
            });
    for (int index = 1; index < origins.length; index++) {
      spread(before, after, index - 1, 1);
    }
    for (int index = origins.length - 1; index > 0; index--) {
      spread(before, after, index, -1);
    }
    for (Side side : Side.values()) {
      oldNeighbours.put(side, nearest(fates, side, index -> index));
      newNeighbours.put(side, nearest(origins, side, index -> origins[index]));
    }
  }

  /** The old index of a new line, or {@link #NONE}. */
  int origin(int newIndex) {
    return origins[newIndex];
  }

  /**
   * The nearest line on one side of an old line that is still there, if that line itself changed.
   */
  int oldNeighbour(int oldIndex, Side side) {
    return Objects.requireNonNull(oldNeighbours.get(side))[oldIndex];
  }

  /**
   * A new line's neighbour, given as an old index, so that it can be compared with an old one's.
   */
  int newNeighbour(int newIndex, Side side) {
    return Objects.requireNonNull(newNeighbours.get(side))[newIndex];
  }

  /** Bare brackets and the first line of a long call do not say which statement they are. */
  private static boolean isTelling(String key) {
    return !key.endsWith("(") && key.chars().anyMatch(Character::isLetterOrDigit);
  }

  private static Map<String, Integer> singles(Lines lines) {
    Map<String, Integer> indexes = HashMap.newHashMap(lines.size());
    for (int index = 0; index < lines.size(); index++) {
      indexes.merge(lines.key(index), index, (_, _) -> NONE);
    }
    return indexes;
  }

  private void spread(Lines before, Lines after, int from, int step) {
    int index = from + step;
    int origin = origins[from] + step;
    if (origins[from] != NONE
        && origins[index] == NONE
        && fates[origin] == NONE
        && before.key(origin).equals(after.key(index))) {
      link(origin, index);
    }
  }

  private void link(int origin, int index) {
    origins[index] = origin;
    fates[origin] = index;
  }

  private static int[] nearest(int[] partners, Side side, IntUnaryOperator oldIndex) {
    int[] nearest = new int[partners.length];
    int seen = NONE;
    for (int step = 0; step < partners.length; step++) {
      int index = side == Side.ABOVE ? step : partners.length - 1 - step;
      if (partners[index] == NONE) {
        nearest[index] = seen;
      } else {
        seen = oldIndex.applyAsInt(index);
        // A line that stayed is no part of the changed stretch beside it.
        nearest[index] = NONE - 1 - seen;
      }
    }
    return nearest;
  }
}
