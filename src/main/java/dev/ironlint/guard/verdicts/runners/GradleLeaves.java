package dev.ironlint.guard.verdicts.runners;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the plain statements of a Gradle script as {@code test.NAME}, {@code jacoco.NAME} or {@code
 * lint.NAME}, by the blocks around them.
 */
final class GradleLeaves {
  private static final String STRING = "\"[^\"\\n]*+\"|'[^'\\n]*+'";
  private static final Pattern TOKEN =
      Pattern.compile(STRING + "|//.*|/\\*(?s:.*?)(?:\\*/|\\z)|[{};\\n]|[^\"'/{};\\n]++|.");
  private static final Pattern STATEMENT =
      Pattern.compile("([^=(]*?\\.)??(?:is|set)?(\\w+)(?:\\.set)?\\s*[=( ]\\s*(.*)");
  private static final Pattern LITERAL = Pattern.compile(STRING + "|^(true|false|[\\d.]*\\d)");
  private static final Pattern TESTS = Pattern.compile("\\btest\\b|[a-z]Test\\b|\\bTest\\b");
  private static final Pattern OWN_TASK = Pattern.compile("register|creat|^task ");
  private static final int MAX_STATEMENT = 500;

  /**
   * @param sure false inside an `if`
   */
  private record Block(String prefix, int suite, boolean sure) {}

  private final List<ConfigLeaf> leaves = new ArrayList<>();
  private final Deque<Block> blocks = new ArrayDeque<>(List.of(new Block("", 0, true)));

  private GradleLeaves() {}

  static List<ConfigLeaf> in(String text) {
    GradleLeaves script = new GradleLeaves();
    StringBuilder statement = new StringBuilder();
    Matcher token =
        TOKEN.matcher(text.replaceAll("onlyIf\\s*\\{\\s*false\\s*}", "onlyIf false") + "\n");
    while (token.find()) {
      String part = token.group();
      if (part.matches("[{};\\n]")) {
        script.end(statement.toString().strip(), part);
        statement.setLength(0);
      } else if (!part.startsWith("//")
          && !part.startsWith("/*")
          && statement.length() < MAX_STATEMENT) {
        statement.append(part, 0, Math.min(part.length(), MAX_STATEMENT));
      }
    }
    return script.leaves;
  }

  private void end(String statement, String mark) {
    Block outer = blocks.element();
    if (mark.equals("{")) {
      String prefix = prefix(statement, outer);
      boolean own =
          prefix.equals("test.") && outer.prefix().isEmpty() && OWN_TASK.matcher(statement).find();
      if (own) {
        leaves.add(new ConfigLeaf(prefix + ConfigLeaf.SUITE, "", true, -1));
      }
      blocks.push(
          new Block(
              prefix,
              own ? leaves.size() : outer.suite(),
              outer.sure() && !statement.matches("(if|else)\\b.*")));
      return;
    }
    Matcher parts =
        STATEMENT.matcher(statement.replaceFirst("^[\\w.]+\\([\"']?(\\w+)[\"']?\\)\\.", "$1."));
    if (parts.matches()) {
      String key =
          prefix(String.valueOf(parts.group(1)), outer)
              + Character.toLowerCase(parts.group(2).charAt(0))
              + parts.group(2).substring(1);
      List<String> values =
          LITERAL
              .matcher(parts.group(3))
              .results()
              .map(one -> one.group().replaceAll("[\"']", ""))
              .toList();
      values.forEach(value -> leaves.add(new ConfigLeaf(key, value, outer.sure(), outer.suite())));
      if (values.isEmpty()) {
        leaves.add(new ConfigLeaf(key, parts.group(3), false, outer.suite()));
      }
    }
    if (mark.equals("}") && blocks.size() > 1) {
      blocks.pop();
    }
  }

  private static String prefix(String header, Block outer) {
    if (header.matches(".*\\b(reports|testLogging)\\b.*")) {
      return "other.";
    } else if (!outer.prefix().isEmpty()) {
      return outer.prefix();
    } else if (header.matches("(?i).*jacoco.*")) {
      return "jacoco.";
    } else if (header.matches("(?i).*(checkstyle|pmd|spotbugs|detekt|ktlint).*")) {
      return "lint.";
    }
    return header.matches("sourceSets|dependencies|configurations")
        ? "other."
        : TESTS.matcher(header).find() ? "test." : "";
  }
}
