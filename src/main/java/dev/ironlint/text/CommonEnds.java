package dev.ironlint.text;

/** How many characters two texts share at their start, and then at the end of what is left. */
public record CommonEnds(int head, int tail) {
  public static CommonEnds of(String one, String other) {
    int shorter = Math.min(one.length(), other.length());
    int head = 0;
    while (head < shorter && one.charAt(head) == other.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && one.charAt(one.length() - 1 - tail) == other.charAt(other.length() - 1 - tail)) {
      tail++;
    }
    return new CommonEnds(head, tail);
  }
}
