package dev.ironlint.bench;

import java.util.List;
import java.util.stream.IntStream;

/** The wall-clock times of whole processes, in milliseconds. */
record Timing(List<Double> millis) {
  static Timing of(Runnable step) {
    long start = System.nanoTime();
    step.run();
    return new Timing(List.of((System.nanoTime() - start) / 1e6));
  }

  double median() {
    return percentile(50);
  }

  double percentile(int percent) {
    List<Double> sorted = millis.stream().sorted().toList();
    return sorted.get(Math.min(sorted.size() - 1, sorted.size() * percent / 100));
  }

  /** Two steps that are always taken together. */
  Timing plus(Timing other) {
    return new Timing(
        IntStream.range(0, Math.min(millis.size(), other.millis.size()))
            .mapToObj(i -> millis.get(i) + other.millis.get(i))
            .toList());
  }

  Timing times(double factor) {
    return new Timing(millis.stream().map(each -> each * factor).toList());
  }
}
