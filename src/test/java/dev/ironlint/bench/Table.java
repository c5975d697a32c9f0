package dev.ironlint.bench;

import java.util.Locale;

/** Prints the benchmark's rows as Markdown. */
final class Table {
  private Table() {}

  static void start(String title) {
    System.out.println(
        "\n### "
            + title
            + "\n\n| Path | Median | 99th | Against | Result | Target |\n|---|--:|--:|---|--:|--:|");
  }

  static void ratio(String path, Timing timing, String reference, Timing against, double target) {
    double ratio = timing.median() / against.median();
    row(
        path,
        timing,
        reference + ", " + millis(against.median()),
        format("%.2f x", ratio),
        ratio <= target,
        format("%.3f", target).replaceAll("\\.?0*$", "") + " x");
  }

  /** A target of 0 is none. */
  static void faster(String path, Timing timing, String reference, Timing against, int target) {
    double times = against.median() / timing.median();
    row(
        path,
        timing,
        reference + ", " + millis(against.median()),
        format("%.1f x faster", times),
        times >= target,
        target == 0 ? "" : target + " x");
  }

  static void added(
      String path, Timing timing, String reference, Timing against, int targetMillis) {
    double added = timing.median() - against.median();
    row(
        path,
        timing,
        reference + ", " + millis(against.median()),
        format("%+.1f ms", added),
        added <= targetMillis,
        "+" + targetMillis + " ms");
  }

  static void megabytes(String path, long used, int target) {
    System.out.println(
        "| " + path + " | | | | " + mark(used + " MB", used <= target) + " | " + target + " MB |");
  }

  static void row(
      String path, Timing timing, String against, String result, boolean met, String target) {
    System.out.println(
        "| "
            + String.join(
                " | ",
                path,
                millis(timing.median()),
                millis(timing.percentile(99)),
                against,
                mark(result, met),
                target)
            + " |");
  }

  private static String mark(String result, boolean met) {
    return met ? result : "**" + result + ", missed**";
  }

  private static String millis(double millis) {
    return format(millis < 100 ? "%.1f ms" : "%.0f ms", millis);
  }

  private static String format(String pattern, double number) {
    return String.format(Locale.ROOT, pattern, number);
  }
}
