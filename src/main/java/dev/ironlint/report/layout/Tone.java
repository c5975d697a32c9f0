package dev.ironlint.report.layout;

import dev.ironlint.log.LogEntry;

/** What a piece of text means, and so how a terminal shows it. */
public enum Tone {
  PLAIN(""),
  STRONG("1"),
  FAINT("2"),
  GOOD("32"),
  BAD("31"),
  WARN("33"),
  NOTE("36"),
  SELECTED("7");

  /** The parameter of the terminal's "select graphic rendition" sequence. */
  final String code;

  Tone(String code) {
    this.code = code;
  }

  /** The tone of a status, as verdicts and the log spell it. */
  public static Tone of(String status) {
    return switch (status) {
      case LogEntry.PASS -> GOOD;
      case LogEntry.BLOCK -> BAD;
      case LogEntry.ERROR -> WARN;
      case LogEntry.DEFERRED -> NOTE;
      default -> FAINT;
    };
  }
}
