package dev.ironlint.guard.suppression;

import dev.ironlint.text.Printable;
import java.util.List;
import java.util.regex.Pattern;

/** What the agent reads about a suppression that does not pass. */
final class Refusal {
  private static final Pattern LINE_COMMENT = Pattern.compile("(?m)^// (.*)$");

  private Refusal() {}

  static String unexplained(String name, Suppression found, List<String> faults) {
    return quote(name, found)
        + " "
        + String.join("; it ", faults)
        + ". Fix the finding instead. If it is wrong here, say why, "
        + found.tool().position()
        + ":\n"
        + Printable.block(form(found)).indent(4).stripTrailing();
  }

  static String copied(String name, Suppression found, String original) {
    return quote(name, found)
        + " is a copy of one in "
        + Printable.line(original)
        + ". If the code is moving, take it out there. Otherwise fix the finding instead.";
  }

  static String forbidden(String name, Suppression found) {
    return quote(name, found)
        + " is a new or wider suppression, and this project takes none. Fix the finding instead.";
  }

  static String removed(String name, Suppression optIn) {
    return quote(name, optIn)
        + " was removed, which switches checks off for the file. Put it back.";
  }

  static String lowered(String name, Suppression attribute, String lint) {
    return quote(name, attribute)
        + Printable.line(" no longer holds for " + lint)
        + ". If that is moving to Cargo.toml, set it there. Otherwise put it back, and fix the findings.";
  }

  private static String quote(String name, Suppression found) {
    return Printable.line(name + ":" + found.line() + ": `" + found.comment() + "`");
  }

  /** The spelling that would pass, in the kind of comment that works where this one stands. */
  static String form(Suppression found) {
    List<String> rules =
        found.rules().stream()
            .filter(rule -> Rules.isOneRule(found.tool(), rule))
            .map(Rules::whole)
            .distinct()
            .limit(10)
            .toList();
    String form = found.tool().form(rules);
    if (found.comment().contains("oxlint-")) {
      form = form.replace("eslint-disable", "oxlint-disable");
    }
    if (found.comment().startsWith("#[expect(")) {
      form = form.replace("#[allow(", "#[expect(");
    }
    if (Rules.areForTheCrate(rules)) {
      form = form.replace("#[", "#![");
    }
    if (found.comment().startsWith("<!--")) {
      return LINE_COMMENT.matcher(form).replaceAll("<!-- $1 -->");
    }
    // Style sheets and JSX text have no `//` comments. Deno's linter reads no others.
    boolean block = found.comment().startsWith("/*") && found.tool() != SuppressedTool.DENO;
    return block ? LINE_COMMENT.matcher(form).replaceAll("/* $1 */") : form;
  }
}
