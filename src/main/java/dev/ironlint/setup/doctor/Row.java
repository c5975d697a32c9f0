package dev.ironlint.setup.doctor;

import org.jspecify.annotations.Nullable;

/** One thing that `doctor` looked at. Only a row that passes has no remedy. */
public record Row(String name, Status status, String detail, @Nullable String remedy) {
  /** From best to worst. */
  public enum Status {
    PASS,
    WARN,
    FAIL
  }

  static Row pass(String name, String detail) {
    return new Row(name, Status.PASS, detail, null);
  }

  static Row warn(String name, String detail, String remedy) {
    return new Row(name, Status.WARN, detail, remedy);
  }

  static Row fail(String name, String detail, String remedy) {
    return new Row(name, Status.FAIL, detail, remedy);
  }

  /** Both details, under the status and the remedy of the worse. */
  Row and(Row other) {
    Row worse = other.status.compareTo(status) > 0 ? other : this;
    return new Row(name, worse.status, detail + "; " + other.detail, worse.remedy);
  }
}
