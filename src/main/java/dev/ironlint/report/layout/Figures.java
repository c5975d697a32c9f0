package dev.ironlint.report.layout;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Numbers as a person reads them, the same in every locale. */
public final class Figures {
  private Figures() {}

  public static String number(long number) {
    StringBuilder digits = new StringBuilder(Long.toString(number));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Reads "1 file" or "1,200 files". */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** Rounded, but never to 0% or 100% unless it is just that. */
  public static String percent(long part, long whole) {
    if (whole == 0) {
      return "-";
    }
    long rounded = Math.round(100.0 * part / whole);
    return part > 0 && rounded == 0 ? "<1%" : Math.min(rounded, part < whole ? 99 : 100) + "%";
  }

  /** At most seven characters for anything under a week. */
  public static String time(Duration time) {
    long micros = TimeUnit.MICROSECONDS.convert(time);
    if (micros < 9_950) {
      return micros < 50 ? "<0.1 ms" : Math.round(micros / 100.0) / 10.0 + " ms";
    }
    if (micros < 999_500) {
      return Math.round(micros / 1e3) + " ms";
    }
    return micros < 99_950_000 ? Math.round(micros / 1e5) / 10.0 + " s" : time.toSeconds() + " s";
  }
}
