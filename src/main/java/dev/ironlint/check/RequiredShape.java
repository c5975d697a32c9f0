package dev.ironlint.check;

import dev.ironlint.text.Bytes;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Runs of character classes, such as {@code \d{3}-\d{4}}, of which every match of a pattern must
 * hold one. They are searched by the shift-and method, with one bit of a long for each atom.
 */
final class RequiredShape {
  private static final int ASCII = 128;
  private static final Pattern DOT_ALL_FLAG = Pattern.compile("\\(\\?[a-zA-Z]*s");
  private static final Pattern BEYOND_ASCII =
      Pattern.compile("^\\.$|\\^|\\\\[DSWpPx0-7]|\\P{ASCII}");

  private final boolean ignoresCase;
  private final int flags;
  private final Map<String, BitSet> members = new HashMap<>();
  private final List<List<String>> runs;

  /** By byte: the atoms that it can stand for, and those that it may be one more byte of. */
  private final long[] advances = new long[256];

  private final long[] prolongs = new long[256];
  private long firsts;
  private long lasts;

  RequiredShape(String pattern, boolean ignoresCase) {
    this.ignoresCase = ignoresCase;
    flags = DOT_ALL_FLAG.matcher(pattern).find() ? com.google.re2j.Pattern.DOTALL : 0;
    List<List<String>> whole = PatternRuns.of(pattern, this::rarity);
    int room = Long.SIZE / Math.max(1, whole.size());
    runs = whole.stream().map(run -> run.subList(0, Math.min(run.size(), room))).toList();
    long bit = 1;
    for (List<String> run : runs) {
      firsts |= bit;
      for (int i = 0; i < run.size(); i++, bit <<= 1) {
        enter(run.get(i), bit);
        lasts |= i == run.size() - 1 ? bit : 0;
      }
    }
    // A pattern sees CRLF as one line end.
    prolongs['\r'] = -1;
  }

  /** Whether it rules out more than a text of so many characters would. */
  boolean isRarerThan(int characters) {
    return PatternRuns.rarityOf(runs, this::rarity) > characters * rarity(1);
  }

  /** Where the next run ends, or -1. The content's end counts as a line end. */
  int find(Bytes content, int from) {
    byte[] bytes = content.array();
    long begun = 0;
    for (int at = from; at <= bytes.length; at++) {
      int next = at < bytes.length ? bytes[at] & 0xff : '\n';
      begun = ((begun << 1 | firsts) & advances[next]) | (begun & prolongs[next]);
      if ((begun & lasts) != 0) {
        return at;
      }
    }
    return -1;
  }

  private void enter(String atom, long bit) {
    membersOf(atom).stream().forEach(member -> advances[member] |= bit);
    // The Kelvin sign and the long s fold to k and s.
    boolean folds = ignoresCase && (membersOf(atom).get('k') || membersOf(atom).get('s'));
    if (folds || BEYOND_ASCII.matcher(atom).find()) {
      for (int high = ASCII; high < advances.length; high++) {
        advances[high] |= bit;
        prolongs[high] |= bit;
      }
    }
  }

  private double rarity(String atom) {
    return rarity(membersOf(atom).cardinality());
  }

  private static double rarity(int members) {
    return Math.log((double) ASCII / Math.max(1, members));
  }

  private BitSet membersOf(String atom) {
    return members.computeIfAbsent(atom, this::askTheLibrary);
  }

  /** At least the ASCII characters that an atom matches, whichever flags are in force at it. */
  private BitSet askTheLibrary(String atom) {
    BitSet found = new BitSet(ASCII);
    var all =
        IntStream.range(0, ASCII)
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append);
    var matcher =
        com.google.re2j.Pattern.compile(atom.equals("$") ? "\n" : atom, flags)
            .matcher(all.toString());
    while (matcher.find()) {
      char member = (char) matcher.start();
      found.set(member);
      if (ignoresCase) {
        found.set(Character.toLowerCase(member));
        found.set(Character.toUpperCase(member));
      }
    }
    if (ignoresCase && BEYOND_ASCII.matcher(atom).find()) {
      "kKsS".chars().forEach(found::set);
    }
    return found;
  }
}
