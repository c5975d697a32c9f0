package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what a conftest.py does to the verdict: the files that it ignores, and the lines that
 * runners.yml knows. Such a line counts as {@code always}, or as {@code sometimes} if an option,
 * the platform or the environment may decide whether it runs.
 */
final class ConftestLeaves {
  private static final Pattern TEXT =
      Pattern.compile(
          "(?s)\"\"\".*?(?:\"\"\"|\\z)|'''.*?(?:'''|\\z)|(\"[^\"\\n]*+\"|'[^'\\n]*+')|#[^\\n]*+");
  private static final Pattern STRING = Pattern.compile("[\"']([^\"'\\n]*)[\"']");
  private static final Pattern IGNORES =
      Pattern.compile(
          "(?m)^([ \\t]*)(collect_ignore(?:_glob)?)\\b[^=(\\n]*(?:=\\s*[\\[(]|\\()([^\\])]*)");
  private static final Pattern DEFINITION = Pattern.compile("(?:async )?def (\\w+)");
  private static final Pattern CONDITION =
      Pattern.compile(
          "getoption|\\.option\\b|getini|environ|getenv|platform|version_info|os\\.name|find_spec|ImportError|which\\(|keywords|_marker[s(](?<!add_marker\\()");

  private ConftestLeaves() {}

  static List<ConfigLeaf> in(String source) {
    String code =
        TEXT.matcher(source)
            .replaceAll(
                text -> text.group(1) == null ? "" : Matcher.quoteReplacement(text.group()));
    List<ConfigLeaf> leaves = new ArrayList<>();
    Matcher ignores = IGNORES.matcher(code);
    while (ignores.find()) {
      String key = (ignores.group(1).isEmpty() ? "" : "sometimes ") + ignores.group(2);
      STRING
          .matcher(ignores.group(3))
          .results()
          .forEach(path -> leaves.add(new ConfigLeaf(key, path.group(1), true, 0)));
    }
    Json facts =
        Runner.ALL.stream()
            .map(runner -> runner.fact("code"))
            .filter(Json.Obj.class::isInstance)
            .findFirst()
            .orElseThrow();
    boolean autouse = false;
    for (String block : code.split("\\n(?=[^\\s)\\]}])", -1)) {
      Matcher definition = DEFINITION.matcher(block);
      String function =
          !definition.lookingAt()
              ? "the module"
              : autouse ? "an autouse fixture" : definition.group(1);
      autouse = block.startsWith("@") && block.contains("autouse=True");
      facts
          .members()
          .forEach(
              (functions, effects) -> {
                if (function.matches(functions)) {
                  effects
                      .members()
                      .forEach(
                          (effect, pattern) -> {
                            if (Pattern.compile(Values.text(pattern)).matcher(block).find()) {
                              String when =
                                  CONDITION.matcher(block).find() ? "sometimes " : "always ";
                              leaves.add(new ConfigLeaf(when + effect, "in " + function, true, 0));
                            }
                          });
                }
              });
    }
    return leaves;
  }
}
