package dev.ironlint.linter.output;

import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Findings as the matches of a pattern. Without a group `message`, the match is the message. */
record RegexOutput(Pattern pattern) implements OutputFormat {
  /**
   * A name must hold a letter, which tells it from a time of day. A program's own name may come
   * first, as in "vet: a.go:1:2: message".
   */
  private static final String LINES =
      "(?m)^[ \\t]*+(?:[\\w-]++: (?=[^:\\s]++:\\d))?+(?=[^:\\n]{0,4096}?\\p{L})"
          + "(?<file>(?:[A-Za-z]:[\\\\/])?[^:\\s][^:\\n]*+)(?<![ T]\\d\\d)"
          + ":(?<line>\\d++)(?::(?<column>\\d++)(?=:))?+:[ \\t]*+"
          + "(?<message>(?:(?<severity>warning|note|info)(?=[:\\[]))?+.*+)";

  static RegexOutput lines() {
    return new RegexOutput(Pattern.compile(LINES));
  }

  @Override
  public Optional<List<Finding>> read(String text, Function<String, Path> files) {
    List<Finding> findings = new ArrayList<>();
    for (Matcher match = pattern.matcher(text); match.find(); ) {
      if (match.group().isBlank()) {
        continue;
      }
      String message = group(match, "message");
      findings.add(
          new PrintedFinding(
                  group(match, "file"),
                  group(match, "line"),
                  group(match, "column"),
                  group(match, "rule"),
                  message.isEmpty() ? match.group() : message,
                  group(match, "severity"))
              .finding(files));
    }
    return Optional.of(findings);
  }

  private String group(Matcher match, String name) {
    return pattern.namedGroups().containsKey(name)
        ? Objects.requireNonNullElse(match.group(name), "")
        : "";
  }
}
