package dev.ironlint.shell;

import java.util.List;

/** Builds the arguments that one word expands to. */
final class ExpandedWord {
  private final List<Argument> finished;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder pattern = new StringBuilder();
  private final Listings listings;
  private boolean started;

  ExpandedWord(List<Argument> finished, Listings listings) {
    this.listings = listings;
    this.finished = finished;
  }

  void add(String more, boolean quoted) {
    started = true;
    text.append(more);
    for (int at = 0; at < more.length(); at++) {
      char c = more.charAt(at);
      pattern.append(c == '\\' || (quoted && "*?[]".indexOf(c) >= 0) ? "\\" : "").append(c);
    }
  }

  /** Adds the result of an unquoted expansion, in which blanks separate arguments. */
  void addSplit(String value) {
    int start = 0;
    for (int at = 0; at <= value.length(); at++) {
      if (at == value.length() || " \t\n".indexOf(value.charAt(at)) >= 0) {
        if (at > start) {
          add(value.substring(start, at), false);
        }
        if (at < value.length()) {
          finish();
        }
        start = at + 1;
      }
    }
  }

  void finish() {
    if (started) {
      String glob = pattern.toString();
      var source = Wildcards.isPattern(glob) ? new Argument.Matches(glob, listings) : null;
      finished.add(new Argument(text.toString(), source));
      text.setLength(0);
      pattern.setLength(0);
      started = false;
    }
  }
}
