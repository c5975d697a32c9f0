package dev.ironlint.guard.config.scripts;

import java.util.Locale;
import java.util.regex.Pattern;

/** What a script is for, as far as its name tells. */
enum Purpose {
  /** Runs all that must pass, as "ci" does. */
  GATE,
  CHECK,
  BUILD,
  /** Fixes, formats, serves or watches; nobody relies on its status. */
  AID,
  OTHER;

  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z])(?=[A-Z])|_");
  private static final Pattern AIDS =
      Pattern.compile("fix\\b|\\b(write|watch|dev|staged|changed|report|debug)\\b");
  private static final Pattern GATES = Pattern.compile("^check$|\\b(ci|verify|validate)\\b");
  private static final Pattern BUILDS =
      Pattern.compile("\\b(build|compile|bundle|gen|generate)\\b");
  private static final Pattern CHECKS = Pattern.compile("lint|\\b((type|ts)?checks?|tsc|types)\\b");
  private static final Pattern CHORES = Pattern.compile("\\b(format|fmt|prettier|start|serve)\\b");

  static Purpose of(String script) {
    String name = WORD_BREAK.matcher(script).replaceAll(" ").toLowerCase(Locale.ROOT);
    if (AIDS.matcher(name).find()) {
      return AID;
    }
    if (BUILDS.matcher(name).find()) {
      return BUILD;
    }
    if (GATES.matcher(name).find()) {
      return GATE;
    }
    if (CHECKS.matcher(name).find()) {
      return CHECK;
    }
    return CHORES.matcher(name).find() ? AID : OTHER;
  }

  boolean isCheck() {
    return this == GATE || this == CHECK;
  }
}
