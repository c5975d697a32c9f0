package dev.ironlint.report.review;

import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the value of --since. */
public final class Since {
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,6}) ?([a-z]+)(?: ago)? ?");

  private Since() {}

  /** A duration back from now, such as 7d or 1h30m, or a date with or without a time. */
  public static Instant parse(String given, Instant now, ZoneId zone) {
    String text = given.strip();
    try {
      if (!text.contains("-")) {
        return now.minus(duration(text));
      }
      String stamp = text.toUpperCase(Locale.ROOT).replace(' ', 'T');
      if (!stamp.contains("T")) {
        return LocalDate.parse(stamp).atStartOfDay(zone).toInstant();
      }
      return stamp.matches(".*T.*[Z+-].*")
          ? OffsetDateTime.parse(stamp).toInstant()
          : LocalDateTime.parse(stamp).atZone(zone).toInstant();
    } catch (DateTimeException e) {
      throw new Problem(
          "--since cannot read '"
              + Printable.line(given)
              + "'. Give a duration such as 30m, 12h, 7d or 2w, or a date such as 2026-03-01.",
          e);
    }
  }

  private static Duration duration(String text) {
    Matcher amount = AMOUNT.matcher(text);
    Duration sum = Duration.ZERO;
    int from = 0;
    do {
      if (!amount.region(from, text.length()).lookingAt()) {
        throw new DateTimeException("no amount");
      }
      sum = sum.plus(unit(amount.group(2)).multipliedBy(Long.parseLong(amount.group(1))));
      from = amount.end();
    } while (from < text.length());
    return sum;
  }

  private static Duration unit(String name) {
    return switch (name) {
      case "s", "second", "seconds" -> Duration.ofSeconds(1);
      case "m", "min", "minute", "minutes" -> Duration.ofMinutes(1);
      case "h", "hour", "hours" -> Duration.ofHours(1);
      case "d", "day", "days" -> Duration.ofDays(1);
      case "w", "week", "weeks" -> Duration.ofDays(7);
      default -> throw new DateTimeException("no such unit");
    };
  }
}
