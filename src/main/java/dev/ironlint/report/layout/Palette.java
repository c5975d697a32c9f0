package dev.ironlint.report.layout;

import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;

/** How much of a {@link Tone} a stream gets. */
public enum Palette {
  NONE,
  /** Bold, faint and reverse, which NO_COLOR leaves alone and a full-screen view needs. */
  MONOCHROME,
  COLOUR;

  public static Palette forOut(Invocation invocation) {
    return of(invocation.streams().outIsTerminal(), invocation.environment());
  }

  public static Palette forErr(Invocation invocation) {
    return of(invocation.streams().errIsTerminal(), invocation.environment());
  }

  public static boolean isDumb(Environment environment) {
    return environment.get("TERM").orElse("").equals("dumb");
  }

  private static Palette of(boolean terminal, Environment environment) {
    return terminal && environment.get("NO_COLOR").isEmpty() && !isDumb(environment)
        ? COLOUR
        : NONE;
  }

  public String paint(Tone tone, String text) {
    boolean shown =
        switch (tone) {
          case PLAIN -> false;
          case STRONG, FAINT, SELECTED -> this != NONE;
          case GOOD, BAD, WARN, NOTE -> this == COLOUR;
        };
    return shown ? "\u001b[" + tone.code + "m" + text + "\u001b[0m" : text;
  }
}
