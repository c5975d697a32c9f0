package dev.ironlint.linter.output;

import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** GitHub's workflow commands, such as "::error file=a.js,line=1,title=rule::message". */
record GithubOutput() implements OutputFormat {
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^[ \\t]*+::(error|warning|notice)(?: (.*?))?::(.*+)");

  /** Some programs do not escape a comma in a file's name. */
  private static final Pattern NEXT_PROPERTY =
      Pattern.compile(",(?=(?:title|file|line|endLine|col|endColumn)=)");

  @Override
  public Optional<List<Finding>> read(String text, Function<String, Path> files) {
    return Optional.of(
        COMMAND.matcher(text).results().map(match -> printed(match).finding(files)).toList());
  }

  private static PrintedFinding printed(MatchResult command) {
    Map<String, String> properties = new HashMap<>();
    for (String property : NEXT_PROPERTY.split(Objects.requireNonNullElse(command.group(2), ""))) {
      int sign = property.indexOf('=');
      if (sign > 0) {
        properties.put(property.substring(0, sign).strip(), unescape(property.substring(sign + 1)));
      }
    }
    return new PrintedFinding(
        properties.getOrDefault("file", ""),
        properties.getOrDefault("line", ""),
        properties.getOrDefault("col", ""),
        properties.getOrDefault("title", ""),
        unescape(command.group(3)),
        command.group(1));
  }

  private static String unescape(String text) {
    return text.replace("%0D", "")
        .replace("%0A", "\n")
        .replace("%2C", ",")
        .replace("%3A", ":")
        .replace("%25", "%");
  }
}
